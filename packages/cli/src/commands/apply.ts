import type { ConvergeResult } from '@ralph/core';
import { plural, shellWord, some } from '@ralph/core/base';
import {
  fastForward,
  GROUNDWORK_TRAILER,
  METRIC_TRAILER,
  type Origin,
  openRepository,
  type Repository,
  readRun,
} from '@ralph/core/internal';
import { packageManagerAt } from '@ralph/metrics/internal';
import { changesOfBranch } from '../account/commits.js';
import { readReview } from '../account/review.js';
import { describeUnfinished } from '../account/wording.js';
import type { Job } from '../config/goal.js';
import { print, printError } from '../text/terminal.js';

export async function applyResult(
  { cwd, config }: Job,
  { run, branch, commit, value }: ConvergeResult,
  origin: Origin,
): Promise<void> {
  if (!branch || !commit) return;
  const repository = await openRepository(cwd);
  // Without a kept commit or a bump, the branch holds only the user's own uncommitted files. Those are theirs to commit.
  const made = [METRIC_TRAILER, ...(config.upgrade ? [GROUNDWORK_TRAILER] : [])].map((trailer) => `--grep=^${trailer}`);
  if (!(await repository.git.text(['rev-list', '-1', ...made, `HEAD..${commit}`, '--']))) return;
  const unfinished = describeUnfinished({ upgrade: config.upgrade, target: config.target ?? 0 }, value);
  const why = unfinished
    ? `${unfinished} \`ralph resume\` goes on with it.`
    : await changedResults(repository, config, run, branch);
  const outcome = why ? ({ kind: 'refused', why } as const) : await fastForward(repository, origin, commit);
  const say = config.output === 'json' ? printError : print;
  const install = config.upgrade ? ` Run \`${packageManagerAt(cwd)} install\` to get the new packages.` : '';
  if (outcome.kind === 'applied') say(`Applied: ${origin.branch} now holds the result.${install}`);
  if (outcome.kind === 'refused')
    printError(
      `Not applied: ${outcome.why}\nThe result is on ${branch}. When you are ready: git merge ${shellWord(branch)}`,
    );
}

/** Why a person should look first, if a call is known to give another result and the user did not ask for that. */
async function changedResults(
  repository: Repository,
  { runtime, bugs }: Job['config'],
  run: string,
  branch: string,
): Promise<string | undefined> {
  const { subjects = [], folder = '' } = readRun(repository, run)?.start ?? {};
  const isMeant = runtime === 'report' || bugs === 'fix' || subjects.some((it) => it === 'tests' || it === 'tasks');
  const changes = isMeant ? undefined : await changesOfBranch(repository, branch, folder);
  const { places = [] } = changes ? await readReview(repository, changes) : {};
  const witnessed = places.flatMap(({ file, line, witness }) =>
    witness ? `  ${file}:${line}: \`${witness.input}\` gave ${witness.before}, and now gives ${witness.after}` : [],
  );
  if (witnessed.length === 0) return undefined;
  const list = some(witnessed, 5).join('\n');
  return `the result changes what the code does in ${plural(witnessed.length, 'place')}. --runtime report applies it all the same.\n${list}`;
}
