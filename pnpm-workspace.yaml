packages:
  - packages/*
  - test
ignoredBuiltDependencies:
  - esbuild
  - unrs-resolver
lockfileIncludeTarballUrl: false
