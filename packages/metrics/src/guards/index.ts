import type { Guard } from '@ralph/core';
import { ruler } from './ruler/index.js';

/** The guards of every built-in metric. Each decides from the changed files whether it has anything to look at. */
export function defaultGuards(): Guard[] {
  return [ruler];
}
