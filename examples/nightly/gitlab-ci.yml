# Add to .gitlab-ci.yml, and create a pipeline schedule with these variables:
#   RALPH_SOURCE       the git URL of ralph-converge, as npm takes it (git+https://…)
#   RALPH_PUSH_TOKEN   a project access token with the scope write_repository (masked)
#   ANTHROPIC_API_KEY  the agent's key (masked)
ralph:
  image: node:22
  rules:
    - if: $CI_PIPELINE_SOURCE == "schedule"
  timeout: 150m
  resource_group: ralph-strict
  variables:
    # A runner's reused checkout would hold a result branch of its own.
    GIT_STRATEGY: clone
  script:
    - npm ci
    - npm install --global --allow-git=root "$RALPH_SOURCE" @anthropic-ai/claude-code
    # The job's own token cannot push by default. The runner swaps it into the plain URL, but not into one with a user.
    - git remote set-url origin "$(echo "$CI_PROJECT_URL" | sed -E 's#^(https?://)#\1ralph@#').git"
    - git config credential.helper ''
    - git config --add credential.helper '!f() { echo username=ralph; echo "password=$RALPH_PUSH_TOKEN"; }; f'
    # Bubblewrap cannot start in a container. This one is thrown away, and it confines the agent instead.
    # Exit code 2 means that the night is over and work is left. One on which the agent could not work exits 1.
    - >-
      ralph converge --metric "npx tsc --noEmit --strict" --check "npm test" --agent codefix --agent claude
      --branch ralph/strict --max-time 2h --max-cost 10 --push --require-agent --no-sandbox || [ $? = 2 ]
