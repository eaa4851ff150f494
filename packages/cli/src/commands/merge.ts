import { mergeFor } from '@ralph/core/internal';
import type { Flags } from '../config/options.js';
import { catchUp } from '../nightly/catch-up.js';
import type { Runner } from '../nightly/job.js';
import { withRetries } from '../nightly/retries.js';
import { runFlags } from './converge.js';

export async function merge(flags: Flags, branches: readonly string[]): Promise<number> {
  const runner: Runner = async (hooks, options, remote) => {
    // A shard may have moved to a successor branch, whose name the job's command line cannot hold.
    const latest: string[] = [];
    for (const name of branches)
      latest.push(remote ? await withRetries(remote.signal, () => catchUp(remote, name)) : name);
    return mergeFor(hooks, options, latest);
  };
  return (await runFlags(flags, { runner })).exitCode;
}
