import type { Parked, StartEvent } from '@ralph/core';
import { oneLine, plural, shellWord } from '@ralph/core/base';
import { DROPPED, isDropped } from '@ralph/core/internal';
import { isCodefix } from '../base/codefix.js';
import { duration, spending } from '../text/figures.js';
import type { Account, History, Unjudged } from './account.js';
import { isReassuring } from './kinds.js';

export interface Suggestion {
  command: string;
  why: string;
}

/** Such as "125 -> 0 in 21 iterations, 14m 2s, 1.20M tokens, $4.20". */
export function headline({ start, value, iterations, durationMs, usage }: History, arrow = '->'): string {
  const target = start.target === 0 ? '' : ` (target ${start.target})`;
  const effort = [plural(iterations.length, 'iteration'), duration(durationMs), ...spending(usage)];
  return `${start.value} ${arrow} ${value}${target} in ${effort.join(', ')}`;
}

/** What the branch holds, and what became of it. Follows the branch's name. */
export function describeBranch({ commits, branch, status }: Account): string {
  if (branch === 'lost') return 'is gone, and git no longer has its commits.';
  if (commits.length === 0 && branch !== 'moved') return 'holds no commit beyond your own.';
  const first = commits.find(({ origin }) => origin === 'earlier-run')?.before;
  const origins = [
    ['this-run', 'from this run'],
    ['earlier-run', `from earlier runs${first === undefined ? '' : `, which began at ${first}`}`],
    ['snapshot', 'with work that you had not committed'],
    ['groundwork', 'to prepare the run'],
    ['drop', 'by `ralph drop`'],
    ['other', 'not made by Ralph'],
  ].flatMap(([origin, words]) => {
    const count = commits.filter((commit) => commit.origin === origin).length;
    if (count === 0) return [];
    return count < commits.length ? `${count} ${words}` : `${count > 1 ? 'all ' : ''}${words}`;
  });
  const isMixed = commits.some(({ origin }) => origin !== 'this-run');
  const held = `${plural(commits.length, 'commit')}${isMixed ? ` (${origins.join(', ')})` : ''}`;
  if (branch === 'merged') return `holds ${held}. Your checkout has ${commits.length === 1 ? 'it' : 'them all'}.`;
  if (branch === 'as-left' || status === 'running') return `holds ${held}.`;
  return `held ${held}. It has since ${branch === 'moved' ? 'changed, and the review covers what it holds now' : 'been deleted'}.`;
}

export function describeTry({ agent, reason }: Parked['tried'][0]): string {
  return reason === DROPPED ? `dropped by ${oneLine(agent, 40)}` : `${oneLine(agent, 40)}: ${reason}`;
}

export function describeUnjudged({ commit }: Unjudged, { status }: History): string {
  return status === 'running' ? 'under way' : commit ? 'saved, but not judged' : 'cut short';
}

/** What to type next, the most useful first. */
export function suggestions(account: Account): Suggestion[] {
  const { start, status, value, commits, branch, isLast, iterations } = account;
  const name = shellWord(start.branch);
  const step = (command: string, why: string): Suggestion => ({ command, why });
  const about = (command: string): string => `ralph ${command}${isLast ? '' : ` --branch ${name}`}`;
  if (status === 'running') return [step(about('log'), 'see the iterations so far')];
  const again = account.canResume ? about('resume') : '(the same command)';
  if (branch === 'moved') {
    return [
      ...(account.parked.some(isDropped) ? [step(`${again} --retry-parked`, 'have what was dropped fixed anew')] : []),
      step(`ralph diff --review --branch ${name}`, 'read each place with its code'),
      step(`ralph diff --branch ${name}`, 'see what the branch holds now'),
    ];
  }
  if (branch === 'lost' || branch === 'deleted') return [];
  const steps = [...lastRefusal(account, about), ...waysToContinue(account, again)];
  if (commits.every(({ origin }) => origin === 'snapshot'))
    return iterations.length > 0 ? [step(about('log'), 'see what was tried'), ...steps] : steps;
  const toReview = account.review.places.some((place) => !isReassuring(place))
    ? [step(about('diff --review'), 'read each place with its code')]
    : [];
  steps.push(...toReview, step(about('diff'), 'read the changes'), step(about('report'), 'see it all on one page'));
  if (branch === 'merged' || describeUnfinished(start, value)) return steps;
  if (status === 'converged' && value > start.target)
    return [...steps, step(`ralph merge ${name}`, "land this shard: add the others' branches and your --metric")];
  const first = commits.some(({ origin }) => origin === 'snapshot') ? '; commit or stash your own changes first' : '';
  return [
    ...steps,
    step(`git merge ${name}`, `take ${status === 'converged' ? 'them' : 'what is done so far'}${first}`),
  ];
}

/** A stall may be the judge's mistake, which only the attempt and the whole objection can show. */
function lastRefusal({ status, iterations }: Account, about: (command: string) => string): Suggestion[] {
  const refused = iterations.findLast(({ reason }) => reason === 'guard' || reason === 'check' || reason === 'review');
  if (status !== 'stalled' || !refused) return [];
  return [
    { command: about(`log --iteration ${refused.iteration}`), why: 'read why it was refused' },
    { command: about(`diff --iteration ${refused.iteration}`), why: 'see what was refused' },
  ];
}

function waysToContinue({ status, parked, start }: Account, again: string): Suggestion[] {
  if (status === 'converged') return [];
  if (status !== 'stalled')
    return [{ command: again, why: status === 'failed' ? 'go on, once the error is mended' : 'go on from here' }];
  const hasModel = start.agents.some((agent) => !isCodefix(agent));
  const other = { command: `${again} --agent <agent>`, why: `go on with ${hasModel ? 'another' : 'a'} model` };
  if (parked.length === 0) return [other];
  if (parked.every(({ tried }) => tried.every(({ reason }) => reason === 'agent-failed')))
    return [{ command: again, why: 'go on, once the agent works' }, other];
  const retry = { command: `${again} --retry-parked`, why: 'try what is parked again' };
  // A new agent gets no chance at what a person dropped.
  return parked.every(isDropped) ? [retry] : [other, retry];
}

/** Half an upgrade is worse than none, whereas any other goal's progress is safe to merge. The text starts in lower case. */
export function describeUnfinished(
  { upgrade = [], target }: Pick<StartEvent, 'upgrade' | 'target'>,
  value: number | null,
): string | undefined {
  if (upgrade.length === 0 || value === null || value <= target) return undefined;
  return `the upgrade is not finished: the new version is in place, with ${plural(value, 'finding')} left to mend.`;
}
