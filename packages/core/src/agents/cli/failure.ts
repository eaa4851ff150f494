import { excerpt, indent } from '../../base/text.js';
import { type CommandResult, describeEnding, outputOf } from '../../process/command.js';
import { redactor } from '../../process/secrets.js';
import type { AgentFailure } from '../agent.js';
import type { Adapter, Fault } from './adapter.js';
import { classify } from './classify.js';
import type { Tally } from './tally.js';

/** One CLI with one model, and what its earlier calls in this run have shown. */
export interface Cli {
  program: string;
  /** With the model, if one was named. */
  name: string;
  adapter: Adapter;
  /** Known once a versioned CLI has been asked. */
  major?: number;
  hasStarted: boolean;
  hasEdited: boolean;
}

/** The events decide. How the process ended matters only where they stop short. */
export function failureOf(cli: Cli, tally: Tally, result: CommandResult): AgentFailure | undefined {
  const status = cli.adapter.statusOf?.(result.exitCode ?? 0);
  if (tally.fault) {
    const fault = { ...tally.fault, status: status ?? tally.fault.status };
    return explain(cli, fault) ?? failed(`${cli.name} failed.`, fault.message || result.stderr);
  }
  if (tally.permission === 'refused') {
    const remedy = `Remove the rule that forbids them from the settings of ${cli.program}, or from its extra arguments.`;
    const message = `${cli.name} was not allowed to use its tools, so it could change nothing. ${remedy}`;
    return { kind: cli.hasEdited ? 'failed' : 'fatal', message };
  }
  if (tally.finished) return undefined;
  if (result.ending === 'missing') return { kind: 'fatal', message: notInstalled(cli) };
  const ending = `${cli.name} ${describeEnding(result)} before it gave a result.`;
  if (tally.started || result.ending !== 'exit' || result.exitCode === 0) return failed(ending, result.stderr);

  // No model has spoken, so all that was printed is the CLI's own complaint.
  const complaint = result.stderr.trim() || outputOf(result);
  const remedy = `Check its extra arguments, and update it with \`npm install -g ${cli.adapter.package}\`.`;
  return (
    explain(cli, { message: complaint, status }) ??
    (cli.hasStarted ? failed(ending, complaint) : { kind: 'fatal', message: `${quote(ending, complaint)}\n${remedy}` })
  );
}

export function notInstalled({ program, adapter }: Cli): string {
  return `${program} is not installed, or not on the PATH. Install it with \`npm install -g ${adapter.package}\`, or name another agent.`;
}

function explain({ name, program, adapter }: Cli, fault: Fault): AgentFailure | undefined {
  const diagnosis = classify(fault);
  const say = (what: string): string => quote(`${name} ${what}.`, fault.message ?? '');
  const fatal = (what: string, remedy: string): AgentFailure => ({ kind: 'fatal', message: `${say(what)}\n${remedy}` });
  switch (diagnosis.kind) {
    case 'login':
      return fatal('is not logged in, or its key was refused', `To log in, ${adapter.login}.`);
    case 'credit':
      return fatal('has no credit left', 'Add credit to the account, or name another agent.');
    case 'model':
      return fatal('cannot use that model', `Name one that your account has, as \`--agent ${program}:MODEL\`.`);
    case 'usage-limit':
      return { ...diagnosis, message: say('has reached its usage limit') };
    case 'overflow':
      return { kind: 'overflow', message: say('ran out of room in its context window') };
    case 'transient':
      return { kind: 'transient', message: say('got no answer from its provider') };
    case 'unknown':
      return undefined;
  }
}

function failed(sentence: string, said: string): AgentFailure {
  return { kind: 'failed', message: quote(sentence, said) };
}

/** Providers repeat a refused key in their error. */
function quote(sentence: string, said: string): string {
  const words = excerpt(redactor()(said), 600);
  return words ? `${sentence}\n${indent(words)}` : sentence;
}
