import type { Fix } from './fix.js';

/** One reason for an error to be there. */
export interface Reason<F = Fix> {
  /** The fixes that bring it about, any one sufficing. Unset if it was there from the start. */
  exposedBy?: readonly F[];
  removedBy?: F;
}

/** What trials have shown of each error. It predicts the errors of any set of fixes without running the compiler. */
export type ExplainedErrors<F = Fix> = readonly (readonly Reason<F>[])[];

/** Fixes that stand or fall together, and how many errors they remove on balance. */
export interface Group<F = Fix> {
  fixes: F[];
  gain: number;
}

type Choice = Pick<Fix, 'proven'> & { subject: unknown };

/** The fixes worth making: each has a purpose, only proven ones expose errors, and every group lowers the count. */
export function select<F extends Choice>(explained: ExplainedErrors<F>, fixes: ReadonlySet<F>): Group<F>[] {
  return connected(explained, fixes)
    .flatMap((part) => connected(part.explained, prune(part.explained, part.fixes)))
    .map((part) => ({
      fixes: [...part.fixes],
      gain: count(part.explained, new Set()) - count(part.explained, part.fixes),
    }))
    .filter(({ gain }) => gain > 0);
}

export function isOpen<F>(reasons: readonly Reason<F>[], fixes: ReadonlySet<F>): boolean {
  return reasons.some((reason) => applies(reason, fixes) && !(reason.removedBy && fixes.has(reason.removedBy)));
}

function applies<F>({ exposedBy }: Reason<F>, fixes: ReadonlySet<F>): boolean {
  return exposedBy?.some((fix) => fixes.has(fix)) ?? true;
}

function count<F>(explained: ExplainedErrors<F>, fixes: ReadonlySet<F>): number {
  return explained.reduce((sum, reasons) => sum + Number(isOpen(reasons, fixes)), 0);
}

/** Greedy. Two fixes of one declaration expose the same errors, so they are also tried without together. */
function prune<F extends Choice>(explained: ExplainedErrors<F>, all: ReadonlySet<F>): Set<F> {
  let fixes = settle(explained, all);
  let errors = count(explained, fixes);
  for (let size = Number.POSITIVE_INFINITY; fixes.size < size; ) {
    size = fixes.size;
    for (const fix of all) {
      for (const goes of [(other: F) => other.subject === fix.subject, (other: F) => other === fix]) {
        if (!fixes.has(fix)) break;
        const fewer = settle(explained, new Set([...fixes].filter((other) => !goes(other))));
        const without = count(explained, fewer);
        if (without <= errors) [fixes, errors] = [fewer, without];
      }
    }
  }
  return fixes;
}

/** Drops the fixes that lost their purpose and the unproven ones that leave an error, until none is left. */
function settle<F extends Choice>(explained: ExplainedErrors<F>, fixes: ReadonlySet<F>): Set<F> {
  const reasons = explained.flat();
  const needed = new Set<F>();
  for (let size = -1; needed.size > size; ) {
    size = needed.size;
    for (const reason of reasons) {
      if (reason.removedBy && fixes.has(reason.removedBy) && applies(reason, needed)) needed.add(reason.removedBy);
    }
  }
  const harmful = reasons
    .filter(({ exposedBy, removedBy }) => exposedBy && !(removedBy && needed.has(removedBy)))
    .flatMap(({ exposedBy = [] }) => exposedBy.filter((fix) => needed.has(fix) && !fix.proven));
  for (const fix of harmful) needed.delete(fix);
  return harmful.length > 0 ? settle(explained, needed) : needed;
}

/** Splits the fixes into sets that share no error. */
function connected<F>(
  explained: ExplainedErrors<F>,
  fixes: ReadonlySet<F>,
): { explained: ExplainedErrors<F>; fixes: Set<F> }[] {
  const fixesOf = (reasons: readonly Reason<F>[]): F[] =>
    reasons
      .flatMap(({ exposedBy = [], removedBy }) => [...exposedBy, ...(removedBy ? [removedBy] : [])])
      .filter((fix) => fixes.has(fix));
  const errorsOf = new Map([...fixes].map((fix) => [fix, new Set<readonly Reason<F>[]>()]));
  for (const reasons of explained) for (const fix of fixesOf(reasons)) errorsOf.get(fix)?.add(reasons);
  const parts = [];
  for (const first of errorsOf.keys()) {
    const part = new Set([first]);
    const errors = new Set<readonly Reason<F>[]>();
    for (const fix of part) {
      for (const reasons of errorsOf.get(fix) ?? []) {
        errors.add(reasons);
        for (const other of fixesOf(reasons)) part.add(other);
      }
      errorsOf.delete(fix);
    }
    parts.push({ explained: [...errors], fixes: part });
  }
  return parts;
}
