import type { Status } from '@ralph/core';
import { interruptedCode } from './interrupt.js';

/** `ralph ratchet` ran, and found something that the baseline lacks. */
export const NEW_FINDINGS = 2;

export function exitCodeOf(status: Status): number {
  return { converged: 0, failed: 1, limit: 2, stalled: 3, interrupted: interruptedCode() }[status];
}
