import type { Hunk } from '../../attempt/hunks.js';
import type { Target } from '../changes/probes.js';
import { Choices } from '../inputs/choices.js';
import { type Played, play, type Table } from './play.js';
import type { Subject } from './subject.js';

/** The change that a witness is put down to. */
export interface Blame {
  subject: Subject;
  target: Target;
  /** False if the trial still differs without that hunk. */
  isSole: boolean;
}

/** Each costs compiling a file once more. */
const MOST_SUSPECTS = 8;

/** Of the hunks that a trial ran, the one without which it no longer differs. `own` is the unit under test. */
export function blame(table: Table, witness: Played, own: Subject, undone: readonly Hunk[]): Blame | undefined {
  const { lab } = table;
  const hits = new Set([...witness.before.hits, ...witness.after.hits]);
  const suspects = new Map<Hunk, Omit<Blame, 'isSole'>>();
  // Code that runs on loading is hit by every trial, so it comes last.
  const isLoaded = ({ after: { kind } }: Subject): number => Number(kind === 'value' || kind === 'module');
  for (const subject of [own, ...lab.subjects.toSorted((a, b) => isLoaded(a) - isLoaded(b))]) {
    // New code does nothing by itself, and undoing it would only break the code that calls it.
    for (const target of subject.before ? subject.targets : []) {
      const hasRun =
        target.probe === undefined
          ? subject.file === own.file && (subject === own || isRelated(subject, own))
          : hits.has(target.probe);
      if (hasRun && !undone.includes(target.hunk) && !suspects.has(target.hunk))
        suspects.set(target.hunk, { subject, target });
    }
  }
  const [first, ...others] = suspects.values();
  if (!first || (others.length === 0 && first.subject === own)) return first && { ...first, isSole: true };
  let involved: typeof first | undefined;
  const limit = Math.min(MOST_SUSPECTS, 2 + Math.floor(table.budget / 30));
  for (const suspect of [first, ...others].slice(0, limit)) {
    lab.sandbox.forget();
    const without = play(
      { ...table, world: lab.worldWithout([...undone, suspect.target.hunk]) },
      new Choices(witness.picks),
    );
    if (without.counts && (without.difference?.sight ?? 'unset') === 'unset') return { ...suspect, isSole: true };
    if (without.after.text !== witness.after.text) involved ??= suspect;
  }
  // Code elsewhere is never blamed merely for having run.
  const likeliest = involved ?? (first.subject === own ? first : undefined);
  return likeliest && { ...likeliest, isSole: false };
}

function isRelated({ after }: Subject, own: Subject): boolean {
  return (
    (after.owner !== undefined && after.owner === own.after.owner) ||
    own.file.mentions.usedBy(own.after).includes(after)
  );
}
