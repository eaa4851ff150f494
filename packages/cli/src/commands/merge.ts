import { mergeFor } from '@ralph/core/internal';
import type { Flags } from '../config/options.js';
import { runFlags } from './converge.js';

export async function merge(flags: Flags, branches: readonly string[]): Promise<number> {
  return (await runFlags(flags, { engine: (host, options) => mergeFor(host, options, branches) })).exitCode;
}
