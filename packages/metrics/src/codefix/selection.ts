import { groupBy } from '@ralph/core/internal';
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
  const fixes = settle(explained, all);
  const links = linksOf(explained, all);
  const bySubject = groupBy(all, ({ subject }) => subject);
  for (let size = Number.POSITIVE_INFINITY; fixes.size < size; ) {
    size = fixes.size;
    for (const fix of all) {
      const namesakes = bySubject.get(fix.subject) ?? [];
      for (const unwanted of namesakes.length > 1 ? [namesakes, [fix]] : [[fix]]) {
        if (!fixes.has(fix)) break;
        const gone = drop(fixes, unwanted, links);
        const errors = [...new Set(gone.flatMap((it) => links.get(it)?.errors ?? []))];
        const without = count(errors, fixes);
        for (const it of gone) fixes.add(it);
        if (without <= count(errors, fixes)) for (const it of gone) fixes.delete(it);
      }
    }
  }
  return fixes;
}

/** What a fix has to do with. */
interface Links<F> {
  errors: (readonly Reason<F>[])[];
  removes: Reason<F>[];
  /** The fixes for the errors that it exposes. */
  followers: F[];
}

function linksOf<F>(explained: ExplainedErrors<F>, fixes: ReadonlySet<F>): Map<F, Links<F>> {
  const links = new Map([...fixes].map((fix): [F, Links<F>] => [fix, { errors: [], removes: [], followers: [] }]));
  for (const reasons of explained) {
    for (const fix of fixesOf(reasons)) links.get(fix)?.errors.push(reasons);
    for (const reason of reasons) {
      const { removedBy, exposedBy = [] } = reason;
      if (!removedBy) continue;
      links.get(removedBy)?.removes.push(reason);
      for (const fix of exposedBy) links.get(fix)?.followers.push(removedBy);
    }
  }
  return links;
}

/** Takes these out of a settled set and settles it again, looking only at what they lead to. Gives all that went. */
function drop<F extends Choice>(fixes: Set<F>, unwanted: readonly F[], links: ReadonlyMap<F, Links<F>>): F[] {
  const removedBy = (fix: F): Reason<F>[] => links.get(fix)?.removes ?? [];
  const followersOf = (fix: F): F[] => links.get(fix)?.followers ?? [];
  const first = new Set(unwanted.filter((fix) => fixes.delete(fix)));
  if (first.size === 0) return [];
  // Fixes may lend each other a purpose in a circle, so all that follow go, and those with a purpose left come back.
  const gone = new Set(first);
  for (const fix of gone) {
    for (const next of followersOf(fix))
      if (removedBy(next).every(({ exposedBy }) => exposedBy) && fixes.delete(next)) gone.add(next);
  }
  const queue = [...gone];
  for (const fix of queue) {
    if (!gone.has(fix) || first.has(fix) || !removedBy(fix).some((reason) => applies(reason, fixes))) continue;
    gone.delete(fix);
    fixes.add(fix);
    for (const next of followersOf(fix)) queue.push(next);
  }
  const exposers = [...gone].flatMap(removedBy).flatMap(({ exposedBy = [] }) => exposedBy);
  const harmful = exposers.filter(({ proven }) => !proven);
  return [...gone, ...drop(fixes, harmful, links)];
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
  const links = linksOf(explained, fixes);
  const parts = [];
  for (const first of links.keys()) {
    const part = new Set([first]);
    const errors = new Set<readonly Reason<F>[]>();
    for (const fix of part) {
      for (const reasons of links.get(fix)?.errors ?? []) {
        if (errors.has(reasons)) continue;
        errors.add(reasons);
        for (const other of fixesOf(reasons)) if (fixes.has(other)) part.add(other);
      }
      links.delete(fix);
    }
    parts.push({ explained: [...errors], fixes: part });
  }
  return parts;
}

function fixesOf<F>(reasons: readonly Reason<F>[]): F[] {
  return reasons.flatMap(({ exposedBy = [], removedBy }) => [...exposedBy, ...(removedBy ? [removedBy] : [])]);
}
