import { join } from 'node:path';
import { type Context, RalphError } from '@ralph/core';
import { excerpt, indent, readText } from '@ralph/core/base';
import { describeEnding, outputOf, succeeded } from '@ralph/core/internal';
import { packageManagerAt } from '../goals/commands.js';
import { foldersUp } from '../shell/packages.js';

/** Each brings the lockfile up to date, and runs no package's script. In CI, pnpm and Yarn would freeze it by default. */
const LOCK: Readonly<Record<string, string>> = {
  npm: 'npm install --package-lock-only --ignore-scripts --no-audit --no-fund',
  pnpm: 'pnpm install --lockfile-only --no-frozen-lockfile --ignore-scripts',
  bun: 'bun install --lockfile-only --ignore-scripts',
  yarn: 'yarn install --ignore-scripts --non-interactive',
};
const LOCK_MODERN_YARN = 'yarn install --no-immutable --mode=skip-build';

/** Brings the lockfile up to date with package.json. An error says that it could not `title`, and ends with `remedy`. */
export async function updateLockfile(context: Context, title: string, remedy: string): Promise<void> {
  const manager = packageManagerAt(context.cwd);
  const isModern = (folder: string): boolean => Boolean(readText(join(folder, 'yarn.lock'))?.includes('__metadata:'));
  const line = (manager === 'yarn' && foldersUp(context.cwd).some(isModern) ? LOCK_MODERN_YARN : LOCK[manager]) ?? '';
  const result = await context.run(line);
  context.signal.throwIfAborted();
  if (succeeded(result)) return;
  throw new RalphError(
    'setup-failed',
    `Could not ${title}: \`${line}\` ${describeEnding(result)}:\n${indent(excerpt(outputOf(result), 2000))}\n${remedy}`,
  );
}
