import type { IterationEvent, Parked } from '@ralph/core';
import { excerpt, plural } from '@ralph/core/base';
import { describeFinding, type Repository } from '@ralph/core/internal';
import { type Account, valueAfter } from '../account/account.js';
import { type Patches, REMOVED, readPatches, shownCommit } from '../account/patches.js';
import { describeBranch, describeTry, describeUnfinished, headline } from '../account/wording.js';
import { cost, duration, shortHash, sparkline, tokens } from '../text/figures.js';
import { changeOf, shortDescription } from '../text/lines.js';
import { withVisibleControls } from '../text/patch.js';
import { reviewSections } from './markdown-review.js';
import { fit, list, type Section } from './markdown-sections.js';
import { cell, code, fence } from './markdown-text.js';

const PATCH_CHARACTERS = 20_000;
const CHART_WIDTH = 60;

/** What needs a person comes first, and is the last to be cut. */
export async function markdownReport(
  repository: Repository,
  account: Account,
  { maxCharacters = Number.POSITIVE_INFINITY, all = false }: { maxCharacters?: number; all?: boolean } = {},
): Promise<string> {
  const patches = await readPatches(
    repository,
    account.iterations.flatMap((event) => shownCommit(event) ?? []),
    Math.min(PATCH_CHARACTERS, maxCharacters / 10),
  );
  const diffs = { head: '### Changes\n', items: account.iterations.flatMap((event) => change(event, patches)) };
  return fit(
    [opening(account), ...reviewSections(account.review, all), ...leftOver(account)],
    [table(account), diffs],
    maxCharacters,
  );
}

function opening(account: Account): Section {
  const { status, start, detail } = account;
  const listed = (items: readonly string[] = [], joiner = ', '): string => items.map((item) => code(item)).join(joiner);
  const unfinished = describeUnfinished(start, account.value);
  const paragraphs = [
    unfinished && `**Do not merge yet.** As of this run, ${unfinished}`,
    start.upgrade && `**Upgrade:** ${listed(start.upgrade)}`,
    `**Goal:** ${listed(start.metrics, ' + ')}${start.only ? `, only in ${listed(start.only)}` : ''}`,
    `${code(start.branch)} ${describeBranch(account)}`,
    status !== 'converged' && detail && fence(excerpt(detail, 1500)),
    account.iterations.length > 0 && fence(chart(account)),
  ];
  return {
    head: `## Ralph, ${status}: ${headline(account, '→')}`,
    items: paragraphs.flatMap((text) => (text ? `\n${text}` : [])),
  };
}

/** The branch's value after each iteration, with a cross under those that were rejected. */
function chart({ start, iterations }: Account): string {
  const values = [start.value, ...iterations.map(valueAfter)];
  const line = sparkline(values, start.target, CHART_WIDTH);
  const marks = Array.from(line, () => ' ');
  iterations.forEach(({ outcome }, at) => {
    if (outcome === 'rejected') marks[Math.round(((at + 1) * (line.length - 1)) / iterations.length)] = '×';
  });
  const legend = marks.includes('×') ? `\n${' '.repeat(String(start.value).length)} ${marks.join('')} rejected` : '';
  return `${start.value} ${line} ${values.at(-1)}${legend}`;
}

function leftOver({ parked, flaky, warnings }: Account): Section[] {
  return [
    list(`${plural(parked.length, 'finding')} parked`, parked.map(describeParked)),
    list(
      `${plural(flaky.length, 'flaky test')} set aside`,
      flaky.map((finding) => code(describeFinding(finding))),
    ),
    list(
      'Warnings',
      warnings.map((warning) => code(warning, 400)),
    ),
  ];
}

function describeParked({ finding, tried }: Parked): string {
  const tries = tried.map((each) => `\n  - ${code(describeTry(each))} ${code(each.detail, 300)}`);
  return `${code(describeFinding(finding), 300)}${[...new Set(tries)].join('')}`;
}

function table({ iterations }: Account): Section {
  const columns: [string, (event: IterationEvent) => string | undefined][] = [
    ['Iteration', ({ iteration }) => String(iteration)],
    ['Outcome', ({ outcome }) => outcome],
    ['Value', (event) => changeOf(event, '→')],
    ['Time', ({ durationMs }) => duration(durationMs)],
    ['Tokens', ({ usage }) => tokens(usage)],
    ['Cost', ({ usage }) => cost(usage)],
    ['What', (event) => cell(shortDescription(event, 140), 140)],
  ];
  const used = columns.filter(([, read]) => iterations.some((event) => read(event) !== undefined));
  const row = (cells: string[]): string => `| ${cells.join(' | ')} |`;
  return {
    head: `### Iterations of this run\n\n${row(used.map(([name]) => name))}\n${row(used.map(() => '---'))}`,
    items: iterations.map((event) => row(used.map(([, read]) => read(event) ?? ''))),
  };
}

function change(event: IterationEvent, patches: Patches): string[] {
  const commit = shownCommit(event);
  if (!commit) return [];
  const patch = patches.get(commit);
  const rest = patch?.cutLines
    ? `\n\n… and ${plural(patch.cutLines, 'more line')}: \`git show ${shortHash(commit)}\``
    : '';
  const body = patch ? `${fence(withVisibleControls(patch.text), 'diff')}${rest}` : REMOVED;
  const title = `Iteration ${event.iteration}: ${event.outcome}, ${changeOf(event, '→')}`;
  return [`<details><summary>${title}</summary>\n\n${body}\n\n</details>\n`];
}
