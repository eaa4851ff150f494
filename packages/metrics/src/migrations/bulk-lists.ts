import { writeFileSync } from 'node:fs';
import { dirname, join, posix } from 'node:path';
import type { Change, Context } from '@ralph/core';
import { isInside, readText } from '@ralph/core/base';
import type { Chore } from '@ralph/core/internal';
import type { CommandStep } from '../contracts/command.js';
import { entriesOf, growth } from '../formats/bulk-suppressions.js';
import { withoutOptions } from '../shell/arguments.js';
import { rerun } from '../shell/rerun.js';
import { stepsOf } from '../shell/scripts.js';
import { bulkSuppressionsIn, TOOLS, toolOf } from '../tools/index.js';
import { checkersOf } from './checkers.js';

/** A list of tolerated findings, and the step that runs its tool. */
export interface BulkList {
  path: string;
  step: CommandStep;
  /** The arguments that prune it. */
  args: string[];
}

/** The lists that have entries and can be pruned. The run's own `commands` say best how a tool is run. */
export async function bulkListsIn(context: Context, commands: readonly string[]): Promise<BulkList[]> {
  const { cwd } = context;
  const patterns = TOOLS.flatMap(({ bulkSuppressions: bulk }) => (bulk?.pruneFlag ? `*${bulk.file}` : []));
  const { stdout } = await context.run(['git', 'ls-files', '-z', '--', ...patterns]);
  const paths = stdout.split('\0').filter((path) => path && entriesOf(readText(join(cwd, path)) ?? '').length > 0);
  if (paths.length === 0) return [];
  const steps = [...commands, ...checkersOf(cwd).flatMap(({ lines }) => lines)].flatMap((line) => stepsOf(line, cwd));
  return paths.flatMap((path) => {
    const bulk = bulkSuppressionsIn(path);
    const folder = dirname(join(cwd, path));
    const own = steps.filter((step) => toolOf(step).bulkSuppressions === bulk && isInside(step.cwd, folder));
    const step = own.find((it) => it.cwd === folder) ?? own[0];
    if (!step || !bulk?.pruneFlag) return [];
    const reading = withoutOptions(step.args, /^(?:-o|--output-file)$/, /^--(?:fix|cache|prune-suppressions)$/);
    return { path, step, args: [...reading, bulk.pruneFlag] };
  });
}

/** Whether the tool got to the end. It exits with 1 while there are findings. */
export async function prune({ step, args }: BulkList, context: Context): Promise<boolean> {
  const { ending, exitCode } = await rerun(step, args, context);
  return ending === 'exit' && (exitCode === 0 || exitCode === 1);
}

/** Takes the entries that an attempt made stale out of each list, since its tool fails on them. */
export async function pruningChores(context: Context & { commands: readonly string[] }): Promise<Chore[]> {
  return (await bulkListsIn(context, context.commands)).map((list) => ({
    name: `prune ${list.path}`,
    async run(attempt) {
      const { changes, cwd } = attempt;
      const own = changes.find(({ path }) => path === list.path);
      // A list that grew is for the guards to refuse.
      if (own && growth(own, changes).length > 0) return new Map();
      // The branch's list is the start, so that an entry goes only with its finding, even after salvage.
      const file = join(cwd, list.path);
      writeFileSync(file, withNewNames(own?.before ?? readText(file) ?? '{}', list.path, changes));
      return new Map((await prune(list, attempt)) ? [[list.path, readText(file)]] : []);
    },
  }));
}

function withNewNames(text: string, list: string, changes: readonly Change[]): string {
  const keyOf = (path: string): string => `${JSON.stringify(posix.relative(posix.dirname(list), path))}:`;
  return changes.reduce((now, { oldPath, path }) => now.replace(keyOf(oldPath), () => keyOf(path)), text);
}
