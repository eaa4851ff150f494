import { existsSync } from 'node:fs';
import { oneLine, plainText, shellWord } from '@ralph/core/base';
import { openRepository, withTrialClone } from '@ralph/core/internal';
import { type FoundGoals, findGoals, type GoalOffer, packageManagerAt, usesPlugAndPlay } from '@ralph/metrics/internal';
import { loadConfig } from '../config/load.js';
import type { Flags } from '../config/options.js';
import { paragraphs, section } from '../text/sections.js';
import { type Line, printError, printJson, printLines } from '../text/terminal.js';
import { Chores } from './chores.js';
import { cloneRequest } from './request.js';

const ERROR_LINE = /^.{0,200}(?:Error|error|ERROR)\b.*/m;
const NONE =
  'Found no type checker, linter or tests here. Any command that lists findings will do: ralph converge --metric CMD';

export async function goals(flags: Flags): Promise<number> {
  const { output, setup, carry, sandbox, metricTimeout } = loadConfig(flags).config;
  const cwd = process.cwd();
  const { git } = await openRepository(cwd);
  if (await git.text(['status', '--porcelain', '--untracked-files=no']))
    printError('note: These counts leave out your uncommitted changes. Commit them before you start a run.');
  const options = { metric: [], agents: [], cwd, setup, carry, sandbox, metricTimeoutMs: metricTimeout };
  const chores = new Chores();
  try {
    const onStatus = (text: string): void => printError(`${text}…`);
    const found = await withTrialClone(cloneRequest({ ...options, later: chores.later, onStatus }), (trial) =>
      findGoals(trial, (name, value) => printError(`  ${name}: ${value}`)),
    );
    // What was needed to count is needed to converge.
    const needed = ['setup', 'carry'].flatMap((name) =>
      [flags[name]].flat().flatMap((each) => (typeof each === 'string' ? [`--${name}`, each] : [])),
    );
    (output === 'json' ? printAsJson : printAsText)(found, (offer) => ['converge', ...offer.flags, ...needed]);
    if (found.unread.length > 0 && existsSync('package.json') && !existsSync('node_modules') && !usesPlugAndPlay(cwd))
      printError(`note: Nothing is installed here. Run \`${packageManagerAt(cwd)} install\`, and then this again.`);
    return 0;
  } finally {
    await chores.finish();
  }
}

function printAsJson({ offers, unread }: FoundGoals, argsOf: (offer: GoalOffer) => string[]): void {
  printJson({
    goals: offers.map((offer) => ({
      name: offer.name,
      value: offer.value,
      args: argsOf(offer),
      subject: offer.subject,
    })),
    unread: unread.map(({ name, reason }) => ({ name, reason })),
  });
}

function printAsText({ offers, unread, needNullChecks }: FoundGoals, argsOf: (offer: GoalOffer) => string[]): void {
  const open = offers.filter(({ value }) => value > 0);
  const width = Math.max(0, ...open.map(({ name }) => name.length));
  const row = (offer: GoalOffer): Line => [
    ['bold', String(offer.value).padStart(5)],
    `  ${offer.name.padEnd(width)}  `,
    ['cyan', ['ralph', ...argsOf(offer).map(shellWord)].join(' ')],
  ];
  const isTool = ({ subject }: GoalOffer): boolean => subject !== 'strict' && subject !== 'hidden';
  const isHidden = ({ subject }: GoalOffer): boolean => subject === 'hidden';
  const isFlag = ({ subject }: GoalOffer): boolean => subject === 'strict';
  const label = ({ name }: GoalOffer): string =>
    needNullChecks.includes(name) ? `${name} (after strictNullChecks)` : name;
  const atZero = (isWanted: (offer: GoalOffer) => boolean): Line[] => {
    const names = offers.filter((offer) => offer.value === 0 && isWanted(offer)).map(label);
    return names.length > 0 ? [[names.join(', ')]] : [];
  };
  const blocks = paragraphs([
    section('What your tools report today', open.filter(isTool).map(row), Infinity),
    section('What no tool reports', open.filter(isHidden).map(row), Infinity),
    section('With a strict flag that is still off', open.filter(isFlag).map(row), Infinity),
    section(
      'Passing, but with debt hidden from them',
      atZero((it) => isTool(it) && it.hasHiddenDebt),
    ),
    section(
      'At zero already, and `ralph ratchet` or --check keeps them so',
      atZero((it) => isTool(it) && !it.hasHiddenDebt),
    ),
    section('Free to switch on in your tsconfig now', atZero(isFlag)),
    section('Could not be counted', unread.flatMap(describeUnread), Infinity),
  ]);
  printLines(blocks.length > 0 ? blocks : [[NONE]]);
}

function describeUnread({ name, reason, output = '' }: FoundGoals['unread'][number]): Line[] {
  const error = ERROR_LINE.exec(plainText(output))?.[0];
  return [[`${name}: ${oneLine(reason, 400)}`], ...(error ? [[['dim', `  ${oneLine(error)}`]] as const] : [])];
}
