import { plural } from '@ralph/core/base';
import { findRun, openRepository, type Repository, type RunRecord, resolveCommit } from '@ralph/core/internal';
import { readHistory } from '../account/account.js';
import { chooseIteration, requireRun } from '../account/choose.js';
import { type Changes, changesOfBranch, commitsBetween, commitsOfRun } from '../account/commits.js';
import { DIFF, REMOVED, shownCommit } from '../account/patches.js';
import { type Review, readReview } from '../account/review.js';
import { describeBranch } from '../account/wording.js';
import { badInput } from '../base/errors.js';
import type { Flags } from '../config/options.js';
import { listReview, showReview } from '../display/review.js';
import { shortHash } from '../text/figures.js';
import { printPatch } from '../text/patch.js';
import { printError, printLines } from '../text/terminal.js';
import { readCurrentAccount } from './current-review.js';

/** With its review, where that has been read already. */
type Range = Changes & { review?: Review };

/** Well within what a command line holds on Windows. */
const MOST_PATH_CHARACTERS = 20_000;

/** Stdout gets the patch alone. Whatever must be said about it goes to stderr. */
export async function diff(flags: Flags): Promise<number> {
  const repository = await openRepository(process.cwd());
  if (flags.review && (flags.stat || flags.runtimeOnly))
    throw badInput('--review shows places, and --stat and --runtime-only show files. Give one or the other.');
  const range = await chooseRange(repository, flags);
  if (!range) return 0;
  const review = async (): Promise<Review> => range.review ?? readReview(repository, range);
  if (flags.review) {
    const lines = showReview(await review(), flags.all === true);
    if (lines.length === 0) printError('There is nothing to review.');
    printLines(lines);
    return 0;
  }
  const show = async (from: string, to: string, files: readonly string[] = []): Promise<number> => {
    const form = flags.stat
      ? [`--stat=${process.stdout.columns || 120}`]
      : process.stdout.isTTY
        ? ['-p']
        : ['-p', '--binary'];
    const paths = files.join(' ').length > MOST_PATH_CHARACTERS ? [] : files;
    const patch = await repository.git.bytes([...DIFF, ...form, from, to, '--', ...paths]);
    printPatch(patch);
    return patch.length;
  };
  if (!flags.runtimeOnly) {
    if ((await show(range.base, range.tip)) === 0) printError('There are no changes.');
    // After the patch, where a terminal leaves it in view. A pager would be written over.
    const isPaged = process.stderr.isTTY && !process.stdout.isTTY;
    const lines = isPaged ? [] : listReview(await review(), flags.all === true, '--all');
    if (lines.length > 0) printLines([[], ...lines], process.stderr);
    return 0;
  }
  const risky = range.commits.filter(({ runtime, origin }) => runtime !== 'same' && origin !== 'snapshot');
  if (risky.length === 0) printError('Nothing here can change behaviour.');
  for (const { hash, summary, runtimeFiles } of risky) {
    printLines([[['yellow', `commit ${shortHash(hash)}`], ` ${summary}`]]);
    await show(`${hash}^`, hash, runtimeFiles);
  }
  return 0;
}

async function chooseRange(repository: Repository, flags: Flags): Promise<Range | undefined> {
  const { branch, run, iteration } = flags;
  if (iteration !== undefined) return iterationRange(repository, requireRun(repository, flags), iteration);
  // A branch that was built elsewhere has no journal here.
  if (typeof branch === 'string' && !run && !findRun(repository, ({ start }) => start.branch === branch)) {
    const range = await changesOfBranch(repository, branch, repository.folder);
    if (range) {
      const name = branch.replace(/^origin\//, '');
      return {
        ...range,
        review: { ...(await readReview(repository, range)), dropFrom: { branch: name, tip: range.tip } },
      };
    }
  }
  const account = await readCurrentAccount(repository, requireRun(repository, flags));
  const { start, tip, commits } = account;
  const told = `${start.branch} ${describeBranch(account)}`;
  if (account.branch === 'lost') throw badInput(told);
  const own = commits.filter(({ origin }) => origin === 'this-run');
  if (run) {
    if (own.length < commits.length || account.branch === 'moved')
      printError(`note: This is the run's own part, ${plural(own.length, 'commit')}. ${told}`);
    return { base: start.commit, tip, commits: own, folder: start.folder };
  }
  if (account.branch === 'moved') {
    printError(`note: ${start.branch} has changed since its last run here. This is all that it holds now.`);
    return { ...account.shown, review: account.review };
  }
  if (own.length < commits.length) printError(`note: ${told} This is all of it; --run shows the last run's part.`);
  return { base: start.base, tip, commits, folder: start.folder, review: account.review };
}

async function iterationRange(repository: Repository, record: RunRecord, given: unknown): Promise<Range | undefined> {
  const event = chooseIteration(readHistory(repository, record), given);
  const to = shownCommit(event);
  if (!to) {
    printError(`Iteration ${event.iteration} ${event.type === 'attempt' ? 'has saved no edits' : 'edited nothing'}.`);
    return undefined;
  }
  if (!(await resolveCommit(repository, to))) throw badInput(`Iteration ${event.iteration}: ${REMOVED}`);
  if (event.type === 'attempt') printError('note: This attempt has not been judged.');
  else if (event.outcome === 'salvaged' && event.attempt)
    printError(`note: This is what was salvaged. The whole attempt: git show ${shortHash(event.attempt)}`);
  else if (!event.commit) printError(`note: This attempt is ${event.outcome}, and made no commit on the branch.`);
  const judged = event.type === 'iteration' ? commitsOfRun({ ...record, events: [{ ...event, commit: to }] }) : [];
  const base = await repository.git.text(['rev-parse', `${to}^`]);
  const commits = judged.length > 0 ? judged : await commitsBetween(repository, base, to);
  return { base, tip: to, commits, folder: record.start.folder };
}
