// What the other two packages use, and users do not get.
export type { MetricSummary, PrepareContext } from './agents/agent.js';
export { CLI_NAMES } from './agents/cli/names.js';
export { installedClis } from './agents/installed.js';
export { parseAgent } from './agents/parse.js';
export * from './errors.js';
export * from './files.js';
export type { Cause } from './goal/metric.js';
export * from './limits.js';
export { describeEnding, outputOf, succeeded } from './process/command.js';
export { findProgram } from './process/environment.js';
export * from './text.js';
