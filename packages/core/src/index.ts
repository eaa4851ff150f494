export type { Agent, AgentContext, AgentFailure, AgentResult, Usage } from './agents/agent.js';
export { type CliAgentOptions, cliAgent } from './agents/cli/cli-agent.js';
export type { CliName } from './agents/cli/names.js';
export { shellAgent } from './agents/shell.js';
export { converge } from './converge.js';
export { RalphError, type RalphErrorCode } from './errors.js';
export type {
  Assertion,
  Change,
  Comparison,
  Escape,
  Guard,
  GuardContext,
  GuardReport,
  Objection,
  Runtime,
} from './goal/guard.js';
export type { Finding, InvalidReading, Metric, MetricContext, Reading, ValidReading } from './goal/metric.js';
export type * from './journal/events.js';
export type { ConvergeOptions, Goal } from './options.js';
export type { Command, CommandOptions, CommandResult, Context } from './process/command.js';
