import type { Finding } from '@ralph/core';
import {
  addDetail,
  cutShort,
  disagreement,
  hiding,
  invalid,
  type Output,
  type OutputFormat,
  sumOf,
} from '../contracts/format.js';
import { syntax } from '../contracts/suppression.js';
import { configsOf, named, type Tool } from '../contracts/tool.js';
import { flagAmong, withoutOptions } from '../shell/arguments.js';

/** `path:line:column category  TAG  ━━━`. A heading with no path closes the run, and is no finding. */
const HEADING = /^(\S.*?)(?::(\d+):(\d+))? ([a-z][\w/]*)(?: +[A-Z]+){0,4} +━/;
const MESSAGE = /^ {2}([×✖!⚠iℹ]) (.*)$/;
const CHECKED = /^Checked (\d+) files? in /;
const FOUND = /^Found (\d+) (?:error|warning)s?\.$/;
const UNCHECKED = /^(?:parse|internalError|fs|configuration|deserialize|project)(?:\/|$)/;

/** Biome lists 20 diagnostics unless told otherwise, so the value comes from its summary. */
const format: OutputFormat = {
  name: 'biome',
  subject: 'lint',
  ifSilent: 'it printed no summary. Run Biome with its default reporter.',
  ifCut: 'Pass `--max-diagnostics=none` to Biome, or a parse error can go unseen.',
  parse(output) {
    const { findings, fault } = listed(output);
    if (fault) return hiding(fault.code === 'parse' ? 'A parse error' : 'An error of Biome itself', fault);
    const files = sumOf(output.lines, CHECKED);
    if (files === undefined) return findings.length > 0 ? cutShort('Biome') : undefined;
    if (files === 0) return invalid('Biome checked no file. Check the paths in the command and in its configuration.');
    const total = sumOf(output.lines, FOUND) ?? 0;
    return findings.length > total ? disagreement('Biome', total, findings.length) : { kind: 'count', findings, total };
  },
};

export const biome: Tool = {
  runs: named('biome'),
  format,
  readsOnly: true,
  // Behind the first 20 diagnostics a parse error could go unseen, while its file's findings vanish from the summary.
  cap: {
    isHit: (_call, { findings, total = 0 }) => findings.length < total,
    lift: ({ args }) => [...withoutOptions(args, /^--(max-diagnostics|reporter)$/), '--max-diagnostics=none'],
  },
  onlyRecent: ({ args }) => flagAmong(args, /^--staged$/),
  fix({ args: [verb = '', ...args] }) {
    if (!/^(lint|check|format|ci)$/.test(verb)) return undefined;
    const kept = withoutOptions(args, /^--(reporter|reporter-file|threads)$/, /^--(write|fix|unsafe|suppress)$/);
    // `ci` is `check` without the power to write.
    return [verb === 'ci' ? 'check' : verb, '--write', ...kept];
  },
  configFiles: configsOf('biome', /^biome\.jsonc?$/),
  packages: /biome/,
  suppressions: [
    syntax('biome', 'file', /^biome-ignore-all\s(?<rules>[^:]*)/),
    syntax('biome', 'onward', /^biome-ignore-start\s(?<rules>[^:]*)/, { until: /^biome-ignore-end/ }),
    syntax('biome', 'next', /^(?:biome|rome)-ignore\s(?<rules>(?:lint|assist|format|syntax|plugin)[^:]*)/),
  ],
  formatter: {
    name: 'Biome',
    words: ['biome', 'format', '--write', '--no-errors-on-unmatched', '--files-ignore-unknown=true'],
    chosenBy: /^biome\.jsonc?$/,
  },
  usual: { command: 'biome lint', chosenBy: /^biome\.jsonc?$/ },
};

function listed({ lines, places }: Output): { findings: Finding[]; fault: Finding | undefined } {
  const findings: Finding[] = [];
  let fault: Finding | undefined;
  let open: Finding | undefined;
  for (const text of lines) {
    if (text.endsWith('━')) {
      const [, path, line, column, code = ''] = HEADING.exec(text.slice(0, 2000)) ?? [];
      open = path === undefined ? undefined : { file: places.locate(path), line: Number(line ?? 0), code, message: '' };
      if (open && column) open.column = Number(column);
      continue;
    }
    const [, sign = '', message] = (open && MESSAGE.exec(text)) ?? [];
    if (!open || message === undefined) continue;
    if (open.message) addDetail(open, message);
    else {
      // The first sign is the severity, and information is not counted.
      open.message = message;
      if (!'iℹ'.includes(sign)) findings.push(open);
      if ('×✖'.includes(sign) && UNCHECKED.test(open.code)) fault ??= open;
    }
  }
  return { findings, fault };
}
