import { messageOf, RalphError } from '../base/errors.js';
import type { RunContext } from '../context/run-context.js';
import type { Imports } from '../goal/areas.js';
import type { Group } from '../goal/batch.js';
import { isOrdered, type Measured, type MeasuredCommit } from '../goal/measurement.js';
import type { Finding, Formatter, Metric, ValidReading } from '../goal/metric.js';
import { type Inspection, type Policy, runtimeFor } from '../goal/policy.js';
import type { TipReview } from '../journal/reviews.js';
import type { Context } from '../process/command.js';
import type { Clone } from '../workspace/clone.js';
import type { Revision } from '../workspace/commits.js';
import { assess, type Case } from './assess.js';
import { type Audit, audit } from './audit.js';
import { type Baseline, type BaselineOptions, readBaseline } from './baseline.js';
import { type Bench, benchOf } from './bench.js';
import { runChecks } from './checks.js';
import { withChores } from './chores.js';
import { unreadableHolds } from './holds.js';
import { keptPruned } from './prune.js';
import { verdictAfterMerge } from './rebase.js';
import { type Known, review } from './review.js';
import { salvage } from './salvage.js';
import type { Stage } from './stages.js';
import { type Candidate, lands, type Verdict } from './verdict.js';

export { type Audit, auditInFolder, type GoalState } from './audit.js';
export { chooseGuards } from './bench.js';
export { droppedChanges, repeatsOfDrops } from './dropped.js';
export { requireGuardsRan } from './inspect.js';
export { matcher, protection } from './protection.js';
export { measurementOf, readMetric } from './read.js';
export { type Accepted, type Candidate, lands, reject, type Verdict } from './verdict.js';

/** Decides what becomes of attempts, one at a time. It moves no ref. */
export class Judge {
  /** The baseline. */
  readonly start: MeasuredCommit;
  /** Unignored files that the metric or the checks write. They are nobody's work. */
  readonly generatedFiles: readonly string[];
  /** Unset under `--tidy`. */
  readonly formatter: Formatter | undefined;
  /** What attempts are held to. The baseline settles the default of `runtime`. */
  readonly policy: Policy;
  readonly #bench: Bench;
  #imports: Imports | undefined;
  #causes: { tree: string; groups: Group[] } | undefined;
  /** The last attempt that was fit to land, by the two trees that were compared. */
  #accepted: { from: MeasuredCommit; to: string; inspection: Inspection } | undefined;

  /** Takes the baseline at `revision`, and refuses one that could not be trusted. */
  static async open(context: RunContext, revision: Revision, options: BaselineOptions = {}): Promise<Judge> {
    const bench = benchOf(context);
    return new Judge(bench, await readBaseline(bench, revision, options));
  }

  private constructor(bench: Bench, { start, generatedFiles, formatter }: Baseline) {
    const { settings } = bench.context;
    this.#bench = bench;
    this.start = start;
    this.generatedFiles = generatedFiles;
    this.formatter = formatter;
    const runtime = settings.runtime ?? runtimeFor(start.measurement, settings);
    this.policy = { assertions: settings.assertions, runtime, escapes: settings.allowEscapes };
  }

  /** The tests that were set aside at the baseline. */
  get flaky(): Finding[] {
    return this.#bench.meter.flaky;
  }

