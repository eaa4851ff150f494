import type { RunContext } from '../context/run-context.js';
import type { Policy } from '../goal/policy.js';
import type { Drop } from '../journal/state.js';
import { type Briefing, writePrompt } from '../prompt/prompt.js';
import { lineReader } from '../prompt/sources.js';
import type { Repository } from '../workspace/repository.js';
import { auditCommand } from './audit-command.js';
import { findingsFile, memoryFile } from './call.js';
import { dropsIn } from './drops.js';
import { RECENT_COMMITS } from './prompt-history.js';

/** Where the agent will work. Attended work has no scratch folder, and no memory. */
interface Desk {
  root: string;
  cwd: string;
  scratch?: string;
}

interface Particulars extends Omit<Briefing, 'settings' | 'readLine' | 'unattended' | 'drops'> {
  policy: Policy;
  memory?: string;
  drops?: readonly Drop[];
}

/** Adds what the settings, the CLI and the folder give to a prompt. Runs, `next` and `--dry-run` all come here. */
export function promptFor({ settings }: RunContext, desk: Desk, particulars: Particulars): string {
  const { scratch } = desk;
  const { texts, policy, memory = '', drops = [] } = particulars;
  return writePrompt({
    ...particulars,
    settings: { ...settings, runtime: policy.runtime },
    texts: [...texts, ...(settings.sections?.(desk.cwd) ?? [])],
    drops: dropsIn(drops, particulars.batch),
    readLine: lineReader(desk),
    unattended:
      scratch === undefined
        ? undefined
        : {
            memory,
            memoryFile: memoryFile({ scratch }),
            findingsFile: findingsFile({ scratch }),
            audit: auditCommand({ scratch }),
          },
  });
}

/** Their subjects, newest first. */
export async function recentCommits({ git }: Repository, commit: string): Promise<string[]> {
  return (await git.text(['log', `-${RECENT_COMMITS}`, '--format=%s', commit, '--'])).split('\n');
}
