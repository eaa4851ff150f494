import { messageOf } from '@ralph/core/base';
import { keptReview, liveRuns, type Repository, type RunRecord, reviewAgain } from '@ralph/core/internal';
import { type Account, changesToday, readAccount } from '../account/account.js';
import { readInvocation } from '../account/invocation.js';
import { interruption } from '../base/interrupt.js';
import { printError } from '../text/terminal.js';

/** The account of a run. If people have changed its branch since, as by a revert, that is first reviewed again, once. */
export async function readCurrentAccount(repository: Repository, record: RunRecord): Promise<Account> {
  const { start, end, folder } = record;
  const isIdle = end !== undefined && liveRuns(repository).length === 0;
  const today = isIdle && readInvocation(folder)?.redacted === false && (await changesToday(repository, record));
  if (today && !keptReview(repository, today)) {
    printError(`note: ${start.branch} has changed since its last review, so it is measured and reviewed again.`);
    try {
      const { openTarget } = await import('./result-branch.js');
      const { request } = await openTarget({ branch: start.branch }, 'needed');
      await reviewAgain(
        request(async () => {}),
        start.run,
        today,
      );
    } catch (error) {
      interruption().throwIfAborted();
      printError(`warning: That failed. ${messageOf(error)}`);
    }
  }
  return readAccount(repository, record);
}
