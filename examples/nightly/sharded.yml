# Copy to .github/workflows/, and replace OWNER with the owner of the ralph-converge repository that you use.
# The default token needs the repository setting "Allow GitHub Actions to create and approve pull requests".
name: Nightly strict mode, in shards

on:
  schedule:
    - cron: "17 2 * * *"
  workflow_dispatch:

permissions:
  contents: write

concurrency: ralph-strict

env:
  METRIC: npx tsc --noEmit --strict

jobs:
  shard:
    runs-on: ubuntu-latest
    timeout-minutes: 150
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3]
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
          metric: ${{ env.METRIC }}
          check: npm test
          agent: |
            codefix
            claude
          shard: ${{ matrix.shard }}/3
          branch: ralph/strict-shard-${{ matrix.shard }}
          max-time: 2h
          max-cost: 5

  # Judges the shards' commits again, together, and opens the one pull request. It needs no agent.
  merge:
    needs: shard
    # A shard that stalled or failed has still pushed what it kept.
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    timeout-minutes: 90
    permissions:
      contents: write
      pull-requests: write
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-node@v7
        with:
          node-version: 22
      - run: npm ci
      - uses: OWNER/ralph-converge@main
        with:
          command: merge
          branches: |
            ralph/strict-shard-1
            ralph/strict-shard-2
            ralph/strict-shard-3
          metric: ${{ env.METRIC }}
          check: npm test
          # It is not called. Naming it confines the code that it wrote.
          agent: claude
          branch: ralph/strict
          max-time: 1h
          token: ${{ secrets.RALPH_TOKEN || github.token }}
