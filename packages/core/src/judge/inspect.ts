import { messageOf, RalphError } from '../base/errors.js';
import { msSince } from '../base/limits.js';
import { closest } from '../base/text.js';
import type { RunContext } from '../context/run-context.js';
import type { Settings } from '../context/settings.js';
import type { Change, Guard, GuardContext, GuardReport } from '../goal/guard.js';
import type { TrackedFinding } from '../goal/identity.js';
import type { Measured } from '../goal/measurement.js';
import type { Reading } from '../goal/metric.js';
import { applyPolicy, type Inspection } from '../goal/policy.js';
import { bounded } from '../process/bounded.js';
import { succeeded } from '../process/command.js';
import type { Revision } from '../workspace/commits.js';
import { readPatch } from '../workspace/hunks.js';
import { apply, type Difference, undo } from '../workspace/trees.js';
import { repeatsOfDrops } from './dropped.js';
import type { MeasuredCommit, Meter } from './meter.js';
import { forbidden } from './protection.js';
import { type GuardAnswer, readReport } from './report.js';
import { shadows } from './shadows.js';

export interface Subject {
  tip: MeasuredCommit;
  attempt: MeasuredCommit;
  changes: ReadonlyMap<Change, Difference>;
  batch: readonly TrackedFinding[];
  /** How many more justified escapes may pass. */
  escapes: number;
  /** Whether `--allow-edit` frees a path. */
  isFree: (path: string) => boolean;
}

/** A guard may measure several times over. */
const GUARD_TIMEOUTS = 6;
/** Stands for the rules that hold whichever guards are on. */
const PROTECT = 'protect';

/** The user's guards, then those that the metrics bring. */
export function chooseGuards({ guards, metric, disableGuards }: Settings): Guard[] {
  const twin = [PROTECT, ...guards.map(({ name }) => name)].find((name, at, own) => own.indexOf(name) < at);
  if (twin) throw new RalphError('invalid-option', `There is already a guard named ${twin}. Give yours another name.`);
  const all = [...guards, ...metric.flatMap((each) => each.guards ?? [])];
  const names = [...new Set(all.map(({ name }) => name))];
  for (const name of disableGuards.filter((given) => !names.includes(given))) {
    const meant = closest(name, names);
    const hint = meant ? `Did you mean ${meant}?` : `There are: ${names.join(', ') || 'none'}.`;
    throw new RalphError('invalid-option', `There is no guard named ${name} to switch off. ${hint}`);
  }
  return all.filter(
    ({ name }, at) => !disableGuards.includes(name) && all.findIndex((other) => other.name === name) === at,
  );
}

export async function inspect(context: RunContext, meter: Meter, subject: Subject): Promise<Inspection> {
  const { settings, repository } = context;
  await meter.checkOut(subject.attempt);
  const bound = [...subject.changes.keys()].filter(({ path }) => !subject.isFree(path));
  const objections = [...forbidden(repository, settings, subject.changes), ...shadows(bound, meter.clone)];
  const reports = new Map<string, GuardReport>([[PROTECT, { objections }]]);
  if (context.drops.length > 0) {
    const patch = await readPatch(repository, subject.tip.tree, subject.attempt.tree);
    reports.set('ralph drop', { objections: repeatsOfDrops(repository, patch, context.drops) });
  }
  for (const guard of chooseGuards(settings).filter(({ informsOnly }) => !informsOnly)) {
    const answer = await askGuard(context, meter, subject, guard, settings.metricTimeoutMs * GUARD_TIMEOUTS);
    const failed = (why: string): GuardReport => ({
      objections: [{ file: '', reason: `The guard could not run: ${why}` }],
    });
    reports.set(guard.name, answer.kind === 'report' ? answer.report : failed(answer.why));
  }
  const paths = [...subject.changes.keys()].map(({ path }) => path);
  return applyPolicy(reports, paths, { ...settings, escapes: subject.escapes });
}

export async function askGuard(
  context: RunContext,
  meter: Meter,
  subject: Subject,
  guard: Guard,
  timeoutMs: number,
): Promise<GuardAnswer> {
  const { signal, logger } = context;
  await meter.checkOut(subject.attempt);
  const began = performance.now();
  const answer = await bounded(signal, timeoutMs, async (own): Promise<GuardAnswer> => {
    try {
      return readReport(await guard.inspect({ ...guardContext(context, meter, subject), signal: own }));
    } catch (error) {
      logger.log({ guard: guard.name, stack: error instanceof Error && error.stack });
      return { kind: 'failed', why: messageOf(error) };
    }
  });
  signal.throwIfAborted();
  logger.log({ guard: guard.name, ms: msSince(began) });
  return answer ?? { kind: 'failed', why: 'it gave no report in time.' };
}

function guardContext(
  context: RunContext,
  meter: Meter,
  { tip, attempt, changes, batch, isFree }: Subject,
): GuardContext {
  const { settings, repository, committer } = context;
  const readingsOf = (measured: Measured): Reading[] =>
    measured.kind === 'valid' ? [...measured.readings] : settings.metric.map(() => measured);
  const probe = async (texts: ReadonlyMap<string, string | undefined>): Promise<Revision> => {
    const edits: Difference[] = [];
    for (const [{ path }, { before, after }] of changes) {
      const text = texts.get(path);
      if (after && text !== undefined)
        edits.push({ after: { ...after, id: await repository.git.text(['hash-object', '-w', '--stdin'], text) } });
      else if (texts.has(path)) edits.push({ before: after, after: before });
    }
    return committer.unsigned(await apply(repository, attempt.tree, edits), [tip.commit], 'ralph: probe\n');
  };
  return {
    ...meter.toolContext(),
    changes: [...changes.keys()],
    readings: settings.metric.flatMap(({ name, commands = [name] }, part) => {
      const [before, after] = [tip.measurement.readings[part], attempt.measurement.readings[part]];
      return before && after ? { metric: name, commands, before, after } : [];
    }),
    batch,
    checks: [...settings.checks, ...settings.hold.flatMap(({ commands = [] }) => commands)],
    isFree,
    async measureWithout(unwanted, options) {
      const paths = new Set(unwanted.map(({ path }) => path));
      const tree = await undo(
        repository,
        attempt.tree,
        [...changes].flatMap(([{ path }, each]) => (paths.has(path) ? each : [])),
      );
      const revision =
        tree === tip.tree ? tip : await committer.unsigned(tree, [tip.commit], 'ralph: under the originals\n');
      const measured = tree === tip.tree ? tip.measurement : await meter.measure(revision);
      const checks = options?.checks ? (await meter.check(revision, tip)).checks : [];
      await meter.checkOut(attempt);
      return { readings: readingsOf(measured), failedCheck: checks.find(({ passed }) => !passed)?.command };
    },
    async measureWith(texts) {
      const measured = await meter.measure(await probe(texts));
      await meter.checkOut(attempt);
      return readingsOf(measured);
    },
    async failingWith(texts, commands) {
      await meter.checkOut(await probe(texts));
      const failing: string[] = [];
      for (const command of commands)
        if (!succeeded(await meter.toolContext('tail').run(command))) failing.push(command);
      await meter.checkOut(attempt);
      return failing;
    },
  };
}
