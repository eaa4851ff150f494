import { join } from 'node:path';
import { remove, requireRoom } from '../base/files.js';
import type { RunContext } from '../context/run-context.js';
import type { Context } from '../process/command.js';
import type { Clone } from '../workspace/clone.js';
import type { Revision } from '../workspace/commits.js';
import { isolatedEnvironment } from '../workspace/isolation.js';
import { entryAt } from '../workspace/on-disk.js';
import { requireStaysInClone } from './checkout-paths.js';

/** Where the judge measures: a clone that no model enters. It holds one revision at a time. */
export class Site {
  readonly #context: RunContext;
  readonly #clone: Clone;
  /** Tracked files that a command has been seen to write from nothing. */
  readonly #outputs = new Set<string>();
  /** The trees on which a last word is spoken. */
  readonly #final = new Set<string>();
  readonly #vetted = new Set<string>();
  #held: { tree: string; used: boolean } | undefined;

  constructor(context: RunContext) {
    this.#context = context;
    this.#clone = context.clone('judge');
  }

  get place(): Pick<Clone, 'root' | 'cwd' | 'files' | 'supplies'> {
    return this.#clone;
  }

  /** Makes the folder hold a revision. Unless `clean`, what tools wrote there since may stay. Throws if the install fails. */
  async checkOut(revision: Revision, clean?: 'clean'): Promise<void> {
    if (this.#held?.tree === revision.tree && !(clean && this.#held.used)) return;
    this.#held = undefined;
    await this.#context[this.#final.has(revision.tree) ? 'renew' : 'prepare'](this.#clone, revision);
    this.#held = { tree: revision.tree, used: false };
  }

  /** From now on this revision is checked out as a stranger's fresh clone would have it, which may take an install. */
  requireFresh({ tree }: Revision): void {
    this.#final.add(tree);
    this.#held = undefined;
  }

  tools(keep: 'whole' | 'tail' = 'whole'): Context {
    if (this.#held) this.#held.used = true;
    const tools = this.#context.toolContext(this.#clone, { keep });
    const run: Context['run'] = async (command, options) => {
      if (typeof command === 'string') this.vet([command]);
      return tools.run(command, options);
    };
    return { ...tools, run };
  }

  /** Throws if one of these commands would reach the user's checkout. */
  vet(commands: readonly string[]): void {
    const { root, cwd } = this.#clone;
    const checkout = this.#context.repository.root;
    for (const command of commands.filter((each) => !this.#vetted.has(each))) {
      requireStaysInClone(command, { checkout, root, cwd, env: isolatedEnvironment(this.#clone, checkout, 'measure') });
      this.#vetted.add(command);
    }
  }

  /** Hands the clone to Ralph's own code while nothing is judged. The next checkout restores it. */
  lend(): Clone {
    this.#held = undefined;
    return this.#clone;
  }

  /**
   * The tracked files that a command has just edited, as `eslint --fix` does, so that what it reported is not true of
   * the commit. A report or a build's output is tracked at times too. The command shows those for what they are by
   * writing them `again` once they are deleted.
   */
  async mended(again: () => Promise<unknown>): Promise<string[]> {
    const { root, home, files } = this.#clone;
    // A tool that could not write may report too little, and an attempt is not to blame for its failure.
    requireRoom(home);
    const modified = await files.git.list(['diff-files', '--name-only', '--diff-filter=M', '-z']);
    if (modified.every((path) => this.#outputs.has(path))) return [];
    const edits = new Set(await files.edits());
    const suspects = modified.filter(
      (path) => edits.has(path) && !this.#outputs.has(path) && entryAt(root, path)?.isFile(),
    );
    if (suspects.length === 0) return [];
    for (const path of suspects) remove(join(root, path));
    await again();
    this.#held = undefined;
    for (const path of suspects) if (entryAt(root, path)) this.#outputs.add(path);
    return suspects.filter((path) => !this.#outputs.has(path));
  }
}
