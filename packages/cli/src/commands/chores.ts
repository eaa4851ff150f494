import { messageOf } from '@ralph/core/base';
import { printError } from '../text/terminal.js';

/** Clearing up that waits until a command has pushed, applied and printed its result. */
export class Chores {
  readonly #due: (() => Promise<unknown>)[] = [];

  readonly later = (chore: () => Promise<unknown>): void => {
    this.#due.push(chore);
  };

  async finish(): Promise<void> {
    for (const chore of this.#due.splice(0))
      await chore().catch((error: unknown) => printError(`warning: Could not remove old clones: ${messageOf(error)}`));
  }
}
