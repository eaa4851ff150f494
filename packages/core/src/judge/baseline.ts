import { RalphError } from '../base/errors.js';
import { excerpt, indent, plural, some } from '../base/text.js';
import { checkoutContext, type RunContext } from '../context/run-context.js';
import { compareItems, describeFinding } from '../goal/identity.js';
import type { Measured, MeasuredCommit, Measurement } from '../goal/measurement.js';
import type { Formatter } from '../goal/metric.js';
import { listing } from '../goal/progress.js';
import { endsRun } from '../goal/stop.js';
import type { Context } from '../process/command.js';
import type { Revision } from '../workspace/commits.js';
import { type Bench, holdOn } from './bench.js';
import { runChecks } from './checks.js';
import { describeInnerWorktrees, leftOutOf } from './outside.js';

const MEND_CLONE =
  'Ralph measures in a clone, which lacks the files that git ignores. --carry GLOB brings such files, and --setup CMD makes them.';

export interface Baseline {
  start: MeasuredCommit;
  generatedFiles: string[];
  formatter: Formatter | undefined;
}

export interface BaselineOptions {
  /** Whether the user's checkout must read the same. */
  compare?: boolean;
  /** Whether the checks must pass. */
  checks?: boolean;
  /** False where a run has shown the metric's notices already. */
  notices?: boolean;
  /** The revision before the groundwork, if what the metrics find there is not to count. */
  before?: Revision | undefined;
  /** Is called once the revision is installed, and before anything is measured. */
  onInstalled?: (tools: Context) => Promise<void>;
  onMeasured?: (first: Measurement) => void;
}

/** Reads the starting point, and refuses one that the run could not trust. */
export async function readBaseline(bench: Bench, revision: Revision, options: BaselineOptions): Promise<Baseline> {
  const { context, site, meter } = bench;
  const { logger, settings } = context;
  const { compare, checks, notices: showsNotices = true } = options;
  if (options.before) {
    logger.status('Measuring your own commit, to tell old findings from new ones');
    await meter.excuse(options.before);
  }
  await site.checkOut(revision, 'clean');
  const measuring = [...settings.metric, ...settings.hold].flatMap(({ commands = [] }) => commands);
  site.vet([...measuring, ...settings.checks, settings.tidy ?? '']);
  await options.onInstalled?.(site.tools());
  await site.checkOut(revision, 'clean');
  logger.status(`Measuring ${settings.metric.map(({ name }) => name).join(', ')}`);
  const ignored = new Set(await site.place.files.untracked());
  let measurement = await requireValid(context, await meter.measure(revision));
  site.vet(measurement.readings.flatMap(({ taskFile }) => taskFile?.commands ?? []));
  options.onMeasured?.(measurement);
  for (const guard of bench.guards) guard.prepare?.(site.tools());
  const written = await site.place.files.edits();
  if (showsNotices)
    for (const notice of measurement.readings.flatMap(({ notices = [] }) => notices)) logger.warn(notice);
  const uncounted = measurement.readings.flatMap(({ others = [] }) => others).length;
  if (showsNotices && uncounted > 0) {
    const which = [settings.only.length > 0 && 'outside --only', options.before && 'from before the upgrade'];
    logger.inform(
      `Not counting ${plural(uncounted, 'finding')} ${which.filter(Boolean).join(' or ')}. No attempt may add to them.`,
    );
  }
  if (written.length > 0) {
    logger.warn(
      `The metric writes files that git does not ignore (${some(written, 3).join(', ')}), so it is not run in your checkout for comparison.`,
    );
  }
  if (meter.isVolatile) measurement = await steady(bench, revision, measurement);
  else if (endsRun(measurement, settings))
    measurement = await requireValid(context, await meter.confirm(revision, measurement));
  if (compare && written.length === 0) await compareWithCheckout(bench, measurement);

  await equip(bench, revision, measurement, [...measuring, ...settings.checks]);
  if (checks && settings.checks.length > 0) {
    logger.status('Running the checks');
    const { failure } = await runChecks(bench, revision, revision);
    if (failure) {
      throw new RalphError(
        'check-fails',
        `A check fails before any agent has run. ${failure}\nMend that first, or give it as --hold, under which it may fail but not get worse. ${MEND_CLONE}`,
      );
    }
  }
  for (const hold of checks ? bench.holds : []) await hold.announce(revision, logger);
  const finder = settings.tidy ? undefined : settings.metric.find(({ findFormatter }) => findFormatter);
  const formatter = finder?.findFormatter?.(site.tools());
  const [edits, untracked] = await Promise.all([site.place.files.edits(), site.place.files.untracked()]);
  const isNew = (path: string): boolean =>
    untracked.some((top) => !ignored.has(top) && `${path}/`.startsWith(`${top}/`));
  return { start: { ...revision, measurement }, formatter, generatedFiles: edits.slice(0, 1000).filter(isNew) };
}

