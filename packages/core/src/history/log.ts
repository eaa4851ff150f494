import type { Git } from '../workspace/git.js';

export interface LogEntry {
  commit: string;
  parents: string[];
  author: string;
  message: string;
}

/** `args` choose and order the commits, as for `git log`. */
export async function readLog(git: Git, args: readonly string[]): Promise<LogEntry[]> {
  const entries = await git.list(['log', '-z', '--format=%H %P%n%an%n%B', ...args, '--']);
  return entries.map((entry) => {
    const [ids = '', author = '', ...lines] = entry.split('\n');
    const [commit = '', ...parents] = ids.trimEnd().split(' ');
    return { commit, parents, author, message: lines.join('\n') };
  });
}
