name: Ralph
description: Runs a coding agent until a number reaches zero, and proposes the honest progress as a draft pull request.
branding:
  icon: trending-down
  color: green

inputs:
  command:
    description: "`converge`, `merge` (of the branches of shards), `split` (of `branch`), `ratchet` or `audit`."
    default: converge
  metric:
    description: The command whose findings must reach zero. Several go on a line each. By default that of .ralph/config.toml.
  tasks:
    description: Instead of a metric, a Markdown file or prd.json whose open tasks are counted.
  agent:
    description: The agents, cheapest first, a line each. Install them and give their keys in `env`. A built-in CLI is confined.
  check:
    description: Commands that must keep passing, a line each.
  plan:
    description: A file with your goal and principles, given to every attempt.
  branch:
    description: The result branch.
  shard:
    description: The share of the findings to take, such as `2/3`. A shard pushes its branch and opens no pull request.
  branches:
    description: For `merge`, the branches of the shards, a line each.
  base:
    description: For `audit`, the branch to compare with. By default that which the pull request is to be merged into.
    default: ${{ github.base_ref }}
  max-time:
    description: Keep it well below the job's `timeout-minutes`, so that there is time to open the pull request.
    default: 2h
  max-iterations:
    description: The most model iterations in a night.
  max-cost:
    description: The most dollars to spend in a night.
  pr:
    description: "`false` pushes the branch and opens no pull request."
    default: "true"
  args:
    description: Further flags, a line each and without quotes, such as `--workers 2`.
  working-directory:
    description: The folder to run in.
    default: .
  token:
    description: >-
      For pushing and for the pull request. The default one can open a pull request only with the repository setting
      "Allow GitHub Actions to create and approve pull requests", and starts no CI on it. A token of an app or a person
      has neither limit, but that of an app lasts one hour, so it needs a `max-time` well below that.
    default: ${{ github.token }}

outputs:
  status:
    description: "`converged`, `limit`, `stalled`, `interrupted` or `failed`. For `audit`, `passed` or `failed`."
    value: ${{ steps.ralph.outputs.status }}
  start:
    description: The value before the run.
    value: ${{ steps.ralph.outputs.start }}
  value:
    description: The value after the run.
    value: ${{ steps.ralph.outputs.value }}
  iterations:
    description: How many iterations the run had.
    value: ${{ steps.ralph.outputs.iterations }}
  branch:
    description: The result branch, which may be a successor of the one that was named.
    value: ${{ steps.ralph.outputs.branch }}
  commit:
    description: The tip of the result branch.
    value: ${{ steps.ralph.outputs.commit }}
  pull-request:
    description: The address of the pull request, if there is one.
    value: ${{ steps.ralph.outputs.pull-request }}

