import type { RalphEvent } from '@ralph/core';
import { CLI_NAMES } from '@ralph/core/internal';
import { printLines } from '../text/terminal.js';

/** Streams what agents print, to stderr. */
export class Verbose {
  /** The workers whose JSON is replaced by their steps. */
  readonly #showingSteps = new Set<number>();

  output(worker: number, line: string): void {
    if (!this.#showingSteps.has(worker) || !line.startsWith('{')) printWorkerLine(worker, line);
  }

  /** An agent CLI prints JSON, which suits a log. Given the events, this shows a person its steps instead. */
  follow(event: RalphEvent): void {
    if (event.type === 'activity' && this.#showingSteps.has(event.worker)) printWorkerLine(event.worker, event.text);
    if (event.type !== 'attempt') return;
    if (CLI_NAMES.some((name) => name === event.agent.split(':')[0])) this.#showingSteps.add(event.worker);
    else this.#showingSteps.delete(event.worker);
  }
}

function printWorkerLine(worker: number, line: string): void {
  printLines([[['dim', `[${worker}]`], ` ${line}`]], process.stderr);
}
