import { lstatSync } from 'node:fs';
import { join } from 'node:path';
import { some } from '../base/text.js';
import type { RunContext } from '../context/run-context.js';

/** An agent that takes less is a script, and a look after each call would be much of the iteration. */
const LOOK_EVERY_MS = 1000;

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
    if (!this.#context.settings.sandbox) this.#last = await this.#look();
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
    const changed = [...now, ...last].filter((entry) => now.has(entry) !== last.has(entry));
    if (changed.length === 0) return;
    this.#last = undefined;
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
      '--no-ahead-behind',
      '-z',
      '--no-renames',
      '--ignore-submodules=all',
    ]);
    const entries = stdout.toString().split('\0').filter(Boolean);
    return new Set(
      entries.map((entry) => {
        if (entry.startsWith('#')) return `HEAD\0${entry}`;
        const path = entry
          .split(' ')
          .slice(entry.startsWith('?') ? 1 : 8)
          .join(' ');
        return `${path}\0${entry} ${modified(join(root, path))}`;
      }),
    );
  }
}

function modified(path: string): number {
  try {
    return lstatSync(path).mtimeMs;
  } catch {
    return 0;
  }
}
