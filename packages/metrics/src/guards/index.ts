import type { Guard } from '@ralph/core';
import { evidence } from '../evidence/index.js';
import { build } from './build/index.js';
import { ruler } from './ruler/index.js';
import { runtime } from './runtime/index.js';
import { scope } from './scope/index.js';
import { shortcuts } from './shortcuts/index.js';
import { suppressions } from './suppressions/index.js';
import { types } from './types/index.js';

/** The guards of every run, whatever its metric. Each decides from the changed files whether it has anything to look at. */
export function defaultGuards(): Guard[] {
  return [ruler, scope, suppressions, types, shortcuts, build, runtime, evidence];
}
