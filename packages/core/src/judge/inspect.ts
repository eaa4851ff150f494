import { messageOf } from '../base/errors.js';
import { msSince } from '../base/limits.js';
import type { ChangeSet } from '../change/change-set.js';
import type { Guard, GuardContext, GuardReport } from '../goal/guard.js';
import type { TrackedFinding } from '../goal/identity.js';
import type { Measured, MeasuredCommit } from '../goal/measurement.js';
import type { Reading } from '../goal/metric.js';
import { applyPolicy, type Inspection, type Policy } from '../goal/policy.js';
import type { Drop } from '../journal/state.js';
import { bounded } from '../process/bounded.js';
import { succeeded } from '../process/command.js';
import type { Revision } from '../workspace/commits.js';
import { apply, type Difference, undo } from '../workspace/trees.js';
import { type Bench, PROTECT } from './bench.js';
import { runChecks } from './checks.js';
import { repeatsOfDrops } from './dropped.js';
import { addedKeys } from './keys.js';
import { forbidden, matcher } from './protection.js';
import { type GuardAnswer, readReport } from './report.js';
import { shadows } from './shadows.js';

/** An attempt that has been measured, and the rules that it is held to. */
export interface Subject {
  tip: MeasuredCommit;
  attempt: MeasuredCommit;
  changes: ChangeSet;
  batch: readonly TrackedFinding[];
  drops: readonly Drop[];
  policy: Policy;
}

/** A guard may measure several times over. */
const GUARD_TIMEOUTS = 6;

/** Asks every guard that can object. */
export async function inspect(bench: Bench, subject: Subject): Promise<Inspection> {
  const { settings, repository } = bench.context;
  const { changes, drops, policy } = subject;
  await bench.site.checkOut(subject.attempt);
  const isFree = matcher(settings.allowEdit, repository);
  const bound = changes.filter(({ path }) => !isFree(path));
  const objections = [
    ...(await forbidden(repository, settings, changes)),
    ...(await addedKeys(repository, subject.tip.tree, changes, isFree)),
    ...shadows(bound, bench.site.place),
  ];
  const reports = new Map<string, GuardReport>([
    [PROTECT, { objections }],
    ['ralph drop', { objections: repeatsOfDrops(changes, drops) }],
  ]);
  for (const guard of bench.guards.filter(({ informsOnly }) => !informsOnly)) {
    const answer = await askGuard(bench, subject, guard, settings.metricTimeoutMs * GUARD_TIMEOUTS);
    const failed = (why: string): GuardReport => ({
      objections: [{ file: '', reason: `The guard could not run: ${why}` }],
    });
    reports.set(guard.name, answer.kind === 'report' ? answer.report : failed(answer.why));
  }
  return applyPolicy(
    reports,
    changes.map(({ path }) => path),
    policy,
  );
}

export async function askGuard(bench: Bench, subject: Subject, guard: Guard, timeoutMs: number): Promise<GuardAnswer> {
  const { signal, logger } = bench.context;
  await bench.site.checkOut(subject.attempt);
  const began = performance.now();
  const answer = await bounded(signal, timeoutMs, async (own): Promise<GuardAnswer> => {
    try {
      return readReport(await guard.inspect({ ...guardContext(bench, subject), signal: own }));
    } catch (error) {
      logger.log({ guard: guard.name, stack: error instanceof Error && error.stack });
      return { kind: 'failed', why: messageOf(error) };
    }
  });
  signal.throwIfAborted();
  logger.log({ guard: guard.name, ms: msSince(began) });
  return answer ?? { kind: 'failed', why: 'it gave no report in time.' };
}

function guardContext(bench: Bench, { tip, attempt, changes, batch }: Subject): GuardContext {
  const { context, site, meter } = bench;
  const { settings, repository, committer } = context;
  const readingsOf = (measured: Measured): Reading[] =>
    measured.kind === 'valid' ? [...measured.readings] : settings.metric.map(() => measured);
  const probe = async (texts: ReadonlyMap<string, string | undefined>): Promise<Revision> => {
    const edits: Difference[] = [];
    for (const { path, difference } of changes) {
      const { before, after } = difference;
      const text = texts.get(path);
      if (after && text !== undefined)
        edits.push({ after: { ...after, id: await repository.git.text(['hash-object', '-w', '--stdin'], text) } });
      else if (texts.has(path)) edits.push({ before: after, after: before });
    }
    return committer.unsigned(await apply(repository, attempt.tree, edits), [tip.commit], 'ralph: probe\n');
  };
  return {
    ...site.tools(),
    changes: [...changes],
    readings: settings.metric.flatMap(({ name, commands = [name] }, part) => {
      const [before, after] = [tip.measurement.readings[part], attempt.measurement.readings[part]];
      return before && after ? { metric: name, commands, before, after } : [];
    }),
    batch,
    checks: [...settings.checks, ...settings.hold.flatMap(({ commands = [] }) => commands)],
    isFree: matcher(settings.allowEdit, repository),
    async measureWithout(unwanted, options) {
      const paths = new Set(unwanted.map(({ path }) => path));
      const differences = changes.flatMap(({ path, difference }) => (paths.has(path) ? difference : []));
      const tree = await undo(repository, attempt.tree, differences);
      const revision =
        tree === tip.tree ? tip : await committer.unsigned(tree, [tip.commit], 'ralph: under the originals\n');
      const measured = tree === tip.tree ? tip.measurement : await meter.measure(revision);
      const checks = options?.checks ? (await runChecks(bench, revision, tip)).checks : [];
      await site.checkOut(attempt);
      return { readings: readingsOf(measured), failedCheck: checks.find(({ passed }) => !passed)?.command };
    },
    async measureWith(texts) {
      const measured = await meter.measure(await probe(texts));
      await site.checkOut(attempt);
      return readingsOf(measured);
    },
    async failingWith(texts, commands) {
      await site.checkOut(await probe(texts));
      const failing: string[] = [];
      for (const command of commands) if (!succeeded(await site.tools('tail').run(command))) failing.push(command);
      await site.checkOut(attempt);
      return failing;
    },
  };
}
