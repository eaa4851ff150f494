import type { CommandRun, CommandStep } from '../../contracts/command.js';
import { invalid, notice, type ReadingProblem } from '../../contracts/format.js';
import type { Format } from '../../contracts/names.js';
import { countsTests, formatOf } from '../../tools/index.js';
import { choosesBranch } from './run.js';

/** These only pass text on, and a pipe after them hides nothing that matters. */
const READERS = /^(cat|echo|printf|ls|find|git|[ef]?grep|rg|sed|awk|sort|uniq|cut|tr|wc|tee|head|tail|xargs)$/;
const REWRITING = /^(--fix|--write|--apply|-u|--update|--updateSnapshot)$/;

/** What the shape of the command line can hide. */
export function chainProblems(run: CommandRun, format: Format | undefined): ReadingProblem[] {
  return [piped(run, format), otherTools(run, format), rewriting(run)].filter((problem) => problem !== undefined);
}

/** The compilers and linters whose failure a filter or an `||` may have swallowed, and that can run again alone. */
export function maskedCheckers({ steps }: CommandRun, shown: Format | undefined): CommandStep[] {
  return steps.filter((step, at) => {
    const isFiltered =
      step.joiner === '|' && (steps[at + 1]?.joiner === '|' || !/^(?:cat|tee)$/.test(steps[at + 1]?.program ?? ''));
    return canRunAlone(step, steps) && (isFiltered || (hidesExit(step) && formatOf(step) !== shown));
  });
}

function hidesExit({ joiner }: CommandStep): boolean {
  return joiner === '|' || joiner === '||';
}

/** Not if it reads a pipe or a variable, or may never have been reached. Tests take too long to run twice. */
function canRunAlone(step: CommandStep, steps: readonly CommandStep[]): boolean {
  const earlier = steps.slice(0, steps.indexOf(step));
  const isBound =
    earlier.at(-1)?.joiner === '|' || earlier.some(choosesBranch) || step.args.some((arg) => /\$[\w{]/.test(arg));
  return formatOf(step) !== undefined && !countsTests(formatOf(step)) && !isBound;
}

function piped({ title, steps }: CommandRun, format: Format | undefined): ReadingProblem | undefined {
  // A shell script may use `head` for other ends.
  const cutter = steps.find(({ program }, index) => {
    const source = steps[index - 1];
    return source?.joiner === '|' && /^(head|tail)$/.test(program) && (index === steps.length - 1 || formatOf(source));
  });
  if (cutter && (format === 'tsc' || format === 'lines')) {
    return invalid(`${title} cuts its findings with ${cutter.program}. Pass the tool itself, so that all are counted.`);
  }
  const hidden = steps.find((step) => hidesExit(step) && !READERS.test(step.program) && !canRunAlone(step, steps));
  if (!hidden) return undefined;
  return notice(
    `The \`${hidden.joiner}\` in ${title} hides the exit code of ${hidden.program}, so a crash could read as progress. ` +
      'Pass the tool itself as the metric if you can.',
  );
}

function otherTools({ title, steps }: CommandRun, format: Format | undefined): ReadingProblem | undefined {
  const known = steps.filter((step) => formatOf(step));
  const others = known.filter((step) => formatOf(step) !== format).map(({ program }) => program);
  if (others.length === 0 || others.length === known.length) return undefined;
  return notice(
    `${title} also runs ${[...new Set(others)].join(' and ')}, whose findings are not counted. ` +
      'To count them, pass each tool as its own --metric.',
  );
}

function rewriting({ title, steps }: CommandRun): ReadingProblem | undefined {
  const flag = steps.flatMap((step) => (formatOf(step) ? step.args : [])).find((arg) => REWRITING.test(arg));
  if (flag === undefined) return undefined;
  return notice(
    `${title} edits files as it measures (\`${flag}\`). What it mends is neither counted nor committed, ` +
      'so leave that flag out.',
  );
}
