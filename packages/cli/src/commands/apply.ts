import type { ConvergeResult } from '@ralph/core';
import { shellWord } from '@ralph/core/base';
import { fastForward, METRIC_TRAILER, type Origin, openRepository } from '@ralph/core/internal';
import type { Job } from '../config/goal.js';
import { print, printError } from '../text/terminal.js';

export async function applyResult(
  { cwd, config }: Job,
  { branch, commit }: ConvergeResult,
  origin: Origin,
): Promise<void> {
  if (!branch || !commit) return;
  const repository = await openRepository(cwd);
  // Without a kept commit, the branch holds only the user's own uncommitted files. Those are theirs to commit.
  if (!(await repository.git.text(['rev-list', '-1', `--grep=^${METRIC_TRAILER}`, `HEAD..${commit}`, '--']))) return;
  const outcome = await fastForward(repository, origin, commit);
  const say = config.output === 'json' ? printError : print;
  if (outcome.kind === 'applied') say(`Applied: ${origin.branch} now holds the result.`);
  if (outcome.kind === 'refused')
    printError(
      `Not applied: ${outcome.why}\nThe result is on ${branch}. When you are ready: git merge ${shellWord(branch)}`,
    );
}
