export type { Agent, AgentContext, AgentFailure, AgentResult } from './agents/agent.js';
export { type CliAgentOptions, cliAgent } from './agents/cli/cli-agent.js';
export type { CliName } from './agents/cli/names.js';
export { shellAgent } from './agents/shell.js';
export { type AuditOptions, type AuditResult, audit } from './audit.js';
export { RalphError, type RalphErrorCode } from './base/errors.js';
export type { ConvergeOptions, Goal } from './context/options.js';
export { converge } from './converge.js';
export type { Evidence, EvidenceKind, Witness } from './goal/evidence.js';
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
export type { Usage } from './goal/usage.js';
export type * from './journal/events.js';
export type { Command, CommandOptions, CommandResult, Context } from './process/command.js';
