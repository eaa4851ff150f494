// Takes the assertions that the run added, and that the compiler no longer needs, out of an attempt.
import { messageOf } from '../base/errors.js';
import { type ChangedFile, readChangeSet } from '../change/change-set.js';
import { compareItems } from '../goal/identity.js';
import type { MeasuredCommit } from '../goal/measurement.js';
import { METRIC_TRAILER } from '../history/message.js';
import { bounded } from '../process/bounded.js';
import { fromFolder, treeOf } from '../workspace/repository.js';
import { apply, type Difference, readBlobs, storeFiles } from '../workspace/trees.js';
import { assess, type Case } from './assess.js';
import type { Bench } from './bench.js';
import { guardContext } from './inspect.js';
import type { Accepted, Pruning } from './verdict.js';

/** Every worker waits for this. */
const MOST_MS = 2 * 60_000;
const BOM = Buffer.from('\uFEFF');

/** The verdict on the pruned attempt. Undefined if there is nothing to take out, or if it does worse or is not kept whole. */
export async function keptPruned(bench: Bench, given: Case): Promise<Accepted | undefined> {
  const { tip, revision, pruning } = given;
  const { meter, context } = bench;
  const hasTypes = tip.measurement.readings.some(({ subject }) => subject === 'types');
  // A reading that varies could not show that the pruned tree does as well.
  if (!pruning || !hasTypes || meter.isVolatile) return undefined;
  const measurement = await meter.measure(revision);
  if (measurement.kind === 'invalid' || measurement.value >= tip.measurement.value) return undefined;
  let files = await prunedFiles(bench, given, { ...revision, measurement }, pruning);
  // A file that turns out to need one of its assertions stays as it is, and the others get a second try.
  for (let tries = 2; tries > 0 && files.size > 0; tries--) {
    const tree = await apply(context.repository, revision.tree, [...files.values()]);
    const pruned = await context.committer.unsigned(tree, [tip.commit], 'ralph: pruned attempt\n');
    const measured = await meter.measure(pruned);
    if (measured.kind === 'invalid') return undefined;
    const worse = new Set(compareItems(measurement.items, measured.items).added.map(({ file }) => file));
    if (worse.size === 0 && measured.value <= measurement.value) {
      const { verdict } = await assess(bench, { ...given, revision: pruned, mayPend: false });
      return verdict.outcome === 'kept' ? verdict : undefined;
    }
    files = new Map([...files].filter(([path]) => !worse.has(path)));
  }
  return undefined;
}

/** By path. Pruning only spares a reviewer some reading, so a failure here prunes nothing. */
async function prunedFiles(
  bench: Bench,
  given: Case,
  attempt: MeasuredCommit,
  { base, held }: Pruning,
): Promise<Map<string, Difference>> {
  const { repository, settings, signal, logger } = bench.context;
  const { git } = repository;
  const metric = settings.metric.find(
    (it, part) => it.prune && attempt.measurement.readings[part]?.subject === 'types',
  );
  if (!metric) return new Map();
  // All that the branch held at a person's last commit on it counts as theirs.
  const unjudged = ['rev-list', '-1', '--first-parent', '--invert-grep', '--grep', `^${METRIC_TRAILER}`];
  const since = (await git.text([...unjudged, `${base}..${given.tip.commit}`])) || base;
  const changes = await readChangeSet(repository, await treeOf(repository, since), attempt.tree);
  await bench.site.checkOut(attempt);
  const subject = { tip: given.tip, attempt, changes, batch: [], drops: [], policy: given.policy };
  const texts = await bounded(signal, MOST_MS, async (own) =>
    metric.prune?.({ ...guardContext(bench, subject), checks: [], signal: own }).catch((error: unknown) => {
      logger.log({ prune: metric.name, error: messageOf(error) });
    }),
  );
  signal.throwIfAborted();
  if (!texts) return new Map();
  const wanted = changes.filter(({ path }) => texts.has(path) && !held.has(path));
  const blobs = await readBlobs(
    git,
    wanted.flatMap(({ difference }) => difference.after?.id ?? []),
  );
  const contents = wanted.flatMap((change) => {
    const { after } = change.difference;
    const bytes = after && encodedAs(blobs.get(after.id), change, texts.get(change.path) ?? '');
    return bytes ? { ...after, bytes } : [];
  });
  const stored = await storeFiles(repository, contents);
  return new Map(stored.map((it) => [fromFolder(repository, it.after?.path ?? ''), it]));
}

/** Undefined for a file that is not in UTF-8, whose other bytes would not survive. */
function encodedAs(old: Buffer | undefined, { after = '' }: ChangedFile, text: string): Buffer | undefined {
  const start = [Buffer.of(), BOM].find((it) => old?.equals(Buffer.concat([it, Buffer.from(after)])));
  return start && Buffer.concat([start, Buffer.from(text)]);
}
