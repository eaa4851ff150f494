import { join } from 'node:path';
import { oneLine, writeWhole } from '@ralph/core/base';
import { type RunRecord, successorName, takeOf } from '@ralph/core/internal';
import { markdownReport } from '../report/markdown.js';
import { withoutSecrets } from './credentials.js';
import { describeRuns, REPORT_CHARACTERS } from './description.js';
import { findPullRequest, gh } from './gh.js';
import type { Remote } from './remote.js';
import { withRetries } from './retries.js';

export interface Proposal {
  record: RunRecord;
  /** The result branch, without a successor's suffix. */
  name: string;
  /** The branch to merge into. By default the repository's. */
  base: string | undefined;
}

/** Opens a draft for the result branch, or adds this run to the one that is open. Gives its address, if there is one. */
export async function propose(remote: Remote, { record, name, base }: Proposal): Promise<string | undefined> {
  const { repository } = remote;
  const { start, end, folder } = record;
  const report = withoutSecrets(await markdownReport(repository, record, { maxCharacters: REPORT_CHARACTERS }));
  const isEmpty = (await repository.git.try(['diff-tree', '--quiet', '-r', start.base, end?.commit ?? start.commit]))
    .ok;
  const body = (earlier: string): string[] => {
    const file = join(folder, 'pull-request.md');
    writeWhole(file, describeRuns(earlier, start.run, report));
    return ['--body-file', file];
  };
  // Each try looks again: a request may have worked though its answer was lost.
  return withRetries(remote.signal, async () => {
    const open = await findPullRequest(remote, start.branch);
    if (open) {
      if (end?.iterations !== 0) await gh(remote, ['edit', String(open.number), ...body(open.body)]);
      return open.url;
    }
    if (isEmpty) return undefined;
    const title = oneLine(`ralph: bring ${start.metrics.join(', ')} to ${start.target}`, 120);
    const where = ['--head', start.branch, ...(base ? ['--base', base] : [])];
    const intro = await predecessorNote(remote, name, start.branch);
    return (await gh(remote, ['create', '--draft', ...where, '--title', title, ...body(intro)])).split('\n').at(-1);
  });
}

/** The older one may be under review, so closing it is left to a person. */
async function predecessorNote(remote: Remote, name: string, branch: string): Promise<string> {
  const take = takeOf(name, branch) ?? 1;
  const older = take > 1 ? await findPullRequest(remote, successorName(name, take - 1)) : undefined;
  return older ? `This starts over from the base and replaces #${older.number}, which gets no more commits.` : '';
}
