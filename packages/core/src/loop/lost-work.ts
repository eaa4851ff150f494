import { weave } from '../change/weave.js';
import type { TrackedFinding } from '../goal/identity.js';
import type { Revision } from '../workspace/commits.js';
import { fromFolder, type Repository } from '../workspace/repository.js';
import { apply, diffTrees } from '../workspace/trees.js';

interface Loss {
  /** The attempt's tree, and the one that it was made on. */
  tree: string;
  base: string;
  /** Its files that have not been handed on yet. */
  files: Set<string>;
}

/** Edits that lost a race with another worker's. They go to whoever gets those files next, so that none is redone. */
export class LostWork {
  readonly #repository: Repository;
  #losses: Loss[] = [];

  constructor(repository: Repository) {
    this.#repository = repository;
  }

  add(base: string, tree: string, files: readonly string[]): void {
    this.#losses.push({ base, tree, files: new Set(files) });
  }

  /** A patch on `start` with what was lost in the batch's files, or nothing. */
  async takeFor(batch: readonly TrackedFinding[], start: Revision): Promise<Buffer | undefined> {
    const repository = this.#repository;
    const wanted = new Set(batch.map(({ file }) => file));
    const patches: Buffer[] = [];
    for (const { base, tree: attempt, files } of this.#losses) {
      const own = new Set([...files].filter((file) => wanted.has(file) && files.delete(file)));
      if (own.size === 0) continue;
      const { tree: merged } = await weave(repository, base, attempt, start.tree);
      const differences = (await diffTrees(repository.git, start.tree, merged)).filter(({ before, after }) =>
        own.has(fromFolder(repository, (after ?? before)?.path ?? '')),
      );
      const tree = await apply(repository, start.tree, differences);
      patches.push(await repository.git.bytes(['diff-tree', '-p', start.tree, tree]));
    }
    this.#losses = this.#losses.filter(({ files }) => files.size > 0);
    const patch = Buffer.concat(patches);
    return patch.length > 0 ? patch : undefined;
  }
}
