import type { Finding } from '@ralph/core';
import { disagreement, hiding, matchesOf, type OutputFormat, sumOf } from '../contracts/format.js';
import { RULES, syntax } from '../contracts/suppression.js';
import type { Tool } from '../contracts/tool.js';
import { withoutOptions } from '../shell/arguments.js';

const ISSUE = /^((?:[A-Za-z]:)?[^:\s][^:]*):(\d+)(?::(\d+))?: (.*) \(([a-z][\w-]*)\)$/;
/** Version 1 prints none. */
const SUMMARY = /^(\d+) issues[:.]$/;
const UNCAPPED = ['--max-same-issues=0', '--max-issues-per-linter=0', '--uniq-by-line=false'];

/** Its default text. */
const format: OutputFormat = {
  name: 'golangci-lint',
  subject: 'lint',
  sign: /^[^:\s]+\.go:\d+(?::\d+)?: .* \([a-z][\w-]*\)$/,
  parse({ lines, places }) {
    const findings = matchesOf(lines, ISSUE).map(([, path = '', line, column, message = '', code = '']): Finding => {
      return {
        file: places.locate(path),
        line: Number(line),
        ...(column && { column: Number(column) }),
        code,
        message,
      };
    });
    const broken = findings.find(({ code }) => code === 'typecheck');
    if (broken) return hiding('Code that does not compile', broken);
    const summary = sumOf(lines, SUMMARY);
    if (summary !== undefined)
      return summary === findings.length
        ? { kind: 'count', findings }
        : disagreement('golangci-lint', summary, findings.length);
    // The source that it quotes is mostly indented.
    const skipped = lines.filter((line) => /^\S/.test(line) && !ISSUE.test(line));
    return findings.length > 0 ? { kind: 'count', findings, skipped } : undefined;
  },
};

export const golangciLint: Tool = {
  runs: ({ program, args }) => program === 'golangci-lint' && args.includes('run'),
  format,
  readsOnly: true,
  // It lists 3 issues of one text, 50 of one linter and 1 of each line, and its summary counts only those.
  cap: {
    isHit: ({ args }, { findings }) => findings.length > 0 && UNCAPPED.some((flag) => !args.includes(flag)),
    lift: ({ args }) => [
      ...withoutOptions(args, /^--max-(same-issues|issues-per-linter)$/, /^--uniq-by-line/),
      ...UNCAPPED,
    ],
  },
  configFiles: /^staticcheck\.conf$/,
  // clang-tidy spells its own alike.
  suppressions: [syntax('nolint', 'line', `^(?:nolint|lint:(?:file-)?ignore)\\b${RULES.inParentheses}`)],
  usual: { command: 'golangci-lint run', chosenBy: /^\.golangci\./ },
};
