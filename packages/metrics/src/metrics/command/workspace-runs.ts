import { plainText, some } from '@ralph/core/base';
import { outputOf } from '@ralph/core/internal';
import type { CommandRun, Invocation } from '../../contracts/command.js';
import { hasOption } from '../../shell/arguments.js';

const EACH_ALONE = "Pass each package's command as its own --metric";

/** nx then exits with 130, which looks like a crash. */
export function skippedTasks({ title, result }: CommandRun): string | undefined {
  if (result.exitCode === 0) return undefined;
  const [, list] =
    /^Tasks not run because their dependencies failed.*\n+((?:- .*\n?)+)/m.exec(plainText(outputOf(result))) ?? [];
  const tasks = list?.match(/(?<=^- ).*/gm);
  if (!tasks) return undefined;
  return (
    `${title} skipped ${some(tasks, 5).join(', ')} because another task failed, which hides their findings. ` +
    'Pass each project as its own --metric: `nx run <project>:<task> --exclude-task-dependencies`.'
  );
}

/** Why a run over a workspace has not measured every package. */
export function workspaceFault(run: CommandRun): string | undefined {
  const { title, result } = run;
  if (
    result.stdout.includes('cache hit, ') &&
    /^\S*:? ?cache hit, (?:replaying|suppressing) logs/m.test(plainText(result.stdout))
  ) {
    return `${title} replayed a log from turbo's cache, which may be that of other code. Remove \`--cache\`, or add \`--force\`.`;
  }
  return result.exitCode === 0 ? undefined : bailFault(run);
}

/** A run that could have stopped early counts as if it had: which packages finish first is a race. */
function bailFault({ title, steps, result }: CommandRun): string | undefined {
  const folders = new Map<Invocation, Set<string>>();
  for (const { via, cwd } of steps) {
    for (const launcher of via) folders.set(launcher, (folders.get(launcher) ?? new Set<string>()).add(cwd));
  }
  const spread = [...folders].filter(([, each]) => each.size > 1).map(([launcher]) => launcher);
  const output = plainText(outputOf(result));
  const remedy = spread.map(remedyFor).find(Boolean) ?? pnpmRemedy(output, steps, spread) ?? turboRemedy(output);
  return remedy && `${title} stops at the first package that fails, which hides the findings of the others. ${remedy}.`;
}

function remedyFor({ program, args }: Invocation): string | undefined {
  if (program === 'lerna' && !hasOption(args, '--no-bail')) return 'Add `--no-bail` to lerna';
  if (program === 'nx' && hasOption(args, '--nx-bail', '--nxBail')) return 'Remove `--nx-bail`';
  if (program !== 'yarn' || !args.includes('workspaces')) return undefined;
  if (!args.includes('foreach')) return `${EACH_ALONE}, or use \`npm run <script> --workspaces\``;
  return args.some((arg) => /^(--topological|-[A-Za-z]*t)/.test(arg)) ? 'Remove `--topological`' : undefined;
}

/** pnpm's own words decide, because `bail` can also be set in its configuration. */
function pnpmRemedy(output: string, steps: CommandRun['steps'], spread: readonly Invocation[]): string | undefined {
  if (!/ERR_PNPM_RECURSIVE_(?:RUN|EXEC)_FIRST_FAIL/.test(output)) return undefined;
  const isPnpm = ({ program }: Invocation): boolean => program === 'pnpm';
  const isSeen = steps.some(({ via }) => via.some(isPnpm));
  const isSpread = isSeen ? spread.some(isPnpm) : /^Scope: (?:all )?(?!1 )\d+ /m.test(output);
  return isSpread ? 'Add `--no-bail`, as in `pnpm -r --no-bail <script>`' : undefined;
}

function turboRemedy(output: string): string | undefined {
  const [, successful, total] = /^ *Tasks: +(\d+) successful, (\d+) total$/m.exec(output) ?? [];
  if (total === undefined || total === '1') return undefined;
  const failed = /^Failed: .*/m.exec(output)?.[0].split(',').length ?? 0;
  const stopped =
    output.includes('ERROR: command finished with error: ') || Number(successful) + failed < Number(total);
  return stopped ? 'Add `--continue`, as in `turbo run <task> --continue`' : undefined;
}
