import { plural, some } from '../base/text.js';
import type { RunContext } from '../context/run-context.js';
import type { Objection } from '../goal/guard.js';
import { compareItems } from '../goal/identity.js';
import { describeObjections } from '../goal/policy.js';
import type { Revision } from '../workspace/commits.js';
import { type FilePatch, type Hunk, hunkAt, readPatch, undoHunks } from '../workspace/hunks.js';
import type { Accepted, Refused, Verdict } from './assess.js';
import { fromFolder } from './changes.js';
import { removesName, withDependents } from './dependents.js';
import type { MeasuredCommit, Meter } from './meter.js';

type Place = Pick<Objection, 'file' | 'line'>;
type Selection = Map<FilePatch, Set<Hunk>>;

/** Each round costs a measurement. The last ones drop whole files, which leaves nothing half done in them. */
const ROUNDS = { byHunk: 4, most: 6 };

/**
 * Drops the hunks that guards objected to, and those that depend on them, until the rest passes. Undefined if no rest
 * does. `assess` judges a rest as it would a whole attempt.
 */
export async function salvage(
  context: RunContext,
  meter: Meter,
  tip: MeasuredCommit,
  refused: Refused,
  assess: (rest: Revision) => Promise<Verdict>,
): Promise<Accepted | undefined> {
  const { repository, committer } = context;
  const objections = [...refused.inspection.objections];
  const touched = new Set<string>();
  const wholeFiles = (): Place[] => [...touched].map((file) => ({ file }));
  const pathOf = ({ difference: { before, after } }: FilePatch): string =>
    fromFolder(repository, (after ?? before)?.path ?? '');
  const first = await readPatch(repository, tip.tree, refused.attempt.tree);
  let [patch, tree] = [first, refused.attempt.tree];
  let places: Place[] = objections;

  for (let round = 1; round <= ROUNDS.most && places.every(({ file }) => file); round++) {
    if (round > ROUNDS.byHunk) places = [...places.map(({ file }) => ({ file })), ...wholeFiles()];
    let unwanted = select(context, patch, places);
    if (unwanted.size === 0) unwanted = select(context, patch, wholeFiles());
    if (unwanted.size === 0) break;
    for (const file of unwanted.keys()) touched.add(pathOf(file));
    tree = await undoHunks(repository, tree, unwanted);
    if (tree === tip.tree) break;
    const rest = await committer.unsigned(tree, [tip.commit], 'ralph: salvage\n');
    patch = await readPatch(repository, tip.tree, tree);

    places = await brokenPlaces(
      meter,
      rest,
      [tip, refused.attempt],
      new Map(patch.map((file) => [pathOf(file), file])),
    );
    if (places.length > 0) continue;
    const verdict = await assess(rest);
    if (verdict.outcome === 'rejected') {
      places = 'attempt' in verdict ? verdict.inspection.objections : [];
      objections.push(...(verdict.inspection?.objections ?? []));
      continue;
    }
    // A file that ran the same with all its edits, and no longer does, holds half of one.
    places = verdict.inspection.runtimeFiles
      .filter((file) => touched.has(file) && !refused.inspection.runtimeFiles.includes(file))
      .map((file) => ({ file }));
    if (places.length > 0) continue;
    const count = (files: readonly FilePatch[]): number =>
      files.reduce((sum, { hunks }) => sum + (hunks.length || 1), 0);
    const lost = `Dropped ${count(first) - count(patch)} of ${plural(count(first), 'hunk')}, in ${some([...touched], 10).join(', ')}:`;
    const detail = `${lost}\n${describeObjections(objections)}`;
    return { ...verdict, outcome: 'salvaged', detail, inspection: { ...verdict.inspection, objections } };
  }
  return undefined;
}

/** The hunks at these places, with their dependents. A place that is on no hunk costs all of its file's. */
function select({ repository }: RunContext, patch: readonly FilePatch[], places: readonly Place[]): Selection {
  const selection: Selection = new Map();
  for (const file of patch) {
    const names = [file.difference.before, file.difference.after].map(
      (side) => side && fromFolder(repository, side.path),
    );
    const blamed = places
      .filter((place) => names.includes(place.file))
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
  patch: ReadonlyMap<string, FilePatch>,
): Promise<Place[]> {
  // Failing tests point at no hunk, and each run of them is dear.
  if (meter.baseline.some(({ volatile }) => volatile)) return [];
  const measured = await meter.measure(rest);
  if (measured.kind === 'invalid') return [];
  const added = known.reduce(
    (left, { measurement }) => compareItems(measurement.items, left).added,
    [...measured.items],
  );
  return added.flatMap(({ file, line, message }): Place[] => {
    const own = patch.get(file);
    if (own && hunkAt(own, line)?.after.lines.length) return [{ file, line }];
    const names = [...message.matchAll(/['"`]([\w$]+)['"`]/g)].map(([, name = '']) => name);
    return [...patch].flatMap(([path, { hunks }]) =>
      hunks
        .filter((hunk) => names.some((name) => removesName(hunk, name)))
        .map(({ after }) => ({ file: path, line: after.start })),
    );
  });
}
