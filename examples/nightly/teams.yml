# Copy to .github/workflows/, and replace OWNER with the owner of the ralph-converge repository that you use.
# The default token needs the repository setting "Allow GitHub Actions to create and approve pull requests".
name: Nightly strict mode, with a pull request for each owner

on:
  schedule:
    - cron: "17 2 * * *"
  workflow_dispatch:

permissions:
  contents: write
  pull-requests: write

# Two runs on one branch would diverge, so a second one waits.
concurrency: ralph-strict

jobs:
  converge:
    runs-on: ubuntu-latest
    timeout-minutes: 150
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-node@v7
        with:
          node-version: 22
      - run: npm ci
      - run: npm install --global @anthropic-ai/claude-code
      - uses: OWNER/ralph-converge@main
        env:
          ANTHROPIC_API_KEY: ${{ secrets.ANTHROPIC_API_KEY }}
        with:
          metric: npx tsc --noEmit --strict
          check: npm test
          agent: |
            codefix
            claude
          branch: ralph/strict
          max-time: 2h
          max-cost: 10
          pr: false
      - uses: OWNER/ralph-converge@main
        # Parts follow merges and drops even after a night that failed.
        if: ${{ !cancelled() }}
        with:
          command: split
          metric: npx tsc --noEmit --strict
          check: npm test
          branch: ralph/strict
          args: --max-open 5
