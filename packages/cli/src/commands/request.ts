import type { CloneRequest, RunOptions } from '@ralph/core/internal';
import { interruption } from '../base/interrupt.js';
import { printError } from '../text/terminal.js';

/** For commands that use clones without being a run. All that they say on the way goes to stderr. */
export function cloneRequest(options: RunOptions): CloneRequest {
  const onStatus = (text: string): void => {
    if (process.stderr.isTTY) printError(`${text}…`);
  };
  return { options: { onStatus, ...options, signal: interruption() }, tell: printError };
}
