import { resolve } from 'node:path';
import { isInside, pathFrom } from '@ralph/core/base';
import { describeEnding, outputOf } from '@ralph/core/internal';
import type { CommandRun } from '../../contracts/command.js';
import { FORMATS, type Format } from '../../contracts/names.js';
import { countsTests, formatOf, toolOf } from '../../tools/index.js';
import type { FormatCount } from './count.js';
import { crashIn, lackIn } from './endings.js';
import type { Outputs } from './outputs.js';

const KNOWN = `The formats are ${FORMATS.join(', ')}.`;

/** Why a count does not explain the way that its command ended. */
export function exitFault(run: CommandRun, found: FormatCount, outputs: Outputs): string | undefined {
  const { title, result, steps } = run;
  const { parsed, folders } = found;
  const format = found.format?.name;
  const ended = `${title} ${describeEnding(result)}`;
  // Tests print crashes of their own, and a script that gives a number and ends well has coped with any.
  const mayShowCrash = countsTests(format) || (format === 'number' && result.exitCode === 0 && steps.length <= 1);
  const crash = mayShowCrash ? undefined : outputs.printed.map((lines) => crashIn(title, lines)).find(Boolean);
  if (crash) return crash;
  const silence = !parsed && found.format?.ifSilent;
  if (silence) return lackIn(title, outputOf(result)) ?? `${ended}, but ${silence}`;
  if (!format && holdsUnknownReport(run)) return `No format recognises the report that ${title} wrote. ${KNOWN}`;

  if (result.exitCode === 0 || foundNoMatch(run, outputs)) return undefined;
  if (format === 'number') {
    return result.exitCode === 1
      ? undefined
      : `${ended}, and a number is trusted only at exit 0 or 1. Mend that first.`;
  }
  if (folders.length === 0) return lackIn(title, outputOf(result)) ?? unexplained(ended, format);
  return gaveUp(run, ended) ?? failedSilently(run, found, outputs);
}

function unexplained(ended: string, format: Format | undefined): string {
  if (format === undefined) {
    return (
      `${ended}, and no format recognises its output. If the tool itself failed, mend that first. ` +
      `${KNOWN} For another test runner, have it write JUnit XML and name that file with --metric-file.`
    );
  }
  const finding = countsTests(format) ? 'failing test' : 'finding';
  return `${ended} but reported no ${finding} in the format ${format}. Mend the failure that its output shows first.`;
}

/** A checker that we know may write a banner, or an empty list, at zero. */
function holdsUnknownReport({ reports = [], steps }: CommandRun): boolean {
  return reports.some((report) => report.trim() !== '') && !steps.some((step) => formatOf(step));
}

function foundNoMatch({ steps, result }: CommandRun, { printed }: Outputs): boolean {
  const last = steps.at(-1);
  const saysNone = last !== undefined && result.exitCode === toolOf(last).exits?.none;
  // Only a package manager's echo of its script may stand in the output.
  return saysNone && printed.flat().every((line) => /^(?:[>$] |yarn run |$)/.test(line));
}

function gaveUp({ steps, result }: CommandRun, ended: string): string | undefined {
  const [step, ...more] = steps;
  if (!step || more.length > 0 || result.exitCode !== toolOf(step).exits?.gaveUp) return undefined;
  return `${ended}, which means that ${step.program} could not check everything. Mend the error that it shows first.`;
}

/** One package of a workspace may crash while the findings of the others explain the exit code. */
function failedSilently(
  { title }: CommandRun,
  { parsed, folders }: FormatCount,
  { failed, ambiguous, cwd }: Outputs,
): string | undefined {
  if (failed.size === 0 || ambiguous.size > 0 || parsed?.kind !== 'count') return undefined;
  const files = folders.includes(undefined) ? new Set(parsed.findings.map(({ file }) => resolve(cwd, file))) : [];
  const explained = [...folders.filter((folder) => folder !== undefined), ...files];
  const silent = [...failed].find((folder) => !explained.some((path) => isInside(folder, path)));
  return silent && `${title} failed in ${pathFrom(cwd, silent) || '.'} but reported no finding there. Mend that first.`;
}
