import type { CloneRequest } from '@ralph/core/internal';
import { interruption } from '../base/interrupt.js';
import type { Job } from '../config/goal.js';
import { printError } from '../text/terminal.js';

/** For commands that use clones without being a run. All that they say on the way goes to stderr. */
export function cloneRequest({ hooks, options }: Pick<Job, 'hooks' | 'options'>): CloneRequest {
  const status = (text: string): void => {
    if (process.stderr.isTTY) printError(`${text}…`);
  };
  return { hooks: { status, ...hooks }, options: { ...options, signal: interruption() }, tell: printError };
}
