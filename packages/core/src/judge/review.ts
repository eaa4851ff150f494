import { type ChangeSet, readChangeSet } from '../change/change-set.js';
import { type Evidence, rankEvidence } from '../goal/evidence.js';
import type { MeasuredCommit } from '../goal/measurement.js';
import type { Inspection, Policy } from '../goal/policy.js';
import type { TipReview } from '../journal/reviews.js';
import { addedPackages } from './added-packages.js';
import type { AnyBench, Bench } from './bench.js';
import { gatherEvidence } from './evidence.js';
import { inspect } from './inspect.js';
import { matcher } from './protection.js';

/** The stages that have seen the same two trees already, and what they found. */
export interface Known {
  through: 'guards' | 'evidence';
  inspection: Inspection;
}

/** A review refuses nothing, so it lets through all that a rule could. */
const LENIENT: Policy = { assertions: 'report', runtime: 'report', escapes: Number.POSITIVE_INFINITY };
/** A whole branch holds far more than an attempt, and no worker waits for its evidence. */
const MOST_MS = 15 * 60_000;

/**
 * Takes the whole difference as one attempt, as an audit does. It runs no check, and asks only the built-in guards:
 * any other was promised attempts, and may cost money or keep count.
 */
export async function review(
  bench: Bench,
  { base, tip, known }: { base: MeasuredCommit; tip: MeasuredCommit; known: Known | undefined },
): Promise<TipReview> {
  const { repository } = bench.context;
  const changes = await readChangeSet(repository, base.tree, tip.tree);
  const subject = { tip: base, attempt: tip, changes, batch: base.measurement.items, drops: [], policy: LENIENT };
  const guards = bench.guards.filter(({ isBuiltIn }) => isBuiltIn);
  const inspection = known?.inspection ?? (await inspect({ ...bench, guards }, subject));
  const gathered = known?.through === 'evidence' ? [] : await gatherEvidence(bench, subject, inspection, MOST_MS);
  const objected = known ? [] : objectionsAsEvidence(inspection);
  const { runtime, runtimeFiles, assertions, escapes } = inspection;
  return {
    ...{ base: base.commit, tip: tip.commit, folder: repository.folder, value: tip.measurement.value },
    ...{ runtime, runtimeFiles, assertions, dependencies: addedPackages(changes) },
    evidence: rankEvidence([...inspection.evidence, ...gathered, ...objected, ...freedEdits(bench, changes)]),
    escapes: escapes.map(({ file, line = 0, justification, reason }) => ({
      file,
      line,
      text: justification ?? reason,
    })),
  };
}

/** No guard looked at these files, so a person has to. */
export function freedEdits({ context: { settings, repository } }: AnyBench, changes: ChangeSet): Evidence[] {
  const isFree = matcher(settings.allowEdit, repository);
  return changes
    .filter(({ path }) => isFree(path))
    .map(({ path, before, after }) => ({
      ...{ kind: 'suspicious', file: path, line: 0, cause: '`--allow-edit` let this change past the guards.' },
      detail: `The file was ${after === undefined ? 'deleted' : before === undefined ? 'added' : 'edited'}.`,
    }));
}

/** A branch may hold what a guard objects to: a person's own commit, or the work of a run with other rules. */
function objectionsAsEvidence({ objections }: Inspection): Evidence[] {
  return objections
    .filter(({ file }) => file)
    .map(({ file, line = 0, reason }) => ({ kind: 'suspicious', file, line, detail: reason }));
}
