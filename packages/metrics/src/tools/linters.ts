import { outputOf } from '@ralph/core/internal';
import { invalid } from '../contracts/format.js';
import type { Tool } from '../contracts/tool.js';
import { hasOption, valuesOf, withoutOptions } from '../shell/arguments.js';

/** `--cache`, by which a file keeps its findings until it changes, though they may depend on other files too. */
export function cacheFlag(usualPlace: string): NonNullable<Tool['cache']> {
  return {
    at: ({ args }) =>
      hasOption(args, '--cache')
        ? (valuesOf(args, '--cache-location', '--cache-file').at(-1) ?? usualPlace)
        : undefined,
    without: ({ args }) => withoutOptions(args, /^--cache-(?:location|file|strategy)$/, /^--cache(?:=|$)/),
  };
}

/** With one of these flags a linter passes in silence when no file matches. Its JSON report lists the files. */
export function emptyInput(flags: RegExp, formatFlag: string): NonNullable<Tool['problems']> {
  return async (calls, { run, count, probe }) => {
    if (count.findings.length > 0 || !calls.every(({ args }) => args.some((arg) => flags.test(arg)))) return [];
    for (const call of calls) {
      const args = withoutOptions(call.args, /^(?:-f|--format|--formatter|-o|--output-file)$/, /^--(?:quiet|fix)$/);
      const result = await probe(call, [...args, formatFlag]);
      if (result.exitCode !== 0 || /^\[\{/m.test(outputOf(result))) return [];
    }
    return [invalid(`${run.title} checked no file. Check the paths in the command and its ignore patterns.`)];
  };
}
