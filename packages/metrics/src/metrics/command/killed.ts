import type { Reading, ValidReading } from '@ralph/core';
import type { CommandRun } from '../../contracts/command.js';
import { invalid } from '../../contracts/format.js';
import { toolOf } from '../../tools/index.js';

/** Their output has no end by which to tell that it is whole. */
const OPEN_ENDED = new Set<string | undefined>(['number', 'lines']);

/** Windows has no signals: a process that is killed exits with 1, like one that counted and found something. */
export function mayBeKilled({ result, steps }: CommandRun, { format, value }: ValidReading): boolean {
  if (process.platform !== 'win32' || result.exitCode !== 1 || !OPEN_ENDED.has(format)) return false;
  const last = steps.at(-1);
  const isSearch = last !== undefined && (toolOf(last).exits?.none === 1 || last.program === 'find');
  return !(value === 0 && isSearch);
}

/** What such a reading is worth. A second run is hardly killed at the same place. */
export async function confirm(
  { title }: CommandRun,
  first: ValidReading,
  again: () => Promise<Reading>,
): Promise<Reading> {
  if (first.value === 0) {
    const cause = 'gave 0 but exited with 1, which on Windows is also how a killed process ends';
    return { ...invalid(`${title} ${cause}. Make it exit with 0 when it counts 0.`), output: first.output };
  }
  const second = await again();
  return second.kind === 'invalid' || second.value > first.value ? second : first;
}
