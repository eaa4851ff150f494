import { oneLine, plural } from '@ralph/core/base';
import { describeFinding } from '@ralph/core/internal';
import type { Account, RunStatus } from '../account/account.js';
import type { Remark } from '../account/commits.js';
import { reviewOf, tagsOf } from '../account/review.js';
import { describeBranch, describeTry, headline, suggestions } from '../account/wording.js';
import { shortHash } from '../text/figures.js';
import type { Line, Style } from '../text/terminal.js';

const MOST_SHOWN = 10;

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
export function summarize(account: Account, present: readonly Line[] = []): Line[] {
  const { status, detail, start } = account;
  const head: Line[] = [
    [[STATUS_STYLES[status], status], `: ${headline(account)}`],
    ...present,
    ...(detail ? [[detail]] : []),
    [['bold', start.branch], ` ${describeBranch(account)}`],
  ];
  return paragraphs([head, ...forReview(account), ...leftOver(account), whatNext(account)]);
}

export function paragraphs(blocks: readonly (readonly Line[])[]): Line[] {
  return blocks.filter((block) => block.length > 0).flatMap((block, at) => (at === 0 ? block : [[], ...block]));
}

function forReview(account: Account): Line[][] {
  const review = reviewOf(account);
  const { isCompared, verdict, risky, assertions, assertionCount, escapes, dependencies } = review;
  const remark = ({ place, text }: Remark): Line => [['cyan', oneLine(place)], `  ${oneLine(text, 120)}`];
  const commits = risky.map(
    (commit): Line => [
      ['cyan', shortHash(commit.hash)],
      `  ${oneLine(commit.summary, 100)}`,
      ['dim', `  (${tagsOf(commit, review)})`],
    ],
  );
  return [
    !isCompared ? [] : risky.length > 0 ? section(verdict, commits) : [[['bold', `${verdict}.`]]],
    section(`${plural(assertionCount, 'assertion')} added`, assertions.map(remark), assertionCount),
    section(`${plural(escapes.length, 'escape')} let through`, escapes.map(remark)),
    section(
      'New dependencies',
      dependencies.map((name) => [oneLine(name)]),
    ),
  ];
}

function leftOver({ parked, flaky, unjudged, status }: Account): Line[][] {
  const saved = status === 'running' ? [] : unjudged.filter(({ commit }) => commit);
  return [
    section(
      `${plural(parked.length, 'finding')} parked`,
      parked.map(({ finding, tried }): Line => {
        const tries = [...new Set(tried.map(describeTry))].join('; ');
        return [oneLine(describeFinding(finding), 160), ['dim', tries && `  (${tries})`]];
      }),
    ),
    section(
      `${plural(flaky.length, 'flaky test')} set aside`,
      flaky.map((finding) => [oneLine(describeFinding(finding), 160)]),
    ),
    section(
      'Saved, but not judged',
      saved.map(({ iteration, task }) => [`iteration ${iteration}: ${oneLine(task, 120)}`]),
    ),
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

export function section(title: string, items: readonly Line[], count = items.length): Line[] {
  if (count === 0) return [];
  const shown = items.slice(0, MOST_SHOWN);
  const rest: Line[] = count > shown.length ? [[['dim', `… and ${count - shown.length} more`]]] : [];
  return [[['bold', `${title}:`]], ...[...shown, ...rest].map((line) => ['  ', ...line])];
}
