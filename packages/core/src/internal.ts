// What the other two packages use, and users do not get.
export type { MetricSummary, PrepareContext } from './agents/agent.js';
export { CLI_NAMES } from './agents/cli/names.js';
export { installedClis } from './agents/installed.js';
export { parseAgent } from './agents/parse.js';
export { consult } from './attended/consult.js';
export { finishStep, parkStep } from './attended/done.js';
export { clearMark, readMark, requireMark, track } from './attended/mark.js';
export { beginStep } from './attended/next.js';
export { convergeFor } from './converge.js';
export * from './errors.js';
export * from './files.js';
export { bareFinding, describeFinding, gist, type Item, unmatched } from './goal/identity.js';
export type { Cause } from './goal/metric.js';
export type { Host } from './host.js';
export { liveRuns } from './journal/lock.js';
export { findRun, iterationFolder, listRuns, type RunRecord, readRun, runFolder } from './journal/runs.js';
export { eventSchema } from './journal/schema.js';
export { type BranchState, parseState, readState, writeState } from './journal/state.js';
export { FORMAT_VERSION, formatStored, parseStored, requireKnownVersion } from './journal/stored.js';
export { measurementOf, readMetric } from './judge/read.js';
export * from './limits.js';
export { clean } from './loop/clean.js';
export { mergeFor } from './merge.js';
export { previewPrompt, rehearse } from './preview.js';
export { describeEnding, outputOf, succeeded } from './process/command.js';
export { findProgram, gitEnvironment } from './process/environment.js';
export { requireSandbox } from './process/sandbox.js';
export { redactor } from './process/secrets.js';
export { spawnCommand } from './process/spawn.js';
export { fenced } from './prompt/findings.js';
export { mergeMemory } from './prompt/memory.js';
export { writeReviewPrompt } from './prompt/review.js';
export { resolveSettings } from './settings.js';
export { checkoutContext } from './site.js';
export * from './text.js';
export type { Visit } from './visit.js';
export { latestTake, moveBranch, successorName, takeOf } from './workspace/branch.js';
export { Committer } from './workspace/commits.js';
export { fastForward } from './workspace/fast-forward.js';
export { branchKey, clonesFolder } from './workspace/home.js';
export {
  currentBranch,
  headCommit,
  isAncestor,
  openRepository,
  type Repository,
  resolveCommit,
} from './workspace/repository.js';
export { snapshotCheckout } from './workspace/trees.js';
