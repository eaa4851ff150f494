import type { Context, InvalidReading } from '@ralph/core';
import { excerpt, oneLine } from '@ralph/core/base';
import { describeEnding, outputOf } from '@ralph/core/internal';
import type { CommandRun, CommandStep } from '../../contracts/command.js';
import { invalid } from '../../contracts/format.js';
import { hasOption } from '../../shell/arguments.js';
import { stepsOf } from '../../shell/scripts.js';
import { TOOLS, toolFolders, toolOf } from '../../tools/index.js';
import { endingFault, lackIn } from './endings.js';
import { readReports, stampReports } from './reports.js';
import { mayBeCached, recencyFault } from './stale.js';

export async function runMetric(
  line: string,
  file: string | undefined,
  context: Context,
): Promise<CommandRun | InvalidReading> {
  const title = `\`${oneLine(line)}\``;
  const steps = stepsOf(line, context.cwd);
  const watcher = steps.find((step) => toolOf(step).watchFlags?.some((flag) => step.args.includes(flag)));
  const watches = watcher && `${title} runs ${watcher.program} in watch mode. Give a command that ends.`;
  if (watches && !steps.slice(0, steps.indexOf(watcher)).some(choosesBranch)) return invalid(watches);
  const forgets = recencyFault(title, steps);
  if (forgets) return invalid(forgets);

  const cached = steps.filter((step) => mayBeCached(step, context.root));
  const before = file === undefined ? undefined : stampReports(file, context.cwd);
  // Only their order tells which package of a workspace the lines on standard error belong to.
  const merged = toolFolders(steps.filter(({ via }) => via.length > 0)).length > 1;
  const result = await context.run(merged ? withMergedStreams(line) : line, { env: environmentFor(steps) });
  const refuse = (reason: string): InvalidReading => ({ ...invalid(reason), output: excerpt(outputOf(result)) });
  if (watches && result.ending === 'timeout') return refuse(watches);
  const fault = endingFault(title, result);
  // An exit code is judged once the output has been read.
  if (fault && result.ending !== 'exit') return refuse(fault);
  if (file === undefined) return { kind: 'run', title, steps, cached, result, merged, reports: undefined };

  const after = stampReports(file, context.cwd);
  const written = [...after].flatMap(([path, stamp]) => (before?.get(path) === stamp ? [] : path));
  if (written.length === 0) {
    const stale = after.size > 0 ? ' The file that is there is older, and does not count.' : '';
    const remedy = 'Make the command write it on every run, or name the right path with --metric-file.';
    const unwritten = `${title} ${describeEnding(result)} and did not write ${file}.${stale} ${remedy}`;
    return refuse(fault ?? lackIn(title, outputOf(result)) ?? unwritten);
  }
  const reports = readReports(written, file);
  return typeof reports === 'string' ? refuse(reports) : { kind: 'run', title, steps, cached, result, merged, reports };
}

/** The steps after such a one may never run. */
export function choosesBranch({ program, joiner, via }: CommandStep): boolean {
  return joiner === '||' || /^(?:\[\[?|test|case)$/.test(program) || via.some((it) => it.program === 'if');
}

function withMergedStreams(line: string): string {
  return process.platform === 'win32' ? `(${line}) 2>&1` : `exec 2>&1; ${line}`;
}

function environmentFor(steps: readonly CommandStep[]): Record<string, string> {
  const launchers = steps.flatMap(({ via }) => via);
  const usesExec = launchers.some(({ program, args }) => program === 'pnpm' && args.includes('exec'));
  // turbo refuses two settings for its cache at once.
  const setsCache = launchers.some(
    ({ program, args }) => program === 'turbo' && hasOption(args, '--cache', '--remote-only'),
  );
  return {
    ...Object.fromEntries(TOOLS.flatMap((tool) => Object.entries(tool.env?.(process.env) ?? {}))),
    // A task runner's cache replays the log of other code whenever a task's inputs are declared too narrowly.
    ...(!setsCache && { TURBO_FORCE: 'true' }),
    NX_SKIP_NX_CACHE: 'true',
    // `pnpm -r exec` lets its packages write into each other's lines.
    ...(usesExec && { npm_config_workspace_concurrency: '1' }),
  };
}
