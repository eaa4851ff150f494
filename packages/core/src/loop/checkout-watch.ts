import { lstatSync } from 'node:fs';
import { join } from 'node:path';
import { some } from '../base/text.js';
import type { RunContext } from '../context/run-context.js';

/** An agent that takes less is a script, and a look after each call would be much of the iteration. */
const LOOK_EVERY_MS = 1000;
/** Marks the entry of an ignored file. It may be the only copy, whereas a new one harms nobody. */
const IGNORED = '\0!';

/** Without a sandbox nothing stops an agent from leaving its clone. This at least tells the user, once. */
export class CheckoutWatch {
  readonly #context: RunContext;
  #last: Set<string> | undefined;
  #looked = -Infinity;
  /** The agent that has run since the last look. */
  #suspect: string | undefined;

  constructor(context: RunContext) {
    this.#context = context;
  }

  async begin(): Promise<void> {
    const context = this.#context;
    if (context.settings.models.some((agent) => !context.confines(agent))) this.#last = await this.#look();
  }

  async after(agent: string): Promise<void> {
    this.#suspect = agent;
    if (performance.now() - this.#looked >= LOOK_EVERY_MS) await this.compare();
  }

  async compare(): Promise<void> {
    const agent = this.#suspect;
    if (agent === undefined) return;
    this.#suspect = undefined;
    this.#looked = performance.now();
    const now = this.#last && (await this.#look());
    const last = this.#last;
    if (!now || !last) return;
    const added = [...now].filter((entry) => !last.has(entry) && !entry.includes(IGNORED));
    const changed = [...[...last].filter((entry) => !now.has(entry)), ...added];
    this.#last = changed.length === 0 ? now : undefined;
    if (changed.length === 0) return;
    const paths = some([...new Set(changed.map((entry) => entry.split('\0')[0] ?? ''))], 5).join(', ');
    this.#context.logger.warn(
      `Your checkout changed while ${agent} ran: ${paths}. If that was not you, the agent left its clone; --sandbox prevents that.`,
    );
  }

  async #look(): Promise<Set<string>> {
    const { git, root } = this.#context.repository;
    const { stdout } = await git.try([
      'status',
      '--porcelain=2',
      '--branch',
      '--ignored=matching',
      '--untracked-files=normal',
      '--no-ahead-behind',
      '-z',
      '--no-renames',
      '--ignore-submodules=all',
    ]);
    const entries = stdout.toString().split('\0').filter(Boolean);
    return new Set(
      entries.flatMap((entry) => {
        if (entry.startsWith('#')) return `HEAD\0${entry}`;
        const path = entry
          .split(' ')
          .slice(/^[?!]/.test(entry) ? 1 : 8)
          .join(' ');
        if (entry.startsWith('!')) return describeIgnored(root, path);
        return `${path}\0${entry} ${modified(join(root, path))}`;
      }),
    );
  }
}

/** Editors and builds write ignored files all day. So only the top counts, and of a folder there only its loss. */
function describeIgnored(root: string, path: string): string[] {
  if (/\/.|\.(log|swp|tsbuildinfo)$|^\.DS_Store$|cache$/.test(path)) return [];
  return [`${path}${IGNORED} ${path.endsWith('/') ? '' : modified(join(root, path))}`];
}

function modified(path: string): number {
  try {
    return lstatSync(path).mtimeMs;
  } catch {
    return 0;
  }
}
