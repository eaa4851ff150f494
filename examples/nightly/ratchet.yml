# Copy to .github/workflows/, and replace OWNER with the owner of the ralph-converge repository that you use.
# First commit a baseline: ralph ratchet --metric "npx tsc --noEmit --strict" --update
name: No new strict errors

on: pull_request

permissions:
  contents: read

jobs:
  ratchet:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with:
          node-version: 22
      - run: npm ci
      - uses: OWNER/ralph-converge@main
        with:
          command: ratchet
          metric: npx tsc --noEmit --strict
