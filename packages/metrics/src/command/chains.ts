import { type Doubt, invalid, notice } from '../formats/format.js';
import type { Format } from '../formats/names.js';
import { hasOption } from './arguments.js';
import type { Run } from './run.js';
import type { Step } from './scripts.js';

const CHECKERS: Readonly<Record<string, Format>> = {
  tsc: 'tsc',
  'vue-tsc': 'tsc',
  vitest: 'vitest',
  jest: 'jest',
  eslint: 'eslint',
  biome: 'biome',
  oxlint: 'oxlint',
  mypy: 'lines',
  ruff: 'lines',
  flake8: 'lines',
  pylint: 'lines',
};

/** The format that a step prints by default, if it runs a tool that we know. */
export function formatOf({ program, args }: Step): Format | undefined {
  if (hasOption(args, '--version', '--help') || (program === 'ruff' && args[0] === 'format')) return undefined;
  if (program === 'nuxt') return args[0] === 'typecheck' ? 'tsc' : undefined;
  if (program === 'node' || program === 'tsx') return args.includes('--test') ? 'node-test' : undefined;
  return Object.hasOwn(CHECKERS, program) ? CHECKERS[program] : undefined;
}

/** What the shape of the command line can hide. */
export function chainDoubts(run: Run, format: Format | undefined): Doubt[] {
  return [shortCircuit(run, format), piped(run, format), otherTools(run, format), rewriting(run)].filter(
    (doubt) => doubt !== undefined,
  );
}

/** In `tsc -p a && tsc -p b`, one new error in `a` would make all those of `b` vanish. */
function shortCircuit({ title, steps, result }: Run, format: Format | undefined): Doubt | undefined {
  if (result.exitCode === 0 || format === undefined) return undefined;
  let guard: Step | undefined;
  for (const step of steps) {
    if (guard && formatOf(step) === format) {
      const [first, second] = [guard, step].map(({ program, args }) => `\`${[program, ...args].join(' ')}\``);
      return invalid(
        `${title} runs ${second} only if ${first} passes, so the findings of one hide those of the other. Pass each as its own --metric.`,
      );
    }
    if (formatOf(step) === format) guard = step;
    if (step.joiner === ';' || step.joiner === '||') guard = undefined;
  }
  return undefined;
}

function piped({ title, steps }: Run, format: Format | undefined): Doubt | undefined {
  const cutter = steps.find(({ program }, index) => steps[index - 1]?.joiner === '|' && /^(head|tail)$/.test(program));
  if (cutter && (format === 'tsc' || format === 'lines')) {
    return invalid(
      `${title} cuts its findings with ${cutter.program}, so they cannot be counted. Pass the tool itself.`,
    );
  }
  const hidden = steps.find(({ joiner, program }) => (joiner === '|' || joiner === '||') && !READERS.test(program));
  if (!hidden) return undefined;
  return notice(
    `The \`${hidden.joiner}\` in ${title} hides the exit code of ${hidden.program}, so a crash could read as progress. Pass the tool itself as the metric if you can.`,
  );
}

/** These only pass text on, and a pipe after them hides nothing that matters. */
const READERS = /^(cat|echo|printf|ls|find|git|[ef]?grep|rg|sed|awk|sort|uniq|cut|tr|wc|tee|head|tail|xargs)$/;

function otherTools({ title, steps }: Run, format: Format | undefined): Doubt | undefined {
  const known = steps.filter((step) => formatOf(step));
  if (!known.some((step) => formatOf(step) === format)) return undefined;
  const others = [...new Set(known.filter((step) => formatOf(step) !== format).map(({ program }) => program))];
  if (others.length === 0) return undefined;
  return notice(
    `${title} also runs ${others.join(' and ')}, whose findings are not counted. To count them, pass each tool as its own --metric.`,
  );
}

function rewriting({ title, steps }: Run): Doubt | undefined {
  const flags = steps.filter((step) => formatOf(step)).flatMap(({ args }) => args);
  const flag = flags.find((arg) => /^(--fix|--write|--apply|-u|--update|--updateSnapshot)$/.test(arg));
  return flag === undefined
    ? undefined
    : notice(
        `${title} edits files as it measures (\`${flag}\`). What it mends is neither counted nor committed, so leave that flag out.`,
      );
}
