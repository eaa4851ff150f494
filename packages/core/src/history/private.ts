import { resolve } from 'node:path';
import { RalphError } from '../base/errors.js';
import { pathFrom } from '../base/files.js';
import { indent, some } from '../base/text.js';
import { readChangeSet } from '../change/change-set.js';
import { isCommitted, knownKeysIn } from '../workspace/keys.js';
import { ignoredAmong, type Repository } from '../workspace/repository.js';
import { readLog } from './log.js';
import { kindOf, PART_TRAILER } from './message.js';

/**
 * Refuses to let `commit` be pushed if it holds files that Ralph took from the user's disk and that are private: git
 * ignores them, or they hold a key. No judge has seen those. The remote has `pushed` already.
 */
export async function requireNothingPrivate(repository: Repository, commit: string, pushed?: string): Promise<void> {
  const log = await readLog(repository.git, [commit, '--not', 'HEAD', ...(pushed ? [pushed] : [])]);
  for (const { commit: id, parents, message } of log) {
    const parent = parents.at(-1);
    if (!parent || (kindOf(message) !== 'snapshot' && !message.includes(`\n${PART_TRAILER}`))) continue;
    const changes = await readChangeSet(repository, parent, id);
    const added = changes.flatMap(({ difference: { before, after } }) => (after && !before ? after.path : []));
    const ignored = await ignoredAmong(repository, added);
    if (ignored.length > 0) {
      throw refusal(
        'git ignores',
        ignored,
        'To publish them, add them with `git add --force`; otherwise run without --push and --pr.',
      );
    }
    for (const { path, after = '' } of changes) {
      for (const key of knownKeysIn(after)) {
        if (await isCommitted(repository, parent, key)) continue;
        throw refusal('hold a key', [path], 'Take it out or have git ignore the file, and start anew with --fresh.');
      }
    }
  }
}

/** A branch's memory is pushed with its state, so the file that it starts from must not be a private one. */
export async function requirePublicMemory(repository: Repository, file: string): Promise<void> {
  const ignored = await ignoredAmong(repository, [pathFrom(repository.root, resolve(repository.cwd, file))]);
  if (ignored.length > 0)
    throw refusal('git ignores', ignored, 'The memory is pushed too. Give such notes as --prompt, which is not.');
}

function refusal(why: string, paths: readonly string[], remedy: string): RalphError {
  const list = indent(some(paths, 10).join('\n'));
  return new RalphError(
    'dirty-checkout',
    `Nothing is pushed, since the result holds uncommitted files of yours that ${why}:\n${list}\n${remedy}`,
  );
}
