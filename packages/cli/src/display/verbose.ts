import type { RalphEvent } from '@ralph/core';
import { CLI_NAMES } from '@ralph/core/internal';
import { printLines } from '../text/terminal.js';

/** Streams what agents print, to stderr. */
export class Verbose {
  /** The workers whose JSON is replaced by their steps. */
  readonly #retold = new Set<number>();

  output(worker: number, line: string): void {
    if (!this.#retold.has(worker) || !line.startsWith('{')) tell(worker, line);
  }

  /** An agent CLI prints JSON, which suits a log. Given the events, this shows a person its steps instead. */
  follow(event: RalphEvent): void {
    if (event.type === 'activity' && this.#retold.has(event.worker)) tell(event.worker, event.text);
    if (event.type !== 'attempt') return;
    if (CLI_NAMES.some((name) => name === event.agent.split(':')[0])) this.#retold.add(event.worker);
    else this.#retold.delete(event.worker);
  }
}

function tell(worker: number, line: string): void {
  printLines([[['dim', `[${worker}]`], ` ${line}`]], process.stderr);
}
