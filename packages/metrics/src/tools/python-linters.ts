import { HASH, RULES, syntax } from '../contracts/suppression.js';
import { named, type Tool } from '../contracts/tool.js';
import { lines } from '../formats/lines.js';

const CODES = /(?::\s?(?<rules>[A-Z]+\d+(?:[,\s]{1,3}[A-Z]+\d+)*))?/.source;

export const ruff: Tool = {
  runs: ({ program, args }) => program === 'ruff' && args[0] !== 'format',
  format: lines,
  readsOnly: true,
  exits: { gaveUp: 2 },
  configFiles: /^ruff\.toml$/i,
  suppressions: [
    syntax('noqa', 'file', `^(?:ruff|flake8)\\s?[:=]\\s?noqa${CODES}`),
    syntax('noqa', 'onward', `^ruff:\\s?(?:disable|(?:file-)?ignore)${RULES.inBrackets}`, { until: /^ruff:\s?enable/ }),
    syntax('noqa', 'line', `${HASH}noqa\\b${CODES}`),
  ],
  usual: { command: 'ruff check', chosenBy: /^\.?ruff\.toml$/, pythonPackage: 'ruff' },
};

/** It shares `noqa` with ruff. */
export const flake8: Tool = {
  obeys: ['noqa'],
  runs: named('flake8'),
  format: lines,
  readsOnly: true,
};

export const pylint: Tool = {
  runs: named('pylint'),
  format: lines,
  readsOnly: true,
  configFiles: /^pylintrc$/i,
  suppressions: [
    syntax('pylint', 'line', `${HASH}pylint:\\s{0,9}(?:skip-file|disable(?:-next|-all)?\\s?=?${RULES.names})`, {
      alone: 'onward',
      until: /^pylint: ?enable/,
    }),
  ],
};
