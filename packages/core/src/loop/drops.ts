// What people have taken back. It is read from commits, so a revert made anywhere counts, and then kept in the branch's
// state, so that it outlasts a squash or a successor branch.
import { posix } from 'node:path';
import { readChangeSet } from '../change/change-set.js';
import type { RunContext } from '../context/run-context.js';
import { compareItems, type TrackedFinding } from '../goal/identity.js';
import type { MeasuredCommit } from '../goal/measurement.js';
import { DROPPED } from '../goal/tries.js';
import { earlierTips, type Undoing, undoesRalphsWork, undoingsIn } from '../history/undoings.js';
import type { BranchState, Drop } from '../journal/state.js';
import { droppedChanges, type Judge } from '../judge/judge.js';
import type { Revision } from '../workspace/commits.js';
import { fromFolder, type Repository, treeOf } from '../workspace/repository.js';
import { diffTrees, readBlobs } from '../workspace/trees.js';
import { follow } from './follow.js';
import { isDropped, Parking } from './parking.js';

/** The commit to go on from, and what finds its findings. Without a goal they are left for the next run to park. */
export type Position = { tip: MeasuredCommit; judge: Judge } | { tip: Revision; judge?: undefined };

/** `state`, with the drops and reverts that it does not know yet, and their findings parked. */
export async function withNewDrops(
  context: RunContext,
  name: string,
  state: BranchState,
  position: Position,
): Promise<BranchState> {
  const { repository } = context;
  const tips = [position.tip.commit, ...(await earlierTips(repository, name))];
  let { drops = [], parked } = state;
  for (const undoing of await undoingsIn(repository, tips)) {
    const { commit, parent, author, reason, target } = undoing;
    const known = drops.find((drop) => drop.commit === commit);
    if (known && !(known.unmeasured && position.judge)) continue;
    // Taking a drop back restores the work. Both stay on record, with nothing left to refuse.
    const undone = known ? undefined : drops.find((drop) => drop.commit.startsWith(target));
    if (undone && undone.changes.length > 0) {
      const spent = { changes: [], files: [], unmeasured: undefined };
      drops = [...drops.map((drop) => (drop === undone ? { ...drop, ...spent } : drop)), { commit, reason, ...spent }];
      parked = parked.filter((entry) => !isParkedBy(undone, entry));
      continue;
    }
    if (!known && !undone && !(await undoesRalphsWork(repository, undoing, tips))) continue;
    const changes = droppedChanges(await readChangeSet(repository, parent, commit));
    const items = position.judge ? await returnedBy(context, position.judge, undoing, position.tip) : [];
    const files = [...new Set([...changes, ...items].map(({ file }) => file))];
    const unmeasured = position.judge ? undefined : true;
    drops = [...drops.filter((drop) => drop !== known), { commit, reason, changes, files, unmeasured }];
    if (!position.judge) continue;
    const parking = new Parking(
      repository,
      parked.filter(({ id }) => !items.some((item) => item.id === id)),
    );
    const history = [{ agent: author, reason: DROPPED, detail: reason }];
    await parking.park(
      items.map((item) => ({ item, history })),
      position.tip,
    );
    parked = parking.lasting;
  }
  return { ...state, parked, drops: await withRenames(repository, drops, position.tip) };
}

export function isParkedBy({ reason, files }: Drop, entry: BranchState['parked'][number]): boolean {
  return isDropped(entry) && entry.tried.at(-1)?.detail === reason && files.includes(entry.finding.file);
}

/** A refusal goes with its file to a new name. */
async function withRenames(repository: Repository, drops: readonly Drop[], tip: Revision): Promise<Drop[]> {
  const { git, folder } = repository;
  const objectOf = (file: string): string => `${tip.tree}:${posix.join(folder, file)}`;
  const files = [...new Set(drops.flatMap((drop) => drop.files))].filter((file) => file && !file.includes('\n'));
  const present = await readBlobs(git, files.map(objectOf));
  const renamed = new Map<string, string>();
  for (const file of files.filter((each) => !present.has(objectOf(each)))) {
    let path = posix.join(folder, file);
    for (const range = [tip.commit]; ; ) {
      const lastRemoval = [
        'log',
        '-1',
        '--format=%H',
        '--full-history',
        '--no-renames',
        '--diff-filter=D',
        ...range,
        '--',
        path,
      ];
      const removal = await git.maybe(lastRemoval);
      const differences = removal ? await diffTrees(git, `${removal}^`, removal) : [];
      const next = differences.find(({ before }) => before?.path === path)?.after;
      if (!next) break;
      path = next.path;
      range.push(`^${removal}`);
    }
    renamed.set(file, fromFolder(repository, path));
  }
  return drops.map((drop) => ({
    ...drop,
    files: drop.files.map((file) => renamed.get(file) ?? file),
    changes: drop.changes.map((change) => ({ ...change, file: renamed.get(change.file) ?? change.file })),
  }));
}

async function returnedBy(
  { repository, logger }: RunContext,
  judge: Judge,
  { commit, parent }: Undoing,
  tip: MeasuredCommit,
): Promise<TrackedFinding[]> {
  logger.status(`Measuring what ${commit.slice(0, 8)} took back`);
  const measured = async (id: string): Promise<MeasuredCommit | undefined> => {
    const revision = { commit: id, tree: await treeOf(repository, id) };
    const measurement = revision.tree === tip.tree ? tip.measurement : await judge.measure(revision);
    return measurement.kind === 'valid' ? { ...revision, measurement } : undefined;
  };
  const [before, after] = [await measured(parent), await measured(commit)];
  if (!before || !after) return [];
  const { added } = compareItems(before.measurement.items, after.measurement.items);
  // Among findings that are alike, ids cannot tell which one is back. Their lines can.
  const old = new Set((await follow(repository, before.measurement.items, before, after)).values());
  const back = after.measurement.items.filter(
    (item) => !old.has(item) && added.some(({ content }) => content === item.content),
  );
  return [...(await follow(repository, back, after, tip)).values()];
}

/** The drops that changed the files of these findings, or brought findings back there. */
export function dropsIn(
  drops: readonly Drop[],
  batch: readonly TrackedFinding[],
): { files: string[]; reason: string }[] {
  const wanted = new Set(batch.map(({ file }) => file));
  return drops
    .filter(({ changes, files }) => changes.length > 0 && files.some((file) => wanted.has(file)))
    .map(({ changes, reason }) => ({ files: [...new Set(changes.map(({ file }) => file))], reason }));
}
