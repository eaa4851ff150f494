import { RalphError } from '../base/errors.js';
import { excerpt, indent, plural, some } from '../base/text.js';
import type { RunContext } from '../context/run-context.js';
import type { Measured, Measurement } from '../goal/measurement.js';
import { applyPolicy, type Inspection, withEvidence } from '../goal/policy.js';
import { readBaseline } from '../judge/baseline.js';
import { addedDependencies, readChanges } from '../judge/changes.js';
import { gatherEvidence } from '../judge/evidence.js';
import { chooseGuards, inspect } from '../judge/inspect.js';
import { type Checked, type MeasuredCommit, Meter } from '../judge/meter.js';
import { matcher } from '../judge/protection.js';
import type { Revision } from '../workspace/commits.js';
import { InstallError } from '../workspace/installer.js';
import { headCommit, type Repository, resolveCommit, treeOf } from '../workspace/repository.js';
import { diffTrees } from '../workspace/trees.js';
import { type CloneRequest, withClones } from './with-clones.js';

/** What the judge makes of a whole branch. */
export interface Audit {
  /** The merge base. */
  base: string;
  head: string;
  before: number;
  /** Null if the metric cannot be read at `head`. */
  after: number | null;
  /** Besides the guards', one for a failing check and for each metric that rose or cannot be read. */
  inspection: Inspection;
  checks: Checked['checks'];
  dependencies: string[];
}

const FETCH_ALL = 'Run `git fetch --unshallow`; under GitHub Actions, give actions/checkout `fetch-depth: 0`.';

/** Judges HEAD against its merge base with `baseName` as one attempt. Every step runs, whatever the others find. */
export function auditBranch(request: CloneRequest, baseName: string): Promise<Audit> {
  const nameClones = (): string => 'ralph/audit';
  return withClones(request, nameClones, async (context) => {
    const { repository, settings, logger } = context;
    chooseGuards(settings);
    const head = await headCommit(repository);
    const base = await mergeBase(repository, baseName, head);
    if (base === head) logger.warn(`HEAD has no commit that ${baseName} lacks, so there is nothing to judge.`);
    await warnOfUncommitted(context);
    const revisionOf = async (commit: string): Promise<Revision> => ({
      commit,
      tree: await treeOf(repository, commit),
    });
    const [meter, start] = [new Meter(context), await revisionOf(base)];
    context.ownTree = start.tree;
    // The checks may fail at the base, and the metric is never run in the user's checkout.
    const { point } = await readBaseline(context, meter, start, { compare: false, checks: false });
    context.hooks.status?.('Measuring HEAD');
    return judgeWhole(context, meter, point, await revisionOf(head));
  });
}

export async function judgeWhole(
  context: RunContext,
  meter: Meter,
  tip: MeasuredCommit,
  head: Revision,
  depth?: 'no-evidence',
): Promise<Audit> {
  const { repository, settings, hooks } = context;
  let measured = await meter.measure(head);
  // A test that fails by chance must not fail the audit. A reading that cannot vary is not taken again.
  if (metricObjections(context, tip.measurement, measured).length > 0) measured = await meter.measure(head);
  const changes = await readChanges(repository, await diffTrees(repository.git, tip.tree, head.tree));

  const escapes = settings.allowEscapes;
  // Guards compare two readings, so without one at HEAD they can say nothing.
  let inspection = applyPolicy(
    new Map(),
    [...changes.keys()].map(({ path }) => path),
    { ...settings, escapes },
  );
  if (measured.kind === 'valid' && changes.size > 0) {
    const subject = {
      tip,
      attempt: { ...head, measurement: measured },
      changes,
      batch: tip.measurement.items,
      escapes,
      isFree: matcher(settings.allowEdit, context.repository),
    };
    hooks.status?.('Running the guards');
    const guarded = await inspect(context, meter, subject);
    if (!depth) hooks.status?.('Gathering evidence');
    inspection = depth
      ? guarded
      : withEvidence(guarded, await gatherEvidence(context, meter, subject, guarded), settings);
  }
  if (settings.checks.length > 0) hooks.status?.('Running the checks');
  const { checks, failure } = await meter.check(head, tip).catch((error: unknown): Checked => {
    // The reading is then invalid, and says why.
    if (error instanceof InstallError) return { checks: [], failure: undefined };
    throw error;
  });
  const objections = [
    ...metricObjections(context, tip.measurement, measured),
    ...(failure ? [{ guard: 'check', file: '', reason: failure }] : []),
    ...inspection.objections,
  ];
  return {
    ...{ base: tip.commit, head: head.commit, before: tip.measurement.value, checks },
    after: measured.kind === 'valid' ? measured.value : null,
    inspection: { ...inspection, objections },
    dependencies: addedDependencies([...changes.keys()]),
  };
}

function metricObjections({ settings }: RunContext, before: Measurement, after: Measured): Inspection['objections'] {
  const object = (reason: string): Inspection['objections'] => [{ guard: 'metric', file: '', reason }];
  if (after.kind === 'invalid') {
    const output = after.output ? `\n${indent(excerpt(after.output, 3000))}` : '';
    return object(`The metric cannot be read at HEAD, so no guard ran. ${after.reason}${output}`);
  }
  return after.readings.flatMap(({ value }, part) => {
    const earlier = before.readings[part]?.value ?? value;
    return value > earlier ? object(`\`${settings.metric[part]?.name}\` rose from ${earlier} to ${value}.`) : [];
  });
}

/** CI checks out one branch, and has the others only as the remote's. */
async function mergeBase(repository: Repository, name: string, head: string): Promise<string> {
  const { git } = repository;
  const tip =
    (await resolveCommit(repository, name)) ?? (await resolveCommit(repository, `refs/remotes/origin/${name}`));
  const base = tip && (await git.maybe(['merge-base', tip, head]));
  if (base) return base;
  const isShallow = (await git.text(['rev-parse', '--is-shallow-repository'])) === 'true';
  const problem = !tip
    ? `There is no branch or commit ${name} here. ${isShallow ? `This clone is shallow, so fetch that branch and its history. ${FETCH_ALL}` : 'Check the name, or fetch it first.'}`
    : isShallow
      ? `This clone is shallow, and lacks the commit at which HEAD left ${name}. ${FETCH_ALL}`
      : `HEAD and ${name} have no common history. Name the branch that this one was started from.`;
  throw new RalphError('invalid-option', problem);
}

async function warnOfUncommitted({ repository, logger }: RunContext): Promise<void> {
  const entries = await repository.git.list([
    'status',
    '--porcelain',
    '-z',
    '--no-renames',
    '--untracked-files=normal',
  ]);
  const paths = entries.map((entry) => entry.slice(3));
  if (paths.length === 0) return;
  logger.warn(
    `Only commits are audited, not your uncommitted changes to ${plural(paths.length, 'path')}: ${some(paths, 3).join(', ')}`,
  );
}
