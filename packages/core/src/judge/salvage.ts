import { plural, some } from '../base/text.js';
import { type ChangedFile, type ChangeSet, readChangeSet } from '../change/change-set.js';
import { hunkAt, undoHunks } from '../change/hunks.js';
import { groupBy } from '../goal/batch.js';
import type { Hunk, Objection } from '../goal/guard.js';
import { compareItems } from '../goal/identity.js';
import type { MeasuredCommit } from '../goal/measurement.js';
import type { Finding } from '../goal/metric.js';
import { describeObjections } from '../goal/policy.js';
import type { Revision } from '../workspace/commits.js';
import { assess, type Case } from './assess.js';
import type { Bench } from './bench.js';
import { withChores } from './chores.js';
import { removedNames, withDependents } from './dependents.js';
import type { Meter } from './meter.js';
import type { Accepted, Refused } from './verdict.js';

/** What an objection points at. */
type Target = Pick<Objection, 'file' | 'line'>;
type Selection = Map<ChangedFile, Set<Hunk>>;

/** Each round costs a measurement. The last ones drop whole files, which leaves nothing half done in them. */
const ROUNDS = { byHunk: 4, most: 6 };

/** Drops the hunks that guards objected to, and those that depend on them, until the rest passes. Undefined if none does. */
export async function salvage(
  bench: Bench,
  whole: Case,
  refused: Refused,
  first: ChangeSet,
): Promise<Accepted | undefined> {
  const { repository, committer } = bench.context;
  const { tip, start = whole.base ?? tip } = whole;
  let { objections } = refused.inspection;
  const touched = new Set<string>();
  const wholeFiles = (): Target[] => [...touched].map((file) => ({ file }));
  let [patch, tree] = [first, refused.attempt.tree];
  let places: Target[] = objections;

  for (let round = 1; round <= ROUNDS.most && places.every(({ file }) => file); round++) {
    if (round > ROUNDS.byHunk) places = [...places.map(({ file }) => ({ file })), ...wholeFiles()];
    let unwanted = hunksToDrop(patch, places);
    if (unwanted.size === 0) unwanted = hunksToDrop(patch, wholeFiles());
    if (unwanted.size === 0) break;
    for (const file of unwanted.keys()) touched.add(file.path);
    tree = await undoHunks(repository, tree, unwanted);
    const rest = await withChores(bench, tip, await committer.unsigned(tree, [tip.commit], 'ralph: salvage\n'));
    ({ tree } = rest);
    if (tree === tip.tree) break;
    patch = await readChangeSet(repository, tip.tree, tree);

    places = await brokenPlaces(bench.meter, rest, [tip, refused.attempt], patch);
    if (places.length > 0) continue;
    const { verdict } = await assess(bench, { ...whole, base: tip, start, revision: rest, mayPend: false }, patch);
    if (verdict.outcome === 'rejected') {
      places = 'attempt' in verdict ? verdict.inspection.objections : [];
      objections = [...objections, ...(verdict.inspection?.objections ?? [])];
      continue;
    }
    // A file that ran the same with all its edits, and no longer does, holds half of one.
    places = verdict.inspection.runtimeFiles
      .filter((file) => touched.has(file) && !refused.inspection.runtimeFiles.includes(file))
      .map((file) => ({ file }));
    if (places.length > 0) continue;
    const count = (files: ChangeSet): number => files.reduce((sum, { hunks }) => sum + (hunks.length || 1), 0);
    const lost = `Dropped ${count(first) - count(patch)} of ${plural(count(first), 'hunk')}, in ${some([...touched], 10).join(', ')}:`;
    const detail = `${lost}\n${describeObjections(objections)}`;
    return { ...verdict, outcome: 'salvaged', detail, inspection: { ...verdict.inspection, objections } };
  }
  return undefined;
}

/** The hunks at these places, with their dependents. A place that is on no hunk costs all of its file's. */
export function hunksToDrop(patch: ChangeSet, places: readonly Target[]): Selection {
  const selection: Selection = new Map();
  const byFile = groupBy(places, ({ file }) => file);
  for (const file of patch) {
    const blamed = [...new Set([file.path, file.oldPath])]
      .flatMap((path) => byFile.get(path) ?? [])
      .map(({ line }) => (line === undefined ? undefined : hunkAt(file, line)));
    if (blamed.length === 0) continue;
    const hunks = blamed.flatMap((hunk) => hunk ?? []);
    selection.set(file, hunks.length < blamed.length ? new Set(file.hunks) : withDependents(hunks, file.hunks));
  }
  return selection;
}

/**
 * A finding that neither the branch nor the whole attempt had comes from cutting the attempt up. It is blamed on the
 * hunk that it stands on, or else on one that removed a name which it misses. Any other was only hidden by a dropped
 * hunk, and may stay.
 */
async function brokenPlaces(
  meter: Meter,
  rest: Revision,
  known: readonly MeasuredCommit[],
  patch: ChangeSet,
): Promise<Target[]> {
  // Failing tests point at no hunk, and each run of them is dear.
  if (meter.isVolatile) return [];
  const measured = await meter.measure(rest);
  if (measured.kind === 'invalid') return [];
  const added = known.reduce(
    (left, { measurement }) => compareItems(measurement.items, left).added,
    [...measured.items],
  );
  const byPath = new Map(patch.map((file) => [file.path, file]));
  const isOnHunk = ({ file, line }: Finding): boolean =>
    Boolean(hunkAt(byPath.get(file) ?? { hunks: [] }, line)?.after.lines.length);
  const missed = new Set(
    added.filter((it) => !isOnHunk(it)).flatMap(({ message }) => message.match(/(?<=['"`])[\w$]+(?=['"`])/g) ?? []),
  );
  const removers = patch.flatMap(({ path, hunks }) =>
    hunks
      .filter((hunk) => missed.size > 0 && removedNames(hunk).some((name) => missed.has(name)))
      .map(({ after }) => ({ file: path, line: after.start })),
  );
  return [...added.filter(isOnHunk).map(({ file, line }) => ({ file, line })), ...removers];
}
