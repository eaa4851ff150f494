// What the other two packages use, and users do not get.
export type { MetricSummary, PrepareContext } from './agents/agent.js';
export { CLI_NAMES } from './agents/cli/names.js';
export { canRun, installedClis } from './agents/installed.js';
export { parseAgent } from './agents/parse.js';
export { fastForward, type Origin } from './checkout/fast-forward.js';
export { chooseConfinement, describeConfinement, requireConfinement } from './context/confinement.js';
export type { RunOptions } from './context/options.js';
export { checkoutContext } from './context/run-context.js';
export { resolveSettings } from './context/settings.js';
export { groupBy } from './goal/batch.js';
export { EVIDENCE_KINDS, isTrialResult, rankEvidence } from './goal/evidence.js';
export { isInDependency } from './goal/focus.js';
export { UNMEASURED } from './goal/guard.js';
export {
  bareFinding,
  describeFinding,
  gist,
  type LineReader,
  literalContent,
  type TrackedFinding,
  unmatched,
} from './goal/identity.js';
export type { Measurement } from './goal/measurement.js';
export type { Cause, Chore, Formatter, Groundwork, InputEdit, InputVersions } from './goal/metric.js';
export { describeObjections } from './goal/policy.js';
export { DROPPED } from './goal/tries.js';
export { withoutCommands } from './history/defuse.js';
export { type LogEntry, readLog } from './history/log.js';
export { GROUNDWORK_TRAILER, type Judged, kindOf, METRIC_TRAILER, readMessage } from './history/message.js';
export { requireNothingPrivate, requirePublicMemory } from './history/private.js';
export { deletedRef } from './history/squash.js';
export { endedRef } from './history/undoings.js';
export { liveRuns } from './journal/lock.js';
export { keptReview, type TipReview } from './journal/reviews.js';
export { findRun, iterationFolder, listRuns, type RunRecord, readRun, runFolder } from './journal/runs.js';
export { eventSchema } from './journal/schema.js';
export { type BranchState, parseState, readState, writeState } from './journal/state.js';
export { FORMAT_VERSION, formatStored, parseIfWhole, requireKnownVersion } from './journal/stored.js';
export { type Audit, type GoalState, measurementOf, readMetric } from './judge/judge.js';
export { clean } from './loop/clean.js';
export { isParkedBy } from './loop/drops.js';
export { isDropped } from './loop/parking.js';
export { consult } from './operations/attended/consult.js';
export { finishStep, parkStep } from './operations/attended/done.js';
export { clearMark, readMark, requireMark, track } from './operations/attended/mark.js';
export { beginStep } from './operations/attended/next.js';
export { readSteps, type Steps } from './operations/attended/steps.js';
export { auditCheckout } from './operations/audit.js';
export { advise } from './operations/audit-advice.js';
export { auditTrees } from './operations/audit-trees.js';
export { dropFromBranch } from './operations/drop.js';
export {
  clearGoal,
  type GoalVerdict,
  type HeldGoal,
  judgeGoal,
  readGoal,
  resumeGoal,
  setGoal,
} from './operations/hook/goal.js';
export { beginTurn, endTurn, forgetTurn, readTurn, type TurnVerdict, withSession } from './operations/hook/turn.js';
export { mergeFor } from './operations/merge/merge.js';
export { mergeTarget, previewMerge } from './operations/merge/offers.js';
export { dryRun, previewPrompt } from './operations/preview.js';
export { reviewAgain } from './operations/review.js';
export { describeOwners, type Ownership, type Part, type Split, splitBranch } from './operations/split/split.js';
export { type TrialClone, withTrialClone } from './operations/trial.js';
export type { CloneRequest } from './operations/with-clones.js';
export { describeEnding, outputOf, succeeded } from './process/command.js';
export { findProgram, gitEnvironment } from './process/environment.js';
export { programNotFound } from './process/not-found.js';
export { tryBubblewrap } from './process/sandbox.js';
export { REDACTED, redactData, redactor, redactShapes, rememberKeys } from './process/secrets.js';
export { spawnCommand } from './process/spawn.js';
export { fenced } from './prompt/findings.js';
export { mergeMemory } from './prompt/memory.js';
export { writeReviewPrompt } from './prompt/review.js';
export { lineReader } from './prompt/sources.js';
export { latestTake, moveBranch, partPrefix, successorName, takeOf } from './workspace/branch.js';
export { Committer } from './workspace/commits.js';
export { branchKey, clonesFolder } from './workspace/home.js';
export { portsOf } from './workspace/renames.js';
export {
  currentBranch,
  headCommit,
  isAncestor,
  openRepository,
  type Repository,
  resolveCommit,
} from './workspace/repository.js';
export { withoutFilters, withScratch } from './workspace/scratch.js';
export { snapshotCheckout } from './workspace/trees.js';
