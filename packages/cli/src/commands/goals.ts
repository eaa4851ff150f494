import { oneLine } from '@ralph/core/base';
import { openRepository, withTrialClone } from '@ralph/core/internal';
import { findGoals, type GoalOffer } from '@ralph/metrics/internal';
import { loadConfig } from '../config/load.js';
import type { Flags } from '../config/options.js';
import { shellWord } from '../text/figures.js';
import { paragraphs, section } from '../text/sections.js';
import { type Line, printError, printJson, printLines } from '../text/terminal.js';
import { cloneRequest } from './request.js';

export async function goals(flags: Flags): Promise<number> {
  const { output, setup, carry, sandbox, metricTimeout } = loadConfig(flags).config;
  const cwd = process.cwd();
  const options = { metric: [], agents: [], cwd, setup, carry, sandbox, metricTimeoutMs: metricTimeout };
  const offers = await withTrialClone(cloneRequest({ hooks: {}, options }), findGoals);
  const { git } = await openRepository(cwd);
  if (await git.text(['status', '--porcelain', '--untracked-files=no']))
    printError('note: These counts are of your last commit. Commit your changes before you start a run.');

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
  if (output === 'json') {
    printJson({
      goals: counted.map((offer) => ({
        name: offer.name,
        value: offer.value,
        args: argsOf(offer),
        subject: offer.subject,
      })),
      unread: unread.map(({ name, reason }) => ({ name, reason })),
    });
    return 0;
  }

  const width = Math.max(0, ...offers.map(({ name }) => name.length));
  const row = (offer: (typeof counted)[number]): Line => [
    ['bold', String(offer.value).padStart(5)],
    `  ${offer.name.padEnd(width)}  `,
    ['cyan', ['ralph', ...argsOf(offer).map(shellWord)].join(' ')],
  ];
  const rows = (isStrict: boolean): Line[] =>
    counted.filter(({ subject, value }) => (subject === 'strict') === isStrict && value > 0).map(row);
  const atZero = (isStrict: boolean): Line[] => {
    const names = counted.filter(({ subject, value }) => (subject === 'strict') === isStrict && value === 0);
    return names.length > 0 ? [[names.map(({ name }) => name).join(', ')]] : [];
  };
  const blocks = paragraphs([
    section('What your tools report today', rows(false), Infinity),
    section('With a strict flag that is still off', rows(true), Infinity),
    section('At zero already, and `ralph ratchet` or --check keeps them so', atZero(false)),
    section('Free to switch on in your tsconfig now', atZero(true)),
    section(
      'Could not be counted',
      unread.map(({ name, reason }) => [`${name}: ${oneLine(reason, 400)}`]),
    ),
  ]);
  const none =
    'Found no type checker, linter or tests here. Any command that lists findings will do: ralph converge --metric CMD';
  printLines(blocks.length > 0 ? blocks : [[none]]);
  return 0;
}
