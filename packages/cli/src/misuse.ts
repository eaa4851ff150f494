import { shellWord } from '@ralph/core/base';
import { flagOf, OPTION_LIST } from './config/options.js';

/** The flags whose value is a command line, which a shell splits unless it is quoted. */
const TAKES_COMMAND = OPTION_LIST.flatMap(([name, { takes }]) =>
  takes === 'cmd' || takes === 'agent' ? flagOf(name) : [],
);

/** What a bare word after these commands was probably meant for. */
const BARE_WORD: Readonly<Record<string, (word: string) => string>> = {
  converge: (word) => (/(\.md|prd\.json)$/i.test(word) ? '--tasks' : '--metric'),
  doctor: () => '--metric',
  ratchet: () => '--metric',
  log: iterationOrBranch,
  diff: iterationOrBranch,
};

/** The line that follows the parser's complaint about these arguments. */
export function adviseOnMisuse(complaint: string, args: readonly string[]): string {
  const [command = '', ...rest] = args;
  const unknown = /unknown option '([^']+)'/.exec(complaint)?.[1];
  const isExcess = complaint.includes('too many arguments');
  if (unknown && command.startsWith('-')) return 'Flags follow a command: ralph converge --metric "npx tsc"';

  for (const [at, flag] of rest.entries()) {
    const [value, ...after] = rest.slice(at + 1);
    if (!TAKES_COMMAND.includes(flag) || value === undefined) continue;
    const end = after.findIndex((word) => word.startsWith('--') && word !== unknown);
    const loose = end < 0 ? after : after.slice(0, end);
    // A value with a space was already quoted, so an unknown flag after it is no part of the command.
    if (unknown ? loose.includes(unknown) && !value.includes(' ') : isExcess && loose.length > 0)
      return `If that is part of the command, put it all in quotes: ${flag} ${shellWord([value, ...loose].join(' '))}`;
  }

  const firstFlag = rest.findIndex((word) => word.startsWith('-'));
  const bare = (firstFlag < 0 ? rest : rest.slice(0, firstFlag)).join(' ');
  const meant = isExcess && bare ? BARE_WORD[command]?.(bare) : undefined;
  return meant ? `Did you mean: ralph ${command} ${meant} ${shellWord(bare)}` : '(--help lists what there is)';
}

function iterationOrBranch(word: string): string {
  return /^\d+$/.test(word) ? '--iteration' : '--branch';
}
