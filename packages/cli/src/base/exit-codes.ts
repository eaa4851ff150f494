import type { Status } from '@ralph/core';
import { interruptedCode } from './interrupt.js';

/** `ralph ratchet` or `ralph audit` could run, and the code did not pass. */
export const CHECK_FAILED = 2;

export function exitCodeOf(status: Status): number {
  return { converged: 0, failed: 1, limit: 2, stalled: 3, interrupted: interruptedCode() }[status];
}