  /** Merges an attempt onto the tip and keeps what it can of it. */
  async verdict(tip: MeasuredCommit, candidate: Candidate): Promise<Verdict> {
    const { base = tip } = candidate;
    const decide = (merged: Candidate): Promise<Verdict> => this.#decide(this.#caseOf(tip, merged));
    return base.tree === tip.tree
      ? decide(candidate)
      : verdictAfterMerge(this.#bench, { base, tip }, candidate, decide);
  }

  /** Keeps all of an attempt on the baseline, or none of it. */
  async verdictOnWhole(candidate: Candidate): Promise<Verdict> {
    return (await assess(this.#bench, this.#caseOf(this.start, candidate))).verdict;
  }

  /** Everything that can be said of `head` against the baseline. A witness objects only where the user asked for that. */
  audit(head: Revision, through: Stage = 'evidence', runtime = this.#bench.context.settings.runtime): Promise<Audit> {
    const policy = { ...this.policy, runtime: runtime ?? 'report' };
    return audit(this.#bench, { tip: this.start, head, policy, through });
  }

  /**
   * What a person should know of `tip` against `base`. Where one attempt is the whole difference, its verdict already
   * is the review. `guarded` is what the guards made of the same two trees, if they have seen them.
   * Undefined if it would lack what a guard of the user's has told of single attempts.
   */
  async review(base: Revision, tip: MeasuredCommit, guarded?: Inspection): Promise<TipReview | undefined> {
    const accepted = this.#accepted?.from.tree === base.tree && this.#accepted.to === tip.tree && this.#accepted;
    const known: Known | undefined = accepted
      ? { through: 'evidence', inspection: accepted.inspection }
      : guarded && { through: 'guards', inspection: guarded };
    if (!known && this.#bench.informants.size > 0) return undefined;
    if (!known) this.#bench.context.logger.status('Reviewing the branch as a whole');
    const measurement =
      [this.start, tip, this.#accepted?.from].find((each) => each?.tree === base.tree)?.measurement ??
      (await this.measure(base));
    if (measurement.kind === 'invalid')
      throw new RalphError('invalid-baseline', `The metric cannot be read at its base. ${measurement.reason}`);
    return review(this.#bench, { base: { ...base, measurement }, tip, known });
  }

  measure(revision: Revision): Promise<Measured> {
    return this.#bench.meter.measure(revision);
  }

  /** Says which check fails at a revision, with its output, if one does. */
  async failingCheck(revision: Revision): Promise<string | undefined> {
    return (await runChecks(this.#bench, revision, revision)).failure;
  }

  /** Says which hold cannot be read even at the tip, if there is one. Such a hold has held nothing. */
  async idleHold(tip: Revision): Promise<string | undefined> {
    return (await unreadableHolds(this.#bench.holds, tip))[0];
  }

  /** The declarations that several findings come from. */
  async causes(point: MeasuredCommit): Promise<Group[]> {
    if (this.#causes?.tree === point.tree) return this.#causes.groups;
    const groups = await this.#askTypeMetrics(point, 'causes', async (metric, context, part) => {
      const items = point.measurement.items.filter((item) => item.part === part);
      const causes = (await metric.causes?.(context)) ?? [];
      return causes.map(({ findings, ...cause }) => ({ cause, items: findings.flatMap((at) => items[at] ?? []) }));
    });
    this.#causes = { tree: point.tree, groups };
    return groups;
  }

  /** Imports hardly change in a run, so they are read once. */
  async imports(point: MeasuredCommit): Promise<Imports> {
    this.#imports ??= new Map(
      await this.#askTypeMetrics(point, 'imports', async (metric, context) => [
        ...((await metric.imports?.(context)) ?? []),
      ]),
    );
    return this.#imports;
  }

  /** The three-way merge's tree, or undefined for a conflict. */
  merge(base: string, ours: Revision, theirs: string): Promise<string | undefined> {
    return this.lendClone().merge(base, ours, theirs);
  }

  /** Runs commands in the judge's folder, which then holds the baseline. */
  async toolsAtStart(): Promise<Context> {
    await this.#bench.site.checkOut(this.start);
    return this.#bench.site.tools();
  }

  /** Only Ralph's own code may work there, such as `codefix`, and only while nothing is judged. */
  lendClone(): Clone {
    return this.#bench.site.lend();
  }

  /** The answers only improve batches, so a metric that fails to give one does not fail the run. */
  async #askTypeMetrics<T>(
    point: MeasuredCommit,
    question: 'causes' | 'imports',
    ask: (metric: Metric, context: Context & { reading: ValidReading }, part: number) => Promise<T[]>,
  ): Promise<T[]> {
    const { context, site } = this.#bench;
    const answers: T[][] = [];
    for (const [part, metric] of context.settings.metric.entries()) {
      const reading = point.measurement.readings[part];
      if (!metric[question] || reading?.subject !== 'types') continue;
      await site.checkOut(point);
      try {
        answers.push(await ask(metric, { ...site.tools(), reading }, part));
      } catch (error) {
        context.logger.log({ [question]: metric.name, error: messageOf(error) });
      }
    }
    return answers.flat();
  }

  #caseOf(tip: MeasuredCommit, candidate: Candidate): Case {
    return { ...candidate, tip, policy: { ...this.policy, escapes: candidate.escapes ?? this.policy.escapes } };
  }

  async #decide(offered: Case): Promise<Verdict> {
    const given = { ...offered, revision: await withChores(this.#bench, offered.tip, offered.revision) };
    const verdict = (await keptPruned(this.#bench, given)) ?? (await this.#salvaging(given));
    const rest =
      verdict.outcome === 'salvaged' && (await keptPruned(this.#bench, { ...given, revision: verdict.attempt }));
    if (lands(verdict)) {
      const { attempt, inspection } = rest || verdict;
      this.#accepted = { from: given.tip, to: attempt.tree, inspection };
    }
    if (!rest) return verdict;
    const inspection = { ...rest.inspection, objections: verdict.inspection.objections };
    return { ...rest, outcome: 'salvaged', detail: verdict.detail, inspection };
  }

  async #salvaging(given: Case): Promise<Verdict> {
    const { verdict, changes } = await assess(this.#bench, given);
    // A task is never salvaged: its box could stay ticked while a part of the work is dropped.
    const maySalvage = verdict.outcome === 'rejected' && 'attempt' in verdict && !isOrdered(given.tip.measurement);
    return (maySalvage && (await salvage(this.#bench, given, verdict, changes))) || verdict;
  }
}
