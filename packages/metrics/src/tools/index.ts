import type { Format } from '../contracts/names.js';
import { hasOption } from '../shell/arguments.js';
import type { Invocation } from '../shell/scripts.js';

const CHECKERS = new Map<string, Format>([
  ['tsc', 'tsc'],
  ['vue-tsc', 'tsc'],
  ['vitest', 'vitest'],
  ['jest', 'jest'],
  ['eslint', 'eslint'],
  ['biome', 'biome'],
  ['oxlint', 'oxlint'],
  ['mypy', 'lines'],
  ['ruff', 'lines'],
  ['flake8', 'lines'],
  ['pylint', 'lines'],
]);

/** The format that an invocation prints by default, if it runs a checker that we know. */
export function formatOf({ program, args }: Invocation): Format | undefined {
  if (hasOption(args, '--version', '--help') || (program === 'ruff' && args[0] === 'format')) return undefined;
  if (program === 'nuxt') return args[0] === 'typecheck' ? 'tsc' : undefined;
  if (program === 'node' || program === 'tsx') return args.includes('--test') ? 'node-test' : undefined;
  return CHECKERS.get(program);
}

/** The folders that findings can come from: those of the checkers, or of every step if none is known. */
export function toolFolders(steps: readonly Invocation[]): string[] {
  const known = steps.filter((step) => formatOf(step));
  return [...new Set((known.length > 0 ? known : steps).map(({ cwd }) => cwd))];
}

export function watches({ program, args }: Invocation): boolean {
  if (program === 'tsc' || program === 'vue-tsc') return args.includes('--watch') || args.includes('-w');
  return /^(jest|vitest|node)$/.test(program) && (args.includes('--watch') || args.includes('--watchAll'));
}
