import type { Finding, ValidReading } from '@ralph/core';
import { oneLine, plural, some } from '@ralph/core/base';
import type { CommandRun } from '../../contracts/command.js';
import { type Count, invalid, notice, type ReadingProblem } from '../../contracts/format.js';
import type { Format } from '../../contracts/names.js';
import { BROKEN, identityOf, NOT_LOADED } from '../../formats/test-failures.js';
import { countsTests, formatOf } from '../../tools/index.js';

/** Whether tests really ran, and in every file that ran them at the baseline. */
export function testProblems(
  run: CommandRun,
  format: Format | undefined,
  counted: Count,
  baseline: ValidReading | undefined,
): ReadingProblem[] {
  const { title, steps } = run;
  if (!(format ? countsTests(format) : steps.some((step) => countsTests(formatOf(step))))) return [];
  if (counted.findings.length === 0 && !counted.tests?.passed) {
    const remedy = 'Check which files it selects, that nothing ends it early, and that it uses its default reporter.';
    return [invalid(`${title} shows no sign that a test ran. ${remedy}`)];
  }
  return baseline ? newlyHidden(counted, baseline.findings ?? []) : alreadyBroken(counted);
}

/** A file that does not load yet is work to be done, as when the tests were written first. */
function alreadyBroken({ findings }: Count): ReadingProblem[] {
  const broken = findings.filter(isBroken);
  if (broken.length === 0) return [];
  const files = some([...new Set(broken.map(({ file }) => file || 'no file'))], 5).join(', ');
  const count = plural(broken.length, 'failure');
  return [
    notice(`The value includes ${count} outside any test (${files}). Mending one can bring failing tests to light.`),
  ];
}

function newlyHidden({ findings, tests }: Count, baseline: readonly Finding[]): ReadingProblem[] {
  const known = new Set(baseline.filter(isBroken).map(identityOf));
  // A file that did not load has hidden everything in it, its failing hooks too.
  const unloaded = new Set(baseline.filter(({ key }) => key?.endsWith(NOT_LOADED)).map(({ file }) => file));
  const fresh = findings.find((it) => isBroken(it) && !known.has(identityOf(it)) && !unloaded.has(it.file));
  if (fresh) {
    const what = [fresh.file, fresh.message, oneLine(fresh.detail ?? '')].filter(Boolean).join(': ');
    return [invalid(`A new failure outside any test can hide failing tests. Mend this first: ${what}`)];
  }
  const tested = new Set(baseline.filter((finding) => !isBroken(finding)).map(({ file }) => file));
  const silent = tests?.silent?.find((file) => tested.has(file));
  return silent ? [invalid(`${silent} no longer reports any test. Make sure that nothing ends it early.`)] : [];
}

function isBroken({ code }: Finding): boolean {
  return code === BROKEN;
}
