import { excerpt, indent, plural, some } from '../base/text.js';
import { risenOthers } from './focus.js';
import { compareItems, describeFinding } from './identity.js';
import type { Measured, Measurement } from './measurement.js';
import type { Finding } from './metric.js';

export interface Standing {
  /** The branch now. */
  tip: Measurement;
  /** The branch when the attempt, or its chain, began. */
  base: Measurement;
  /** What the attempt started from: `base`, or the end of a chain. */
  start: Measurement;
  /** Whether a further iteration may build on the attempt. */
  mayPend: boolean;
}

export type Progress =
  | { kind: 'gain' | 'step'; after: Measurement }
  | { kind: 'none'; reason: 'invalid' | 'unchanged' | 'worse'; detail: string };

/** What the numbers say of an attempt, before guards and checks have their say. */
export function progressOf(after: Measured, { tip, base, start, mayPend }: Standing): Progress {
  if (after.kind === 'invalid') {
    const output = after.output ? `\n${indent(excerpt(after.output, 3000))}` : '';
    return { kind: 'none', reason: 'invalid', detail: after.reason + output };
  }
  const rise = describeOthers(tip, after);
  if (rise) return { kind: 'none', reason: 'worse', detail: rise };
  const aPartRose = after.readings.some(({ value }, part) => value > (tip.readings[part]?.value ?? 0));
  if (after.value < tip.value && !aPartRose) return { kind: 'gain', after };

  // What other workers fixed meanwhile is not this attempt's doing.
  const byOthers = new Set(base === tip ? [] : compareItems(base.items, tip.items).removed.map(({ id }) => id));
  const { removed, added } = compareItems(start.items, after.items);
  const own = removed.filter(({ id }) => !byOthers.has(id));
  if (mayPend && own.length > 0 && listsAll(after)) return { kind: 'step', after };

  const rule = after.value < tip.value ? ', but no single metric may rise' : '';
  const headline =
    after.value === tip.value && !aPartRose
      ? `The value stayed at ${tip.value}.`
      : `The value went from ${tip.value} to ${after.value}${rule}.`;
  const detail = [headline, ...listing('Removed', own), ...listing('Added', added)].join('\n');
  return { kind: 'none', reason: aPartRose ? 'worse' : 'unchanged', detail };
}

/** Says which findings are new among those that the goal does not count, if they have become more. */
export function describeOthers(before: Measurement, after: Measurement): string | undefined {
  const added = risenOthers(before, after);
  const headline = 'The findings that the goal does not count may not become more.';
  return added.length > 0 ? [headline, ...listing('Added', added)].join('\n') : undefined;
}

/** A finding that drops off a list that was cut short has not been removed. */
function listsAll({ readings }: Measurement): boolean {
  return readings.every(({ value, findings = [] }) => findings.length === 0 || findings.length >= value);
}

export function listing(verb: string, items: readonly Finding[]): string[] {
  if (items.length === 0) return [];
  const lines = some(items.map(describeFinding), 15).map((line) => `  ${line.slice(0, 300)}`);
  return [`${verb} ${plural(items.length, 'finding')}:`, ...lines];
}