runs:
  using: composite
  steps:
    - name: Build Ralph
      shell: bash
      run: |
        cd "$GITHUB_ACTION_PATH"
        [ -f dist/ralph.js ] || node scripts/prepare.js

    - name: Set up the sandbox
      if: inputs.command != 'ratchet'
      shell: bash
      # Only GitHub's own runners are changed, since they are thrown away. If this fails, Ralph names the remedy.
      run: |
        [ "$RUNNER_ENVIRONMENT $RUNNER_OS $RALPH_SANDBOX" = 'github-hosted Linux ' ] || exit 0
        command -v bwrap > /dev/null || { sudo apt-get update -qq && sudo apt-get install -y -qq bubblewrap; } || true
        # Ubuntu 24.04 forbids it to ordinary users.
        bwrap --ro-bind / / true 2> /dev/null || sudo sysctl -qw kernel.apparmor_restrict_unprivileged_userns=0 || true

    - name: Run Ralph
      id: ralph
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      # Inputs come by the environment: one written into the script would be run as code.
      env:
        INPUT_COMMAND: ${{ inputs.command }}
        INPUT_METRIC: ${{ inputs.metric }}
        INPUT_TASKS: ${{ inputs.tasks }}
        INPUT_AGENT: ${{ inputs.agent }}
        INPUT_CHECK: ${{ inputs.check }}
        INPUT_PLAN: ${{ inputs.plan }}
        INPUT_BRANCH: ${{ inputs.branch }}
        INPUT_SHARD: ${{ inputs.shard }}
        INPUT_BRANCHES: ${{ inputs.branches }}
        INPUT_BASE: ${{ inputs.base }}
        INPUT_MAX_TIME: ${{ inputs.max-time }}
        INPUT_MAX_ITERATIONS: ${{ inputs.max-iterations }}
        INPUT_MAX_COST: ${{ inputs.max-cost }}
        INPUT_PR: ${{ inputs.pr }}
        INPUT_ARGS: ${{ inputs.args }}
        # Ralph gives it to git and, as GH_TOKEN, to gh. Agents do not inherit it.
        RALPH_GITHUB_TOKEN: ${{ inputs.token }}
      run: |
        refuse() { echo "error: $1" >&2; exit 1; }
        # Adds each line of $2 to the arguments, after the flag $1 if there is one.
        add() {
          while read -r line; do
            line=${line%$'\r'}
            if [ -z "$line" ]; then continue
            elif [ -n "$1" ]; then args+=("$1" "$line")
            elif [[ $line =~ ^(--[a-z-]+)[[:space:]]+(.*)$ ]]; then args+=("${BASH_REMATCH[1]}" "${BASH_REMATCH[2]}")
            else args+=("$line")
            fi
          done <<< "$2"
        }

        # A night that ran out of time (2) did what it could, and so did a merge that leaves findings (3).
        case $INPUT_COMMAND in
          converge) good=' 0 2 ' ;;
          merge) good=' 0 2 3 ' ;;
          split) good=' 0 ' ;;
          ratchet | audit) good=' 0 '; unset RALPH_GITHUB_TOKEN ;;
          *) refuse 'The input command must be converge, merge, split, ratchet or audit.' ;;
        esac
        case $INPUT_PR in
          true) publish=--pr ;;
          false) publish=--push ;;
          *) refuse 'The input pr must be true or false.' ;;
        esac
        [ -z "$INPUT_SHARD" ] || publish=--push

        args=("$INPUT_COMMAND")
        add '' "$INPUT_BRANCHES"
        add --metric "$INPUT_METRIC"
        add --tasks "$INPUT_TASKS"
        if [ "$INPUT_COMMAND" = audit ]; then
          [ -n "$INPUT_BASE" ] || refuse 'Outside a pull request, audit needs the input base.'
          args+=("$INPUT_BASE")
          add --check "$INPUT_CHECK"
        elif [ "$INPUT_COMMAND" = split ]; then
          args+=("$publish" --by owner)
          add --check "$INPUT_CHECK"
          add --branch "$INPUT_BRANCH"
        elif [ "$INPUT_COMMAND" != ratchet ]; then
          args+=("$publish")
          [ "$INPUT_COMMAND" = merge ] || args+=(--require-agent)
          args+=(--max-time "${INPUT_MAX_TIME:-2h}")
          add --agent "$INPUT_AGENT"
          add --check "$INPUT_CHECK"
          add --plan "$INPUT_PLAN"
          add --branch "$INPUT_BRANCH"
          add --shard "$INPUT_SHARD"
          add --max-iterations "$INPUT_MAX_ITERATIONS"
          add --max-cost "$INPUT_MAX_COST"
        fi
        add '' "$INPUT_ARGS"

        node "$GITHUB_ACTION_PATH/dist/ralph.js" "${args[@]}" &
        # A cancelled job signals only this shell, and Ralph needs the signal to save and push its work.
        trap 'kill -TERM $!; wait $!' INT TERM
        code=0
        wait $! || code=$?
        [[ $good == *" $code "* ]] || exit "$code"
