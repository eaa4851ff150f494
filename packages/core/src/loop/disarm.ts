import { resolve } from 'node:path';
import { pathFrom, realPathFrom } from '../base/files.js';
import type { RunContext } from '../context/run-context.js';
import type { Revision } from '../workspace/commits.js';
import { apply, type Content, changesByPath, readBlobs, storeFiles } from '../workspace/trees.js';

/** The attempt, with each command that it wrote into a metric's input, such as a plan, turned into plain text. */
export async function disarm(context: RunContext, start: Revision, revision: Revision): Promise<Revision> {
  const { repository, settings, committer } = context;
  const { git, root, cwd } = repository;
  const inputs = settings.metric.flatMap(({ inputs: files = [], disarm: rewrite }) =>
    files.map((file) => ({ source: resolve(cwd, file), rewrite })),
  );
  if (inputs.length === 0) return revision;
  const changes = await changesByPath(git, start.tree, revision.tree);
  const written: Content[] = [];
  for (const { source, rewrite } of inputs) {
    const { before, after } = changes.get(realPathFrom(root, source)) ?? changes.get(pathFrom(root, source)) ?? {};
    if (!rewrite || !before || !after) continue;
    const blobs = await readBlobs(git, [before.id, after.id]);
    const [old, edited] = [blobs.get(before.id), blobs.get(after.id)];
    const bytes = old && edited && (await rewrite(source, old, edited));
    if (bytes) written.push({ ...after, bytes });
  }
  if (written.length === 0) return revision;
  const differences = await storeFiles(repository, written);
  return committer.unsigned(await apply(repository, revision.tree, differences), [start.commit], 'ralph: attempt\n');
}
