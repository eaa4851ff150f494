import { resolve } from 'node:path';
import type { Finding } from '@ralph/core';
import { MB, readText } from '@ralph/core/base';
import type { Invocation } from '../contracts/command.js';
import { disagreement, hiding, matchesOf, type OutputFormat, sumOf } from '../contracts/format.js';
import { RULES, syntax } from '../contracts/suppression.js';
import type { Tool } from '../contracts/tool.js';
import { flagAmong, hasOption, valuesOf, withoutOptions } from '../shell/arguments.js';
import { foldersUp } from '../shell/packages.js';
import { fromAbove, isFile } from '../shell/places.js';

const ISSUE = /^((?:[A-Za-z]:)?[^:\s][^:]*):(\d+)(?::(\d+))?: (.*) \(([a-z][\w-]*)\)$/;
/** Version 1 prints none. */
const SUMMARY = /^(\d+) issues[:.]$/;
const CONFIGS = ['yml', 'yaml', 'toml', 'json'].map((ending) => `.golangci.${ending}`);
const ONLY_NEW = /^[ \t]*"?(?:new"? ?[:=] ?true|new-from-(?:rev|merge-base)"? ?[:=] ?["']?(?:HEAD|@)[~^\d]*)/m;
const UNCAPPED = ['--max-same-issues=0', '--max-issues-per-linter=0', '--uniq-by-line=false'];

/** Its default text. In version 2 the paths start at the folder of its config. */
const format: OutputFormat = {
  name: 'golangci-lint',
  subject: 'lint',
  sign: /^[^:\s]+\.go:\d+(?::\d+)?: .* \([a-z][\w-]*\)$/,
  parse({ lines, places }) {
    const findings = matchesOf(lines, ISSUE).map(([, path = '', line, column, message = '', code = '']): Finding => {
      return {
        file: places.locate(fromAbove(path, places)),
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
  onlyRecent: (call) => flagAmong(call.args, /^(?:-n|--new(?:=true)?)$/) ?? onlyNewByConfig(call),
  configFiles: /^staticcheck\.conf$/,
  // clang-tidy spells its own alike.
  suppressions: [syntax('nolint', 'line', `^(?:nolint|lint:(?:file-)?ignore)\\b${RULES.inParentheses}`)],
  usual: { command: 'golangci-lint run', chosenBy: /^\.golangci\./ },
};

function onlyNewByConfig({ args, cwd }: Invocation): string | undefined {
  if (hasOption(args, '--no-config')) return undefined;
  const usual = foldersUp(cwd).flatMap((folder) => CONFIGS.map((name) => resolve(folder, name)));
  const config = [...valuesOf(args, '-c', '--config').map((path) => resolve(cwd, path)), ...usual].find(isFile);
  const setting = ONLY_NEW.exec((config && readText(config, MB)) ?? '')?.[0].trim();
  // A flag of the same name replaces the setting.
  const isReplaced = hasOption(args, `--${setting?.match(/[\w-]+/)?.[0]}`);
  return setting && !isReplaced ? `\`${setting}\` in its config` : undefined;
}
