import type { RalphEvent } from '@ralph/core';
import { messageOf } from '@ralph/core/base';
import { openRepository, runFolder } from '@ralph/core/internal';
import { readAccount } from '../account/account.js';
import type { LoadedConfig } from '../config/load.js';
import { describeEvent, isRepeat } from '../text/lines.js';
import { print, printError, printJson, printLines } from '../text/terminal.js';
import { summarize } from './summary.js';
import { Verbose } from './verbose.js';

/** Shows a run as it goes. */
export interface Display {
  event(this: void, event: RalphEvent): void;
  /** What the run is busy with outside an iteration. */
  status(this: void, text: string): void;
  /** A line that an agent printed. */
  output(this: void, worker: number, line: string): void;
  /** Stops redrawing until the next attempt, so that a question can be asked. */
  pause(this: void): void;
  /** Stops redrawing, and prints the run's summary. */
  close(this: void): Promise<void>;
}

export async function openDisplay({ config, cwd }: LoadedConfig): Promise<Display> {
  const isJson = config.output === 'json';
  const live = !isJson && canRedraw() ? new (await import('./live.js')).LiveView() : undefined;
  const events: RalphEvent[] = [];
  const verbose = new Verbose();
  return {
    event(event) {
      if (isJson && event.type !== 'notice') return printJson(event);
      live?.event(event);
      if (live && config.verbose) verbose.follow(event);
      const line = !isRepeat(event, events) && describeEvent(event, live && process.stdout.columns);
      if (line) printLines([line], event.type === 'notice' ? process.stderr : process.stdout);
      if (event.type !== 'activity') events.push(event);
    },
    status(text) {
      if (live) live.status(text);
      else if (!isJson) printError(`${text}…`);
    },
    output: (worker, line) => verbose.output(worker, line),
    pause: () => live?.stop(),
    async close() {
      live?.stop();
      await sumUp(cwd, events);
    },
  };
}

/** Some CI systems lend a terminal, and then keep every frame in their log. */
function canRedraw(): boolean {
  const { TERM, CI = '' } = process.env;
  return process.stdout.isTTY && TERM !== 'dumb' && /^(0|false|)$/.test(CI);
}

/** From the events in memory, because a full disk may have cut the journal short. It never changes how a run ends. */
async function sumUp(cwd: string, events: RalphEvent[]): Promise<void> {
  const start = events.find((event) => event.type === 'start');
  const end = events.find((event) => event.type === 'end');
  if (!start && end?.status === 'limit') print(`limit: ${end.detail} The run had not yet read its baseline.`);
  if (!start || !end) return;
  try {
    const repository = await openRepository(cwd);
    const account = await readAccount(repository, { folder: runFolder(repository, start.run), start, events, end });
    // The error of a failed run follows, on stderr.
    printLines([[], ...summarize(end.status === 'failed' ? { ...account, detail: '' } : account)]);
  } catch (error) {
    print(`\n${end.status}: ${end.start} -> ${end.value} on ${start.branch}`);
    printError(`warning: Could not sum up the run: ${messageOf(error)}`);
  }
}
