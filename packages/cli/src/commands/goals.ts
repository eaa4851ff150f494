import { existsSync } from 'node:fs';
import type { Finding } from '@ralph/core';
import { oneLine, plainText, shellWord } from '@ralph/core/base';
import { openRepository, withTrialClone } from '@ralph/core/internal';
import { findGoals, type GoalOffer, packageManagerAt } from '@ralph/metrics/internal';
import { loadConfig } from '../config/load.js';
import type { Flags } from '../config/options.js';
import { paragraphs, section } from '../text/sections.js';
import { type Line, printError, printJson, printLines } from '../text/terminal.js';
import { Chores } from './chores.js';
import { cloneRequest } from './request.js';

type Counted = Extract<GoalOffer, { kind: 'counted' }>;

const ERROR_LINE = /^.{0,200}(?:Error|error|ERROR)\b.*/m;

export async function goals(flags: Flags): Promise<number> {
  const { output, setup, carry, sandbox, metricTimeout } = loadConfig(flags).config;
  const cwd = process.cwd();
  const options = { metric: [], agents: [], cwd, setup, carry, sandbox, metricTimeoutMs: metricTimeout };
  const chores = new Chores();
  try {
    const onStatus = (text: string): void => printError(`${text}…`);
    const offers = await withTrialClone(cloneRequest({ ...options, later: chores.later, onStatus }), findGoals);
    const { git } = await openRepository(cwd);
    if (await git.text(['status', '--porcelain', '--untracked-files=no']))
      printError('note: These counts are of your last commit. Commit your changes before you start a run.');
    printOffers(offers, flags, output === 'json');
    if (offers.some(({ kind }) => kind === 'unread') && existsSync('package.json') && !existsSync('node_modules'))
      printError(`note: Nothing is installed here. Run \`${packageManagerAt(cwd)} install\`, and then this again.`);
    return 0;
  } finally {
    await chores.finish();
  }
}

function printOffers(offers: readonly GoalOffer[], flags: Flags, asJson: boolean): void {
  // What was needed to count is needed to converge.
  const needed = ['setup', 'carry'].flatMap((name) =>
    [flags[name]].flat().flatMap((each) => (typeof each === 'string' ? [`--${name}`, each] : [])),
  );
  const argsOf = ({ metrics }: GoalOffer): string[] => [
    'converge',
    ...metrics.flatMap((line) => ['--metric', line]),
    ...needed,
  ];
  const counted = offers.filter((offer) => offer.kind === 'counted');
  const unread = offers.filter((offer) => offer.kind === 'unread');
  if (asJson) {
    printJson({
      goals: counted.map((offer) => ({
        name: offer.name,
        value: offer.value,
        args: argsOf(offer),
        subject: offer.subject,
      })),
      unread: unread.map(({ name, reason }) => ({ name, reason })),
    });
    return;
  }

  const width = Math.max(0, ...offers.map(({ name }) => name.length));
  const row = (offer: Counted): Line => [
    ['bold', String(offer.value).padStart(5)],
    `  ${offer.name.padEnd(width)}  `,
    ['cyan', ['ralph', ...argsOf(offer).map(shellWord)].join(' ')],
  ];
  const place = ({ file, line, column, code }: Finding): string => JSON.stringify([file, line, column, code]);
  const tools = counted.filter(({ subject }) => subject !== 'strict');
  const strict = counted.filter(({ subject }) => subject === 'strict');
  const known = new Set(tools.flatMap(({ findings }) => findings.map(place)));
  // A flag's command also shows the errors that are there without it.
  const isFree = ({ value, findings }: Counted): boolean =>
    findings.filter((finding) => known.has(place(finding))).length === value;
  const names = (some: Counted[]): Line[] => (some.length > 0 ? [[some.map(({ name }) => name).join(', ')]] : []);
  const blocks = paragraphs([
    section('What your tools report today', tools.filter(({ value }) => value > 0).map(row), Infinity),
    section('With a strict flag that is still off', strict.filter((offer) => !isFree(offer)).map(row), Infinity),
    section(
      'At zero already, and `ralph ratchet` or --check keeps them so',
      names(tools.filter(({ value }) => value === 0)),
    ),
    section('Free to switch on in your tsconfig now', names(strict.filter(isFree))),
    section(
      'Could not be counted',
      unread.flatMap(({ name, reason, output = '' }): Line[] => {
        const error = ERROR_LINE.exec(plainText(output))?.[0];
        return [[`${name}: ${oneLine(reason, 400)}`], ...(error ? [[['dim', `  ${oneLine(error)}`]] as const] : [])];
      }),
      Infinity,
    ),
  ]);
  const none =
    'Found no type checker, linter or tests here. Any command that lists findings will do: ralph converge --metric CMD';
  printLines(blocks.length > 0 ? blocks : [[none]]);
}
