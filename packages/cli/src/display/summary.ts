import type { Parked } from '@ralph/core';
import { oneLine, plural } from '@ralph/core/base';
import { describeFinding } from '@ralph/core/internal';
import type { Account, RunStatus } from '../account/account.js';
import { describeBranch, describeTry, headline, suggestions } from '../account/wording.js';
import { paragraphs, section } from '../text/sections.js';
import type { Line, Style } from '../text/terminal.js';
import { listReview } from './review.js';

const STATUS_STYLES: Record<RunStatus, Style> = {
  converged: 'green',
  running: 'cyan',
  limit: 'yellow',
  stalled: 'yellow',
  interrupted: 'yellow',
  killed: 'red',
  failed: 'red',
};

/** What a run achieved, what needs a person, and what to type next. `present` follows the first line. */
export function summarize(account: Account, present: readonly Line[] = [], all = false): Line[] {
  const { status, start, detail, isLast } = account;
  const opener = `ralph status --all${isLast ? '' : ` --run ${start.run}`}`;
  const head: Line[] = [
    [[STATUS_STYLES[status], status], `: ${headline(account)}`],
    ...present,
    ...(detail ? [[detail]] : []),
    [['bold', start.branch], ` ${describeBranch(account)}`],
  ];
  return paragraphs([
    head,
    listReview(account.review, all, opener),
    ...leftOver(account, all, opener),
    whatNext(account),
  ]);
}

function leftOver({ parked, flaky, unjudged, status }: Account, all: boolean, opener: string): Line[][] {
  const list = (title: string, items: Line[]): Line[] => section(title, items, all ? items.length : undefined, opener);
  const saved = status === 'running' ? [] : unjudged.filter(({ commit }) => commit);
  return [
    list(
      `${plural(parked.length, 'finding')} parked`,
      parked.map((each, at) => describeParked(each, parked[at - 1])),
    ),
    list(
      `${plural(flaky.length, 'flaky test')} set aside`,
      flaky.map((finding) => [oneLine(describeFinding(finding), 160)]),
    ),
    list(
      'Saved, but not judged',
      saved.map(({ iteration, task }) => [`iteration ${iteration}: ${oneLine(task, 120)}`]),
    ),
  ];
}

/** Findings of one batch often share their reason, which is then given once. */
function describeParked({ finding, tried }: Parked, previous: Parked | undefined): Line {
  const tries = [...new Set(tried.map(describeTry))].join('; ');
  const why = tried.at(-1)?.detail;
  const isNew = why && why !== previous?.tried.at(-1)?.detail;
  return [
    oneLine(describeFinding(finding), 160),
    ['dim', tries && `  (${tries})`],
    isNew ? `\n    ${oneLine(why, 400)}` : '',
  ];
}

function whatNext(account: Account): Line[] {
  const steps = suggestions(account);
  const width = Math.max(...steps.map(({ command }) => command.length));
  return section(
    'Next',
    steps.map(({ command, why }) => [
      ['cyan', command.padEnd(width)],
      ['dim', `  # ${why}`],
    ]),
  );
}
