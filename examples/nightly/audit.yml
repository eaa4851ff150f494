# Copy to .github/workflows/, and replace OWNER with the owner of the ralph-converge repository that you use.
# It needs no model and no key. It runs the pull request's code, so do not use it with `pull_request_target`.
name: Audit

on: pull_request

permissions:
  contents: read

jobs:
  audit:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
        with:
          # The branch itself and not GitHub's trial merge, so that annotations are on the lines of the diff.
          ref: ${{ github.event.pull_request.head.sha }}
          fetch-depth: 0
          persist-credentials: false
      - uses: actions/setup-node@v7
        with:
          node-version: 22
      - uses: OWNER/ralph-converge@main
        with:
          command: audit
          metric: npx tsc --noEmit --strict
