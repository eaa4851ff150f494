import type { ChangeSet } from '../change/change-set.js';
import type { Objection } from '../goal/guard.js';
import { keysShapedIn } from '../process/secrets.js';
import { isCommitted, knownKeysIn } from '../workspace/keys.js';
import type { Repository } from '../workspace/repository.js';
import { GITLINK, readBlobs } from '../workspace/trees.js';

const INSTEAD = 'Read it from the environment when the code runs. In a test or an example, use a short made-up value.';

/**
 * An objection to each line that adds a key which the tree `base` does not hold. Text that only has the shape of a key
 * may be a fixture, so it passes in a file that `isFree`. A known key passes nowhere.
 */
export async function addedKeys(
  repository: Repository,
  base: string,
  changes: ChangeSet,
  isFree: (path: string) => boolean,
): Promise<Objection[]> {
  const binaries = changes.flatMap(({ kind, difference: { after } }) =>
    kind === 'binary' && after && after.mode !== GITLINK ? after.id : [],
  );
  const blobs = await readBlobs(repository.git, binaries);
  const objections: Objection[] = [];
  for (const { path, before = '', after = '', kind, difference } of changes) {
    const text = blobs.get(difference.after?.id ?? '')?.toString() ?? after;
    const shaped = isFree(path) || kind === 'binary' ? [] : keysShapedIn(text).map((key) => key.replace(/\s[^]*/, ''));
    const added: string[] = [];
    for (const key of new Set([...knownKeysIn(text), ...shaped]))
      if (!before.includes(key) && !(await isCommitted(repository, base, key))) added.push(key);
    if (added.length === 0) continue;
    const objection = { file: path, reason: 'This writes a key or a password into the repository.', instead: INSTEAD };
    const lines = text.split('\n').flatMap((line, at) => (added.some((key) => line.includes(key)) ? at + 1 : []));
    objections.push(...(kind === 'text' ? lines.map((line) => ({ ...objection, line })) : [objection]));
  }
  return objections;
}
