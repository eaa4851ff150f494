#!/bin/sh
# One night's work on the repository whose URL is the argument. In a crontab, where PATH must lead to ralph and the agent:
#   PATH=/usr/local/bin:/usr/bin:/bin
#   17 2 * * * sh "$HOME/cron.sh" git@example.com:OWNER/PROJECT.git >> "$HOME/ralph.log" 2>&1
# The agent's sandbox needs bubblewrap; `ralph doctor` says whether it works.
set -eu

# A clone of its own, which nobody edits. It also keeps the journals for `ralph report`.
clone=$HOME/ralph-nightly
[ -d "$clone" ] || git clone --quiet "$1" "$clone"
cd "$clone"
git pull --quiet --ff-only
npm ci

# Exit code 2 means that the night is over and work is left. One on which the agent could not work exits 1.
ralph converge --metric "npx tsc --noEmit --strict" --check "npm test" --agent codefix --agent claude \
  --branch ralph/strict --max-time 2h --max-cost 10 --push --require-agent || [ $? = 2 ]
