import { oneLine, plural, some } from '@ralph/core/base';
import { describeFinding, dropFromBranch } from '@ralph/core/internal';
import { badInput } from '../base/errors.js';
import type { Flags } from '../config/options.js';
import { catchUp } from '../nightly/catch-up.js';
import { pushBranch } from '../nightly/parts.js';
import { withRetries } from '../nightly/retries.js';
import { fetchState, pushState } from '../nightly/shared-state.js';
import { shortHash } from '../text/figures.js';
import { print, printError, printJson } from '../text/terminal.js';
import { openTarget } from './result-branch.js';

const MOST_SHOWN = 10;
/** The stand-ins for a reason that reports, help and docs print. */
const PLACEHOLDER = /^(?:[^\p{L}\p{N}]*|<.*>|TEXT)$/u;

export async function drop({ reason, at, ...flags }: Flags, what: readonly string[]): Promise<number> {
  if (what.length === 0)
    throw badInput('Say what to take back: ralph drop COMMIT --reason TEXT, or ralph drop FILE:LINE --reason TEXT.');
  if (typeof reason !== 'string' || PLACEHOLDER.test(reason.trim()))
    throw badInput(
      'Say why in your own words, with --reason. The report shows it, and so does any later prompt for that code.',
    );
  const { job, knowsGoal, pushing, request } = await openTarget(flags, 'optional');
  const fetching = request(async (remote, name) => {
    await withRetries(remote.signal, () => catchUp(remote, name));
    await withRetries(remote.signal, () => fetchState(remote, name));
  });
  const order = { what, at: typeof at === 'string' ? at : undefined, reason, measures: knowsGoal };
  const outcome = await dropFromBranch(fetching, order);
  const { name, branch, commit } = outcome;
  const subject = what.length > 1 ? `the changes in ${plural(what.length, 'file')}` : oneLine(what.join(), 200);
  if (outcome.kind === 'already-back' && !pushing) throw badInput(`That is taken back on ${branch} already.`);
  if (pushing) {
    await pushBranch(pushing.remote, branch, commit).catch((error: unknown) => {
      printError(`note: The drop is on ${branch} here. Give the same command again to push it.`);
      throw error;
    });
    // The branch may be squashed and deleted before any run has read the commit.
    await withRetries(pushing.remote.signal, () => pushState(pushing.remote, name));
  }
  const { kind, name: _name, ...dropped } = { from: null, before: null, after: null, parked: [], ...outcome };
  if (job.config.output === 'json') {
    printJson(dropped);
    return 0;
  }
  if (kind === 'already-back') {
    print(`That was taken back already. Pushed ${branch} to ${pushing?.remote.name}.`);
    return 0;
  }
  const { before, after, parked } = dropped;
  print(`Dropped ${subject} with ${shortHash(commit)} on ${branch}${knowsGoal ? `: ${before} -> ${after}` : ''}.`);
  if (!knowsGoal)
    print('This clone does not know the goal, so no metric or check was run. The next run parks what came back.');
  if (parked.length > 0)
    print(`${plural(parked.length, 'finding')} parked with your reason, until \`ralph resume --retry-parked\`:`);
  for (const line of some(
    parked.map(({ finding }) => oneLine(describeFinding(finding))),
    MOST_SHOWN,
  ))
    print(`  ${line}`);
  if (parked.length > MOST_SHOWN) print('`ralph status --all` lists them all.');
  if (pushing) print(`Pushed ${branch} to ${pushing.remote.name}.`);
  return 0;
}
