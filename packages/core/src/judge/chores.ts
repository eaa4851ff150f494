import { posix } from 'node:path';
import { messageOf } from '../base/errors.js';
import { readChangeSet } from '../change/change-set.js';
import type { Revision } from '../workspace/commits.js';
import { apply, type Content, type Difference, storeFiles } from '../workspace/trees.js';
import type { Bench } from './bench.js';

/** An attempt with the edits that follow from it, which are judged as a part of it. A chore that fails is left undone. */
export async function withChores({ context, site, chores }: Bench, tip: Revision, given: Revision): Promise<Revision> {
  const { repository, committer, logger, signal } = context;
  let revision = given;
  for (const chore of given.tree === tip.tree ? [] : chores) {
    const edits: Difference[] = [];
    try {
      const changes = await readChangeSet(repository, tip.tree, revision.tree);
      await site.checkOut(revision, 'clean');
      const written: Content[] = [];
      for (const [file, bytes] of await chore.run({ ...site.tools(), changes })) {
        const entry = { path: posix.join(repository.folder, file), mode: '100644' };
        if (bytes === undefined) edits.push({ before: { ...entry, id: '' } });
        else written.push({ ...entry, bytes });
      }
      edits.push(...(await storeFiles(repository, written)));
    } catch (error) {
      signal.throwIfAborted();
      logger.log({ chore: chore.name, error: messageOf(error) });
    } finally {
      // A chore may write to the folder.
      site.lend();
    }
    const tree = edits.length > 0 ? await apply(repository, revision.tree, edits) : revision.tree;
    if (tree !== revision.tree) revision = await committer.unsigned(tree, [tip.commit], 'ralph: attempt\n');
  }
  return revision;
}
