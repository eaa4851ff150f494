import { oneLine } from '@ralph/core/base';
import { isDropped, type RunRecord, successorName, takeOf } from '@ralph/core/internal';
import { readAccount } from '../account/account.js';
import { markdownReport } from '../report/markdown.js';
import { withoutSecrets } from './credentials.js';
import { describeRuns, REPORT_CHARACTERS } from './description.js';
import { findPullRequest } from './gh.js';
import { type Offered, offer } from './offer.js';
import type { Remote } from './remote.js';

export interface Proposal {
  record: RunRecord;
  /** The result branch, without a successor's suffix. */
  name: string;
  /** The branch to merge into. By default the repository's. */
  base: string | undefined;
}

/** Opens a draft for the result branch, or adds this run to the one that is open. */
export async function propose(remote: Remote, { record, name, base }: Proposal): Promise<Offered> {
  const { start, end } = record;
  const report = withoutSecrets(
    await markdownReport(remote.repository, await readAccount(remote.repository, record), {
      maxCharacters: REPORT_CHARACTERS,
    }),
  );
  const take = takeOf(name, start.branch) ?? 1;
  const goal = start.upgrade
    ? `upgrade to ${start.upgrade.join(', ')}`
    : `bring ${start.metrics.join(', ')} to ${start.target}`;
  return offer(remote, {
    branch: start.branch,
    earlier: Array.from({ length: take - 1 }, (_, at) => successorName(name, at + 1)),
    base,
    commits: { base: start.base, tip: end?.commit ?? start.commit },
    title: oneLine(withoutSecrets(`ralph: ${goal}${start.only ? ` in ${start.only.join(', ')}` : ''}`), 120),
    mayOpen: true,
    async describe(open) {
      // A drop changes the branch with no iteration.
      if (open !== undefined && end?.iterations === 0 && !end.parked.some(isDropped)) return undefined;
      return describeRuns(open ?? (await predecessorNote(remote, name, start.branch)), start.run, report);
    },
  });
}

/** The older one may be under review, so closing it is left to a person. */
async function predecessorNote(remote: Remote, name: string, branch: string): Promise<string> {
  const take = takeOf(name, branch) ?? 1;
  const older = take > 1 ? await findPullRequest(remote, successorName(name, take - 1)) : undefined;
  return older ? `This starts over from the base and replaces #${older.number}, which gets no more commits.` : '';
}
