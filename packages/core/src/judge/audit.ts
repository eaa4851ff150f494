import { excerpt, indent } from '../base/text.js';
import { readChangeSet } from '../change/change-set.js';
import { ifFixed, type Measured, type MeasuredCommit, type Measurement } from '../goal/measurement.js';
import type { Metric } from '../goal/metric.js';
import type { Inspection, Policy } from '../goal/policy.js';
import { describeOthers } from '../goal/progress.js';
import type { CheckResult } from '../journal/events.js';
import type { Revision } from '../workspace/commits.js';
import { InstallError } from '../workspace/installer.js';
import { addedPackages } from './added-packages.js';
import { type Bench, chooseGuards, type Surroundings } from './bench.js';
import { runChecks } from './checks.js';
import { Folder } from './folder.js';
import { unreadableHolds } from './holds.js';
import type { Subject } from './inspect.js';
import { freedEdits } from './review.js';
import { type Examined, examine, type Stage, unexamined } from './stages.js';

/** All that the judge makes of the difference between two commits. */
export interface Audit {
  base: string;
  head: string;
  before: number;
  /** Null if the metric cannot be read at `head`. */
  after: number | null;
  /** Besides the guards' objections it has one for a failing check, and for each metric that rose or cannot be read. */
  inspection: Inspection;
  checks: CheckResult[];
  dependencies: string[];
}

type Objections = Inspection['objections'];

const NO_READINGS: Measurement = { kind: 'valid', value: 0, readings: [], items: [] };

/** Every stage runs, whatever the others find. */
export async function audit(
  bench: Bench,
  { tip, head, policy, through }: { tip: MeasuredCommit; head: Revision; policy: Policy; through: Stage },
): Promise<Audit> {
  const { context, site, meter, holds } = bench;
  const { repository, settings, logger } = context;
  // A part of the stages is only a probe, of which there may be many.
  if (through === 'evidence') site.requireFresh(head);
  let measured = through === 'evidence' ? (await meter.read(head)).measured : await meter.measure(head);
  // A test that fails by chance must not fail the audit. A reading that cannot vary is not taken again.
  if (rises(settings.metric, tip.measurement, measured).length > 0) measured = await meter.measure(head);
  if (measured.kind === 'valid') measured = await meter.requireFlakyToPass(head, measured);
  const changes = await readChangeSet(repository, tip.tree, head.tree);

  let found: Examined;
  // Guards compare two readings, so without one at `head` they can say nothing.
  if (measured.kind === 'valid' && changes.length > 0) {
    const subject = { tip, attempt: { ...head, measurement: measured }, changes, policy, drops: [] };
    const onStage = (stage: string): void => logger.status(`Judging: ${stage}`);
    found = await examine(
      bench,
      { ...subject, batch: tip.measurement.items },
      { through, onFailure: 'go on', onStage },
    );
  } else {
    found = { ...unexamined({ changes, policy }), ...(await runChecks(bench, head, tip).catch(ignoreFailedInstall)) };
  }
  const failures = found.failure ? [found.failure] : await unreadableHolds(holds, head);
  const objections = [
    ...rises(settings.metric, tip.measurement, measured),
    ...failures.map((reason) => ({ guard: 'check', file: '', reason })),
    ...found.inspection.objections,
  ];
  return {
    base: tip.commit,
    head: head.commit,
    before: tip.measurement.value,
    after: measured.kind === 'valid' ? measured.value : null,
    inspection: {
      ...found.inspection,
      objections,
      evidence: [...found.inspection.evidence, ...freedEdits(bench, changes)],
    },
    checks: found.checks,
    dependencies: addedPackages(changes),
  };
}

/** Two revisions, to be judged in a working folder. Neither need be what the folder holds. */
export interface Edits {
  base: Revision;
  head: Revision;
  /** The tree of the folder's files as they are. */
  onDisk: string;
  /** Without it, the edits are held only to what suits any work. */
  goal?: GoalState | undefined;
}

/** What the caller has measured for the metrics of the settings, and the rules that follow from it. */
export interface GoalState extends Pick<Subject, 'batch' | 'drops' | 'policy'> {
  /** At `base`. */
  before: Measurement;
  /** At `head`. Without it, the edits are taken to fix the batch, and all findings in the files that they change. */
  after?: Measurement;
}

/** The same stages with no clone: nothing is installed, measured or checked. */
export async function auditInFolder(context: Surroundings, { base, head, onDisk, goal }: Edits): Promise<Audit> {
  const { repository, settings } = context;
  const guards = chooseGuards(settings);
  const [changes, unwritten] = await Promise.all([
    readChangeSet(repository, base.tree, head.tree),
    readChangeSet(repository, onDisk, head.tree),
  ]);
  const { assertions, runtime = 'report', allowEscapes: escapes } = settings;
  const { before = NO_READINGS, batch = [], drops = [], policy = { assertions, runtime, escapes } } = goal ?? {};
  const edited = new Set(changes.map(({ oldPath }) => oldPath));
  const tip = { ...base, measurement: before };
  const attempt = {
    ...head,
    measurement: goal?.after ?? ifFixed(before, [...batch, ...before.items.filter(({ file }) => edited.has(file))]),
  };
  const subject = { tip, attempt, changes, batch, drops, policy };
  const bench = { context, site: new Folder(context, unwritten), guards };
  const { inspection } =
    changes.length > 0
      ? await examine(bench, subject, { through: 'evidence', onFailure: 'go on' })
      : unexamined(subject);
  return {
    base: base.commit,
    head: head.commit,
    before: before.value,
    after: goal?.after?.value ?? null,
    inspection: { ...inspection, evidence: [...inspection.evidence, ...freedEdits(bench, changes)] },
    checks: [],
    dependencies: addedPackages(changes),
  };
}

/** The reading is invalid after a failed install, and says why. */
function ignoreFailedInstall(error: unknown): undefined {
  if (!(error instanceof InstallError)) throw error;
}

function rises(metrics: readonly Metric[], before: Measurement, after: Measured): Objections {
  const object = (reason: string): Objections => [{ guard: 'metric', file: '', reason }];
  if (after.kind === 'invalid') {
    const output = after.output ? `\n${indent(excerpt(after.output, 3000))}` : '';
    return object(`The metric cannot be read at HEAD, so no guard ran. ${after.reason}${output}`);
  }
  const others = describeOthers(before, after);
  if (others) return object(others);
  return after.readings.flatMap(({ value }, part) => {
    const earlier = before.readings[part]?.value ?? value;
    return value > earlier ? object(`\`${metrics[part]?.name}\` rose from ${earlier} to ${value}.`) : [];
  });
}
