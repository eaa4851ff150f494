import type { Invocation } from '../contracts/command.js';
import type { OutputFormat } from '../contracts/format.js';
import type { Format } from '../contracts/names.js';
import type { SuppressionSyntax } from '../contracts/suppression.js';
import type { Tool } from '../contracts/tool.js';
import { junit } from '../formats/junit.js';
import { lines } from '../formats/lines.js';
import { number } from '../formats/number.js';
import { sarif } from '../formats/sarif.js';
import { hasOption } from '../shell/arguments.js';
import { angular } from './angular.js';
import { biome } from './biome.js';
import { cargoCheck, cargoClippy, cargoTest } from './cargo.js';
import { eslint, nextLint } from './eslint.js';
import { dprint, oxfmt, prettier } from './formatters.js';
import { goBuild, goTest, goVet } from './go.js';
import { golangciLint } from './golangci-lint.js';
import { gradle } from './gradle.js';
import { grep } from './grep.js';
import { jest } from './jest.js';
import { knip } from './knip.js';
import { maven } from './maven.js';
import { mocha } from './mocha.js';
import { mypy } from './mypy.js';
import { nodeTest } from './node-test/index.js';
import { OTHERS } from './others.js';
import { oxlint } from './oxlint.js';
import { pyright } from './pyright.js';
import { pytest } from './pytest.js';
import { flake8, pylint, ruff } from './python-linters.js';
import { stylelint } from './stylelint.js';
import { svelteCheck } from './svelte-check.js';
import { nuxt, tsc } from './tsc/index.js';
import { vitest } from './vitest.js';

/** Where two match a command or a comment, the first is meant. */
export const TOOLS: readonly Tool[] = [
  tsc,
  nuxt,
  svelteCheck,
  angular,
  vitest,
  jest,
  nodeTest,
  mocha,
  eslint,
  nextLint,
  biome,
  oxlint,
  stylelint,
  knip,
  ruff,
  flake8,
  mypy,
  pyright,
  pytest,
  pylint,
  cargoCheck,
  cargoClippy,
  cargoTest,
  goVet,
  goBuild,
  goTest,
  golangciLint,
  maven,
  gradle,
  prettier,
  dprint,
  oxfmt,
  grep,
  ...OTHERS,
];

export const OUTPUT_FORMATS: readonly OutputFormat[] = [
  ...new Set([...TOOLS.flatMap(({ format }) => format ?? []), junit, sarif, lines, number]),
];

export const SUPPRESSIONS: readonly SuppressionSyntax[] = TOOLS.flatMap(({ suppressions = [] }) => suppressions);

/** For a program that Ralph does not know, a tool of which nothing is known. */
export function toolOf(call: Invocation): Tool {
  return TOOLS.find((tool) => tool.runs?.(call)) ?? {};
}

export function outputFormat(name: string | undefined): OutputFormat | undefined {
  return OUTPUT_FORMATS.find((format) => format.name === name);
}

/** The format that an invocation prints by default, if it runs a known checker. */
export function formatOf(call: Invocation): Format | undefined {
  return hasOption(call.args, '--version', '--help') ? undefined : toolOf(call).format?.name;
}

export function countsTests(format: Format | undefined): boolean {
  return outputFormat(format)?.subject === 'tests';
}

/** The folders that findings can come from: those of the checkers, or of every step if none is known. */
export function toolFolders(steps: readonly Invocation[]): string[] {
  const known = steps.filter((step) => formatOf(step));
  return [...new Set((known.length > 0 ? known : steps).map(({ cwd }) => cwd))];
}

/** Whether any tool lists this name under that field. */
export function isListed(
  field: 'configFiles' | 'testFiles' | 'packages' | 'typeErrors' | 'traces',
  name: string,
): boolean {
  return TOOLS.some((tool) => tool[field]?.test(name));
}

export function bulkSuppressionsIn(path: string): Tool['bulkSuppressions'] {
  return TOOLS.map((tool) => tool.bulkSuppressions).find((bulk) => bulk && `/${path}`.endsWith(`/${bulk.file}`));
}
