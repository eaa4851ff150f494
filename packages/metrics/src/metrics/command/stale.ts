import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { isInside } from '@ralph/core/base';
import type { CommandStep, Invocation } from '../../contracts/command.js';
import { plainWords, splitAtDashes, valuesOf } from '../../shell/arguments.js';
import { toolOf } from '../../tools/index.js';

/** `HEAD~`, `HEAD^2`, `@~3` and `main@{1}`, also as a flag's value, in a range or in a filter's brackets. */
const BEFORE_HEAD = /(?:^|[=[.])(?:HEAD|@)(?:~|\^(?!\{)|\.\.\.?$)|@\{\d+\}|\[HEAD\]/;
/** The flags by which linters, test runners and task runners take the revision to compare with. */
const BASE_FLAGS = [
  '--new-from-rev',
  '--new-from-merge-base',
  '--since',
  '--changedSince',
  '--changed',
  '--base',
  '--baseline-commit',
];

/** Whether a step may answer from a cache. One that lies outside the repository is shared with other checkouts. */
export function mayBeCached(step: CommandStep, root: string): boolean {
  const path = toolOf(step).cache?.at(step);
  if (path === undefined) return false;
  const place = resolve(step.cwd, path);
  return /[$`%~]/.test(path) || !isInside(root, place) || existsSync(place);
}

/** Why a command would forget its findings after any commit: it checks only what has changed of late. */
export function recencyFault(title: string, steps: readonly CommandStep[]): string | undefined {
  const calls = steps.flatMap((step) => [...step.via, step]);
  const cause = calls.map(onlyRecent).find(Boolean) ?? emptyDiff(steps);
  return (
    cause &&
    `${title} checks only what changed or failed last (${cause}), so its findings would vanish with the next commit. ` +
      'Make it check everything, or compare with a fixed commit or tag.'
  );
}

function onlyRecent(call: Invocation): string | undefined {
  const { program, args } = call;
  if (/^(?:lint-staged|nano-staged)$/.test(program)) return program;
  if (/^(?:echo|printf|[ef]?grep|rg|sed|awk)$/.test(program)) return undefined;
  const flag =
    args.find((arg) => BEFORE_HEAD.test(arg) && !/\s/.test(arg)) ??
    BASE_FLAGS.find((name) => valuesOf(args, name).includes('HEAD'))?.concat(' HEAD') ??
    args.find((arg) => program === 'nx' && /^--(?:uncommitted|untracked)$/.test(arg));
  return flag ? `\`${flag}\`` : toolOf(call).onlyRecent?.(call);
}

/** Ralph measures commits, so there are no uncommitted changes to list unless an earlier step makes them. */
function emptyDiff([first, ...rest]: readonly CommandStep[]): string | undefined {
  if (first?.program !== 'git' || !first.args.includes('--name-only')) return undefined;
  const words = plainWords(splitAtDashes(first.args)[0], /^--diff-filter$/).join(' ');
  return /^diff(?: HEAD)?$/.test(words) && rest.length > 0 ? '`git diff` of uncommitted files' : undefined;
}
