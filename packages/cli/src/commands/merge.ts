import { oneLine } from '@ralph/core/base';
import { mergeFor, mergeTarget, previewMerge, redactor, takeOf } from '@ralph/core/internal';
import type { Job } from '../config/goal.js';
import { type Flags, flagOf, type OptionName } from '../config/options.js';
import { catchUp } from '../nightly/catch-up.js';
import type { Runner } from '../nightly/job.js';
import { withRetries } from '../nightly/retries.js';
import { shortHash } from '../text/figures.js';
import { print, printError, printJson } from '../text/terminal.js';
import { runFlags } from './converge.js';
import { cloneRequest } from './request.js';

/** These steer an agent's work, and `merge` calls none. They are taken, so that shards and merge can share their flags. */
const FOR_AGENTS: readonly OptionName[] = [
  ...(['agent', 'plan', 'prompt', 'memory', 'bugs', 'workers', 'batchSize', 'shard', 'commitTemplate'] as const),
  ...(['maxIterations', 'retries', 'repairs', 'stall', 'requireAgent'] as const),
];

export async function merge(flags: Flags, branches: readonly string[]): Promise<number> {
  const idle = FOR_AGENTS.filter((name) => name in flags).map(flagOf);
  if (idle.length > 0)
    printError(
      `warning: \`ralph merge\` takes commits as they are and asks no agent for more, so it has no use for ${idle.join(', ')}.`,
    );
  const runner: Runner = async (options, remote) => {
    // A shard may have moved to a successor branch, whose name the job's command line cannot hold.
    const latest: string[] = [];
    const own = remote && (await mergeTarget(remote.repository, options));
    for (const name of branches) {
      const newest = remote ? await withRetries(remote.signal, () => catchUp(remote, name)) : name;
      // The result's own earlier take is meant as it is named: its newest successor is the result.
      latest.push(own && takeOf(own, name) ? name : newest);
    }
    return mergeFor(options, latest);
  };
  return (await runFlags(flags, { runner, preview: (job) => printOffers(job, branches) })).exitCode;
}

async function printOffers(job: Job, branches: readonly string[]): Promise<void> {
  const redact = redactor();
  const commits = (await previewMerge(cloneRequest(job.options), branches)).map(({ branch, commit, subject }) => ({
    branch,
    commit,
    subject: redact(subject),
  }));
  if (job.config.output === 'json') return printJson({ type: 'offers', commits });
  for (const { branch, commit, subject } of commits) print(`${shortHash(commit)} of ${branch}: ${oneLine(subject)}`);
  if (commits.length === 0) printError('There is no commit to merge.');
}