/** Adds the holds and chores that the metrics find in the project. `commands` are those that the user gave. */
async function equip(bench: Bench, revision: Revision, { readings }: Measurement, commands: string[]): Promise<void> {
  const { context, site } = bench;
  const { metric: metrics } = context.settings;
  await site.checkOut(revision);
  const plain = (command: string): string => command.replace(/^(\w+) run /, '$1 ');
  const known = new Set(commands.map(plain));
  for (const [part, reading] of readings.entries()) {
    for (const hold of metrics[part]?.findHolds?.({ ...site.tools(), reading }) ?? []) {
      if (!known.has(plain(hold.name))) bench.holds.push(holdOn(hold, context, site));
      known.add(plain(hold.name));
    }
  }
  for (const find of new Set(metrics.map(({ findChores }) => findChores))) {
    const found = (await find?.({ ...site.tools(), commands })) ?? [];
    bench.chores.push(...found.filter(({ name }) => !bench.chores.some((chore) => chore.name === name)));
  }
}

async function requireValid({ repository }: RunContext, measured: Measured): Promise<Measurement> {
  if (measured.kind === 'valid') return measured;
  const output = measured.output ? `\n${indent(excerpt(measured.output))}` : '';
  const ignored = await repository.git.list([
    'ls-files',
    '--others',
    '--ignored',
    '--exclude-standard',
    '--directory',
    '-z',
  ]);
  const hint = ignored.some((path) => !path.includes('node_modules'))
    ? `\nIf it works in your checkout: ${MEND_CLONE}`
    : '';
  throw new RalphError('invalid-baseline', `The baseline is invalid. ${measured.reason}${output}${hint}`);
}

/** Reads the same code again, and sets aside the tests that differ. */
async function steady({ context, site, meter }: Bench, revision: Revision, first: Measurement): Promise<Measurement> {
  context.logger.status('Measuring again, to find flaky tests');
  if (endsRun(first, context.settings)) site.requireFresh(revision);
  const second = await requireValid(context, await meter.measure(revision));
  const rest = await requireValid(context, meter.setAsideFlaky(first, second));
  const { flaky } = meter;
  if (flaky.length === 0) return rest;
  const names = indent(some(flaky.map(describeFinding), 10).join('\n'));
  context.logger.warn(
    `Setting aside ${plural(flaky.length, 'flaky test')} that differed between two readings of the same code:\n${names}`,
  );
  return endsRun(rest, context.settings) ? requireValid(context, await meter.confirm(revision, rest)) : rest;
}

/** A clone that reads differently would have agents fix what is not broken, or miss what is. */
async function compareWithCheckout(bench: Bench, clone: Measurement): Promise<void> {
  const { context, meter } = bench;
  const { repository, settings, signal, logger } = context;
  logger.status('Comparing with your checkout');
  const tools = checkoutContext(repository, settings, signal);
  const read = async (): Promise<string | undefined> => difference(bench, clone, (await meter.readIn(tools)).measured);
  let problem = await read();
  if (problem && clone.readings.some(({ volatile }) => volatile)) problem = await read();
  if (!problem) return;
  const causes = [...(await describeInnerWorktrees(repository)), MEND_CLONE].join('\n');
  throw new RalphError(
    'baseline-differs',
    `${problem}\n${causes}\n--dirty include takes in your untracked files, and --no-compare skips this comparison.`,
  );
}

async function difference({ context, site }: Bench, clone: Measurement, own: Measured): Promise<string | undefined> {
  if (own.kind === 'invalid') {
    return `The metric reads ${clone.value} in Ralph's clone, but fails in your checkout. ${own.reason}\n${indent(excerpt(own.output ?? '', 2000))}`;
  }
  const { removed, added } = compareItems(clone.items, own.items);
  if (own.value === clone.value && removed.length + added.length === 0) return undefined;
  // A finding in a file that is in no commit is no part of the goal.
  const isLeftOut = await leftOutOf(site.place, context.repository);
  const explained = removed.length === 0 && added.every(({ file }) => isLeftOut(file));
  if (explained && own.value - added.length === clone.value) {
    const files = some([...new Set(added.map(({ file }) => file))], 3).join(', ');
    context.logger.warn(
      `Not counting ${plural(added.length, 'finding')} in untracked files (${files}); --dirty include takes in those that are neither ignored nor in another worktree.`,
    );
    return undefined;
  }
  return [
    `The metric reads ${own.value} in your checkout and ${clone.value} in Ralph's clone of it.`,
    ...listing('Only the clone has', removed),
    ...listing('Only your checkout has', added),
  ].join('\n');
}
