import type { IterationEvent, Parked } from '@ralph/core';
import { excerpt, plural } from '@ralph/core/base';
import { describeFinding, type Repository, type RunRecord } from '@ralph/core/internal';
import { type Account, readAccount, valueAfter } from '../account/account.js';
import type { Remark } from '../account/commits.js';
import { type Patches, REMOVED, readPatches, shownCommit } from '../account/patches.js';
import { reviewOf, tagsOf, UNCHANGED } from '../account/review.js';
import { describeBranch, describeTry, headline } from '../account/wording.js';
import { cost, duration, shortHash, sparkline, tokens } from '../text/figures.js';
import { changeOf, shortDescription } from '../text/lines.js';
import { withVisibleControls } from '../text/patch.js';
import { cell, code, fence } from './markdown-text.js';

/** A heading with items, of which any first few are valid Markdown. */
interface Section {
  head: string;
  items: string[];
}

const PATCH_CHARACTERS = 20_000;
const CHART_WIDTH = 60;
/** When room is short, each list gets this many items before any gets more. */
const FIRST_FEW = 10;
const CUT = '\n\n_Cut to fit. `ralph report` on the machine that ran it has the rest._\n';

/** What needs a person comes first, and is the last to be cut. */
export async function markdownReport(
  repository: Repository,
  record: RunRecord,
  { maxCharacters = Number.POSITIVE_INFINITY }: { maxCharacters?: number } = {},
): Promise<string> {
  const account = await readAccount(repository, record);
  const patches = await readPatches(
    repository,
    account.iterations.flatMap((event) => shownCommit(event) ?? []),
    Math.min(PATCH_CHARACTERS, maxCharacters / 10),
  );
  const diffs = { head: '### Changes\n', items: account.iterations.flatMap((event) => change(event, patches)) };
  return fit([opening(account), ...reviewSections(account)], [table(account), diffs], maxCharacters);
}

function opening(account: Account): Section {
  const { status, start, detail } = account;
  const paragraphs = [
    `**Goal:** ${start.metrics.map((name) => code(name)).join(' + ')}`,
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
function chart({ start, value, iterations }: Account): string {
  const values = [start.value, ...iterations.map(valueAfter)];
  const line = sparkline(values, start.target, CHART_WIDTH);
  const marks = Array.from(line, () => ' ');
  iterations.forEach(({ outcome }, at) => {
    if (outcome === 'rejected') marks[Math.round(((at + 1) * (line.length - 1)) / iterations.length)] = '×';
  });
  const legend = marks.includes('×') ? `\n${' '.repeat(String(start.value).length)} ${marks.join('')} rejected` : '';
  return `${start.value} ${line} ${value}${legend}`;
}

function reviewSections(account: Account): Section[] {
  const { parked, flaky, warnings } = account;
  const review = reviewOf(account);
  const { verdict, risky, assertions, assertionCount, escapes, dependencies } = review;
  const list = (title: string, items: string[]): Section => ({
    head: `### ${title}\n`,
    items: items.map((item) => `- ${item}`),
  });
  const remark = ({ hash, place, text }: Remark): string => `${code(place)} ${code(text)} in ${shortHash(hash)}`;
  const unlisted = assertionCount > assertions.length ? [`… and ${assertionCount - assertions.length} more`] : [];
  return [
    review.isCompared && risky.length === 0
      ? { head: `### ${verdict}\n`, items: [UNCHANGED] }
      : list(
          verdict,
          risky.map((commit) => `${shortHash(commit.hash)} ${code(commit.summary)} (${tagsOf(commit, review)})`),
        ),
    list(`${plural(assertionCount, 'assertion')} added`, [...assertions.map(remark), ...unlisted]),
    list(`${plural(escapes.length, 'escape')} let through`, escapes.map(remark)),
    list(
      'New dependencies',
      dependencies.map((name) => code(name)),
    ),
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

/** Takes whole items while there is room: a few of each urgent section, then the rest of those, then the others. */
function fit(urgent: Section[], others: Section[], maxCharacters: number): string {
  const sections = [...urgent, ...others].filter(({ items }) => items.length > 0);
  const render = (countOf: (section: Section) => number): string =>
    sections
      .filter((section) => countOf(section) > 0)
      .map((section) => [section.head, ...section.items.slice(0, countOf(section))].join('\n'))
      .join('\n\n');
  const whole = `${render(({ items }) => items.length).trimEnd()}\n`;
  if (whole.length <= maxCharacters) return whole;

  const taken = new Map<Section, number>();
  let room = maxCharacters - CUT.length;
  const take = (section: Section, most: number): void => {
    for (let at = taken.get(section) ?? 0; at < Math.min(most, section.items.length); at++) {
      const size = (section.items[at]?.length ?? 0) + 1 + (at === 0 ? section.head.length + 2 : 0);
      if (size > room) return;
      room -= size;
      taken.set(section, at + 1);
    }
  };
  for (const section of urgent) take(section, FIRST_FEW);
  for (const section of sections) take(section, Number.POSITIVE_INFINITY);
  return room < 0 ? '' : `${render((section) => taken.get(section) ?? 0).trimEnd()}${CUT}`;
}
