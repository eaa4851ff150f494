// What people have taken back. It is read from commits, so a revert made anywhere counts, and then kept in the branch's
// state, so that it outlasts a squash or a successor branch.
import { oneLine } from '../base/text.js';
import type { RunContext } from '../context/run-context.js';
import { DROPPED } from '../goal/backlog.js';
import { compareItems, type TrackedFinding } from '../goal/identity.js';
import type { BranchState, Drop } from '../journal/state.js';
import { droppedChanges } from '../judge/dropped.js';
import type { MeasuredCommit, Meter } from '../judge/meter.js';
import { readPatch } from '../workspace/hunks.js';
import { type Repository, resolveCommit, treeOf } from '../workspace/repository.js';
import { follow } from './follow.js';
import { Parking } from './parking.js';

export const DROP_TRAILER = 'Ralph-Drop';
const DROP = new RegExp(`^${DROP_TRAILER}: `, 'm');
const REVERT = /This reverts commit ([0-9a-f]{7,})(?: \(.*\))?(?:, reversing\s+changes made to [0-9a-f]+)?\.?/;
/** Far more than a repository gains between two runs. */
const SEARCHED_COMMITS = 2000;

interface Undoing {
  commit: string;
  parent: string;
  author: string;
  reason: string;
  /** The commit that a revert names. */
  reverts: string | undefined;
}

/** `state`, with the drops and reverts in the history of `tip` that it does not know yet, and their findings parked. */
export async function withNewDrops(
  context: RunContext,
  meter: Meter,
  state: BranchState,
  tip: MeasuredCommit,
): Promise<BranchState> {
  const { repository } = context;
  let { drops = [], parked } = state;
  for (const undoing of await undoingsBefore(repository, tip.commit)) {
    const { commit, parent, author, reason, reverts } = undoing;
    if (drops.some((drop) => drop.commit === commit)) continue;
    // Reverting a drop brings the work back. Both stay on record, with nothing left to refuse.
    const undone = drops.find((drop) => reverts !== undefined && drop.commit.startsWith(reverts));
    if (undone && undone.changes.length > 0) {
      drops = [
        ...drops.map((drop) => (drop === undone ? { ...drop, changes: [] } : drop)),
        { commit, reason, changes: [], files: [] },
      ];
      continue;
    }
    if (reverts !== undefined && !undone && !(await holdsRalphsWork(repository, reverts))) continue;
    const changes = droppedChanges(repository, await readPatch(repository, parent, commit));
    const items = await returnedBy(context, meter, undoing, tip);
    drops = [
      ...drops,
      { commit, reason, changes, files: [...new Set([...changes, ...items].map(({ file }) => file))] },
    ];
    const parking = new Parking(
      repository,
      parked.filter(({ id }) => !items.some((item) => item.id === id)),
    );
    const history = [{ agent: author, reason: DROPPED, detail: reason }];
    await parking.park(
      items.map((item) => ({ item, history })),
      tip,
    );
    parked = parking.lasting;
  }
  return { ...state, parked, drops };
}

/** Oldest first. */
async function undoingsBefore({ git }: Repository, tip: string): Promise<Undoing[]> {
  const entries = await git.list([
    'log',
    '-z',
    `-${SEARCHED_COMMITS}`,
    '--topo-order',
    '--format=%H %P%n%an%n%B',
    tip,
    '--',
  ]);
  return entries.toReversed().flatMap((entry) => {
    const [ids = '', author = '', ...lines] = entry.split('\n');
    const [commit = '', parent, otherParent] = ids.split(' ');
    const message = lines.join('\n');
    // A squashed branch quotes the messages of all its commits, drops among them, but is no drop itself.
    if (!parent || otherParent || /^\s*Ralph-Metric: /m.test(message)) return [];
    if (DROP.test(message)) return { commit, parent, author, reason: reasonOfDrop(message), reverts: undefined };
    const reverts = REVERT.exec(message)?.[1];
    return reverts ? { commit, parent, author, reason: reasonOfRevert(message), reverts } : [];
  });
}

function reasonOfDrop(message: string): string {
  return oneLine(/^Reason: (.*)/m.exec(message)?.[1] ?? '', 1000);
}

/** Git's own subject says nothing, unless the person has added nothing either. */
function reasonOfRevert(message: string): string {
  const words = message.replace(REVERT, '');
  return oneLine(words.replace(/^Revert ".*"$/m, ''), 1000) || oneLine(words, 1000);
}

/** Also true of a merge or a squash of a result branch. */
async function holdsRalphsWork(repository: Repository, name: string): Promise<boolean> {
  const commit = await resolveCommit(repository, name);
  const marked = ['log', '-1', '--format=%H', '--grep=Ralph-Metric: ', `${commit}^..${commit}`, '--'];
  return commit !== undefined && Boolean(await repository.git.maybe(marked));
}

async function returnedBy(
  { repository, hooks }: RunContext,
  meter: Meter,
  { commit, parent }: Undoing,
  tip: MeasuredCommit,
): Promise<TrackedFinding[]> {
  hooks.status?.(`Measuring what ${commit.slice(0, 8)} took back`);
  const measured = async (id: string): Promise<MeasuredCommit | undefined> => {
    const revision = { commit: id, tree: await treeOf(repository, id) };
    const measurement = revision.tree === tip.tree ? tip.measurement : await meter.measure(revision);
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
