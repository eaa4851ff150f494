import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import * as z from 'zod';
import { isInside, readText, remove, writeWhole } from '../../base/files.js';
import { LIMITS } from '../../base/limits.js';
import { oneLine, parseJson } from '../../base/text.js';
import { Lines } from '../../process/output.js';
import { redactor } from '../../process/secrets.js';
import type { AgentContext, AgentResult } from '../agent.js';
import { describeTool } from './activity.js';
import type { Adapter, Signal } from './adapter.js';
import { classify } from './classify.js';
import { type Cli, failureOf } from './failure.js';
import { keysFor } from './keys.js';
import { lendState, watchMemory } from './state.js';
import { Tally } from './tally.js';

/** Time to write its files and run its exit hooks. */
const LINGER_MS = 5000;
/** One refusal can be a login that is being renewed. Left alone, Claude Code retries a wrong key for three minutes. */
const HOPELESS_RETRIES = 3;
const LONGEST_ACTIVITY = 4000;

const typed = z.object({ type: z.string() });

/** Calls the CLI once, and ends it as soon as nothing more can come of it. */
export async function callCli(cli: Cli, args: readonly string[], context: AgentContext): Promise<AgentResult> {
  const { adapter } = cli;
  const { cwd, scratch, access } = context;
  const inputFile = join(scratch, 'cli-prompt.md');
  const usageFile = join(scratch, 'cli-usage.json');
  writeWhole(inputFile, withoutMentions(adapter, context.prompt));
  remove(usageFile);

  const tally = new Tally();
  const stop = new AbortController();
  const report = reporter(context);
  let linger: NodeJS.Timeout | undefined;
  const hear = (signals: readonly Signal[]): void => {
    for (const signal of signals) {
      tally.add(signal);
      report(signal, tally);
    }
    if (isHopeless(tally)) stop.abort();
    if (tally.finished) linger ??= setTimeout(() => stop.abort(), LINGER_MS);
    else {
      clearTimeout(linger);
      linger = undefined;
    }
  };
  const errors = new Lines((line) => hear(adapter.errorLine?.(line) ?? []));
  const folders = [context.root, dirname(context.memoryFile)].filter((folder) => !isInside(cwd, folder));

  const forget = watchMemory(adapter, cwd);
  const ownSandbox = access.sandbox === 'own';
  const flags = adapter.headless({ cwd, folders, usageFile, ownSandbox, major: cli.major });
  const keys = keysFor(adapter, args, context.root, access);
  const state =
    access.sandbox === 'bubblewrap' ? lendState(adapter.state(homedir(), cli.major), access.stateFolder) : undefined;
  const running = context.run([cli.program, ...flags, ...args], {
    inputFile,
    env: { ...keys.env, ...adapter.env, ...(ownSandbox && adapter.ownSandboxEnv) },
    signal: stop.signal,
    stopSignal: adapter.stopSignal,
    writable: [scratch],
    revealed: keys.revealed,
    mounts: state?.mounts,
    onLine: (line) => hear(signalsOf(adapter, line)),
    onChunk: (chunk, stream) => adapter.errorLine && stream === 'stderr' && errors.add(chunk),
  });
  const result = await running.finally(() => state?.close());
  clearTimeout(linger);
  forget();

  const failure = failureOf(cli, tally, result);
  cli.hasStarted ||= tally.started;
  cli.hasEdited ||= tally.permission === 'granted';
  const totals = adapter.usageFile?.(parseJson(readText(usageFile, LIMITS.lineBytes) ?? ''));
  for (const signal of totals ?? []) tally.add(signal);
  return { message: tally.message, usage: tally.usage, ...(failure && { failure }) };
}

/** A finding that quotes `@.env` must not paste that file into the prompt. */
export function withoutMentions({ mention }: Adapter, prompt: string): string {
  return mention ? prompt.replace(mention, '\\@') : prompt;
}

export function signalsOf({ events }: Adapter, line: string): Signal[] {
  const event = line.startsWith('{') ? parseJson(line) : undefined;
  const type = event === undefined ? undefined : typed.safeParse(event).data?.type;
  return type !== undefined && Object.hasOwn(events, type) ? (events[type]?.(event) ?? []) : [];
}

function isHopeless({ retries, fault, finished }: Tally): boolean {
  if (finished || !fault || retries < HOPELESS_RETRIES) return false;
  return ['login', 'credit', 'model', 'usage-limit'].includes(classify(fault).kind);
}

function reporter(context: AgentContext): (signal: Signal, tally: Tally) => void {
  const redact = redactor();
  let last = '';
  return (signal, tally) => {
    let activity = '';
    if (signal.kind === 'tool') activity = describeTool(signal.name, signal.input, context.cwd);
    if (signal.kind === 'text' && signal.text) activity = tally.message;
    if (signal.kind === 'retry') activity = `Retrying: ${signal.fault.message}`;
    // A key that is cut in two could no longer be recognised.
    activity = oneLine(redact(activity.slice(0, LONGEST_ACTIVITY)));
    if (!activity || activity === last) return;
    last = activity;
    context.report(activity);
  };
}
