import { oneLine, plural, some } from '@ralph/core/base';
import { describeFinding, dropFromBranch } from '@ralph/core/internal';
import { badInput } from '../base/errors.js';
import type { Flags } from '../config/options.js';
import { catchUp } from '../nightly/catch-up.js';
import { pushBranch } from '../nightly/parts.js';
import { withRetries } from '../nightly/retries.js';
import { fetchState, pushState } from '../nightly/shared-state.js';
import { shortHash } from '../text/figures.js';
import { print, printJson } from '../text/terminal.js';
import { openTarget } from './result-branch.js';

export async function drop({ reason, ...flags }: Flags, what: string | undefined): Promise<number> {
  if (!what)
    throw badInput('Say what to take back: ralph drop COMMIT --reason TEXT, or ralph drop FILE:LINE --reason TEXT.');
  if (typeof reason !== 'string' || !reason.trim())
    throw badInput('Say why, with --reason TEXT. The report shows it, and so does any later prompt for that code.');
  const { job, knowsGoal, pushing, request } = await openTarget(flags, 'optional');
  const fetching = request(async (remote, name) => {
    await withRetries(remote.signal, () => catchUp(remote, name));
    await withRetries(remote.signal, () => fetchState(remote, name));
  });
  const { name, ...dropped } = await dropFromBranch(fetching, { what, reason, measures: knowsGoal });
  const { branch, commit, before, after, parked } = dropped;
  if (pushing) {
    await pushBranch(pushing.remote, branch, commit);
    // The branch may be squashed and deleted before any run has read the commit.
    await withRetries(pushing.remote.signal, () => pushState(pushing.remote, name));
  }
  if (job.config.output === 'json') {
    printJson(dropped);
    return 0;
  }
  print(`Dropped ${what} with ${shortHash(commit)} on ${branch}${knowsGoal ? `: ${before} -> ${after}` : ''}.`);
  if (!knowsGoal)
    print('This clone does not know the goal, so no metric or check was run. The next run parks what came back.');
  if (parked.length > 0)
    print(`${plural(parked.length, 'finding')} parked with your reason, until \`ralph resume --retry-parked\`:`);
  for (const line of some(
    parked.map(({ finding }) => oneLine(describeFinding(finding))),
    10,
  ))
    print(`  ${line}`);
  if (pushing) print(`Pushed ${branch} to ${pushing.remote.name}.`);
  return 0;
}
