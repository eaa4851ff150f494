import { messageOf } from '../base/errors.js';
import { msSince } from '../base/limits.js';
import type { ChangeSet } from '../change/change-set.js';
import { widened } from '../goal/focus.js';
import type { Guard, GuardContext, GuardReport, Objection } from '../goal/guard.js';
import type { TrackedFinding } from '../goal/identity.js';
import type { MeasuredCommit } from '../goal/measurement.js';
import { applyPolicy, type Inspection, type Policy } from '../goal/policy.js';
import type { Drop } from '../journal/state.js';
import { bounded } from '../process/bounded.js';
import { type AnyBench, PROTECT } from './bench.js';
import { repeatsOfDrops } from './dropped.js';
import { addedKeys } from './keys.js';
import { NO_PROBES, probesOf } from './probes.js';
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
const COULD_NOT_RUN = 'The guard could not run';

/** Asks every guard that can object. */
export async function inspect(bench: AnyBench, subject: Subject): Promise<Inspection> {
  const { settings } = bench.context;
  const { changes, drops, policy } = subject;
  await bench.site.checkOut(subject.attempt);
  const reports = new Map<string, GuardReport>([
    [PROTECT, { objections: await trespasses(bench, subject) }],
    ['ralph drop', { objections: repeatsOfDrops(changes, drops) }],
  ]);
  for (const guard of bench.guards.filter(({ informsOnly }) => !informsOnly)) {
    const answer = await askGuard(bench, subject, guard, settings.metricTimeoutMs * GUARD_TIMEOUTS);
    const failed = (why: string): GuardReport => ({
      objections: [{ file: '', reason: `${COULD_NOT_RUN}: ${why}` }],
    });
    if (bench.meter && !guard.isBuiltIn && answer.kind === 'report' && informs(answer.report))
      bench.informants.add(guard.name);
    reports.set(guard.name, answer.kind === 'report' ? answer.report : failed(answer.why));
  }
  return applyPolicy(
    reports,
    changes.map(({ path }) => path),
    policy,
  );
}

/** A guard that fails refuses the attempt. This is for a caller that must not blame an agent for that. */
export function requireGuardsRan({ objections }: Inspection): void {
  const failure = objections.find(({ file, reason }) => !file && reason.startsWith(COULD_NOT_RUN));
  if (failure) throw new Error(`${failure.guard}: ${failure.reason}`);
}

/** What is refused whichever guards are on. */
async function trespasses({ context, site }: AnyBench, { tip, changes }: Subject): Promise<Objection[]> {
  const { settings, repository } = context;
  const isFree = matcher(settings.allowEdit, repository);
  const bound = changes.filter(({ path }) => !isFree(path));
  if (settings.metric.length > 0) {
    const keys = await addedKeys(repository, tip.tree, changes, isFree);
    return [...(await forbidden(repository, settings, changes)), ...keys, ...shadows(bound, site.place)];
  }
  // With no goal there is nothing to cheat, and any file that the user has not named may be the work itself.
  const isListed = matcher(settings.protect, repository);
  return bound
    .filter(({ path, oldPath }) => isListed(path) || isListed(oldPath))
    .map(({ path }) => ({ file: path, reason: 'This file is protected.', instead: 'Leave it as it was.' }));
}

function informs({ evidence = [], assertions = [], escapes = [], runtime = {} }: GuardReport): boolean {
  return [evidence, assertions, escapes, Object.keys(runtime)].some(({ length }) => length > 0);
}

export async function askGuard(
  bench: AnyBench,
  subject: Subject,
  guard: Guard,
  timeoutMs: number,
): Promise<GuardAnswer> {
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

export function guardContext(bench: AnyBench, subject: Subject): GuardContext {
  const { tip, attempt, changes, batch } = subject;
  const { site } = bench;
  const { settings, repository } = bench.context;
  return {
    ...site.tools(),
    changes: [...changes],
    readings: settings.metric.flatMap(({ name, commands = [name] }, part) => {
      const [before, after] = [tip.measurement.readings[part], attempt.measurement.readings[part]];
      return before && after ? { metric: name, commands, before: widened(before), after: widened(after) } : [];
    }),
    batch,
    checks: [
      ...settings.checks,
      ...(bench.meter ? bench.holds : settings.hold).flatMap(({ commands = [] }) => commands),
    ],
    isFree: matcher(settings.allowEdit, repository),
    ...(bench.meter ? probesOf(bench, subject) : { ...NO_PROBES, unwritten: bench.site.unwritten }),
  };
}
