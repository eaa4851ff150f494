import type { RunContext } from '../context/run-context.js';
import { type Briefing, writePrompt } from '../prompt/prompt.js';
import { lineReader } from '../prompt/sources.js';
import type { Repository } from '../workspace/repository.js';
import { findingsFile, memoryFile } from './call.js';
import { dropsIn } from './drops.js';

export const RECENT_COMMITS = 6;

/** Where the agent will work. Attended work has no scratch folder, and no memory. */
interface Desk {
  root: string;
  cwd: string;
  scratch?: string;
}

type Particulars = Omit<Briefing, 'settings' | 'readLine' | 'unattended' | 'drops'> & { memory?: string };

/** Adds what the settings, the CLI and the folder give to a prompt. Runs, `next` and `--dry-run` all come here. */
export function promptFor({ settings, hooks, drops }: RunContext, desk: Desk, particulars: Particulars): string {
  const { scratch } = desk;
  const { texts, memory = '' } = particulars;
  return writePrompt({
    ...particulars,
    settings,
    texts: [...texts, ...(hooks.texts?.(desk.cwd) ?? [])],
    drops: dropsIn(drops, particulars.batch),
    readLine: lineReader(desk),
    unattended:
      scratch === undefined
        ? undefined
        : { memory, memoryFile: memoryFile({ scratch }), findingsFile: findingsFile({ scratch }) },
  });
}

/** Their subjects, newest first. */
export async function recentCommits({ git }: Repository, commit: string): Promise<string[]> {
  return (await git.text(['log', `-${RECENT_COMMITS}`, '--format=%s', commit, '--'])).split('\n');
}
