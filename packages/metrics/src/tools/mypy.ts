import { invalid } from '../contracts/format.js';
import { HASH, RULES, syntax } from '../contracts/suppression.js';
import { named, type Tool } from '../contracts/tool.js';
import { lines } from '../formats/lines.js';

/** The other type checkers for Python read its comments too, and have their own in the same shape. */
export const mypy: Tool = {
  runs: named('mypy'),
  format: lines,
  readsOnly: true,
  problems: (_calls, { run }) =>
    run.result.stdout.includes(': note: (Skipping most remaining errors')
      ? [
          invalid(
            `${run.title} skips errors because so many imports are unresolved. Pass \`--soft-error-limit=-1\` to mypy.`,
          ),
        ]
      : [],
  exits: { gaveUp: 2 },
  typeErrors: /^(?!no-redef|redundant|unused|unreachable|import|syntax)[a-z]+(?:-[a-z]+)*$/,
  suppressions: [
    syntax('mypy', 'file', /^(?:mypy|pyright):\s?(?!ignore(?![\w-])|strict)(?<rules>.+)/),
    syntax('mypy', 'line', `${HASH}(?:type|pyright|ty|pyrefly):\\s{0,9}ignore\\b${RULES.inBrackets}`, {
      alone: 'file',
    }),
    syntax('mypy', 'next', /^@(?:typing\.)?no_type_check\b/, { inCode: true }),
  ],
  usual: { command: 'mypy .', chosenBy: /^\.?mypy\.ini$/, pythonPackage: 'mypy' },
};
