import { existsSync, realpathSync } from 'node:fs';
import { resolve } from 'node:path';
import { isInside, pathFrom } from '../base/files.js';
import { oneLine, plural, some } from '../base/text.js';
import type { ValidReading } from '../goal/metric.js';
import type { Context } from '../process/command.js';
import { foldersOf } from '../workspace/on-disk.js';
import type { Repository } from '../workspace/repository.js';

/**
 * A finding whose path leads out of the clone still counts, but no agent gets it: the agent would edit a file that is
 * neither judged nor reverted, and may be the user's own.
 */
export function withholdOutside(reading: ValidReading, { root, cwd }: Pick<Context, 'root' | 'cwd'>): ValidReading {
  const { findings = [], notices = [] } = reading;
  const [realRoot, realCwd] = [real(root), real(cwd)];
  const files = [...new Set(findings.map(({ file }) => file))];
  const outside = new Set(files.filter((file) => !isInside(realRoot, real(resolve(realCwd, file)))));
  if (outside.size === 0) return reading;
  const count = plural(findings.filter(({ file }) => outside.has(file)).length, 'finding');
  const named = oneLine(some([...outside], 3).join(', '), 400);
  return {
    ...reading,
    findings: findings.map((finding) => (outside.has(finding.file) ? { ...finding, waits: true } : finding)),
    notices: [
      ...notices,
      `The value includes ${count} outside the repository, which no agent is given: ${named}. Leave such files out of the metric.`,
    ],
  };
}

/** Where links lead. A tool may name a file that does not exist. */
function real(path: string): string {
  try {
    return realpathSync.native(path);
  } catch {
    return path;
  }
}

/** Tells the checkout's files that no clone has, whether untracked, ignored or in a worktree or repository of their own. */
export async function leftOutOf(
  clone: Pick<Context, 'cwd'>,
  { git, root, cwd }: Repository,
): Promise<(file: string) => boolean> {
  const others = await git.list(['ls-files', '--others', '--directory', '-z']);
  const untracked = new Set(others.map((path) => path.replace(/\/$/, '')));
  return (file) => {
    const path = pathFrom(root, resolve(cwd, file));
    return [...foldersOf(path), path].some((each) => untracked.has(each)) && !existsSync(resolve(clone.cwd, file));
  };
}

/** Names the other worktrees that lie inside the checkout, where a tool that reads no .gitignore counts them too. */
export async function describeInnerWorktrees({ git, root }: Repository): Promise<string[]> {
  const listing = await git.text(['worktree', 'list', '--porcelain']);
  const paths = [...listing.matchAll(/^worktree (.*)$/gm)].map(([, path = '']) => resolve(path));
  const inner = paths.filter((path) => path !== root && isInside(root, path)).map((path) => pathFrom(root, path));
  if (inner.length === 0) return [];
  return [
    `Your checkout holds another worktree (${some(inner, 3).join(', ')}). If the metric reads that too, the clone is right.`,
  ];
}
