import type { RalphEvent } from '@ralph/core';
import type { Config } from '../config/schema.js';
import { describeEvent } from './lines.js';
import { print, printError, printJson } from './terminal.js';

/** Shows a run as it goes. */
export interface Display {
  event(this: void, event: RalphEvent): void;
  /** What the run is busy with outside an iteration. */
  status(this: void, text: string): void;
  /** Gives up the terminal, until the next event. */
  pause(this: void): void;
}

export async function openDisplay({ output }: Config): Promise<Display> {
  return output === 'json' ? jsonDisplay() : plainDisplay();
}

function jsonDisplay(): Display {
  return {
    event: (event) => (event.type === 'notice' ? printError(describeEvent(event) ?? '') : printJson(event)),
    status: () => {},
    pause: () => {},
  };
}

function plainDisplay(): Display {
  return {
    event(event) {
      const line = describeEvent(event);
      if (line) (event.type === 'notice' ? printError : print)(line);
    },
    status: (text) => printError(`${text}…`),
    pause: () => {},
  };
}
