import type { Finding } from '@ralph/core';
import { hiding, type OutputFormat, type Places } from '../contracts/format.js';
import { syntax } from '../contracts/suppression.js';
import type { Tool } from '../contracts/tool.js';
import { withSortedUnions } from '../typescript/unions.js';
import { parseDiagnostics } from './tsc/output.js';

const MARK = /(?:^|: | - )(?:error|warning) ((?:TS|NG)-?\d+): ?/;
/** `ng build` prints as esbuild does: the message, and after an empty line its position, with columns from 0. */
const BUNDLED = /^[✘X▲] \[(ERROR|WARNING)\] ((?:TS|NG)-?\d+: .*?)(?: \[plugin angular-compiler\])?$/;
const BUNDLED_PLACE = /^ {4}(\S.*):(\d+):(\d+):$/;
const BUILT = /^(?:Application bundle generation complete|Build at: )/;
/** A template may stand in a file of its own, or in its component's. */
const IN_ANY_CODE = { inCode: true, inScripts: true } as const;
const INSIDE_TEMPLATE = /\btemplate\s*:\s*(?:`[^`]*|'[^'\n]*|"[^"\n]*)$|\bhost\s*:\s*\{[^}]*$/;

/** `ngc` and `ng build`: TypeScript's errors, and the errors and warnings of templates. */
const format: OutputFormat = {
  name: 'angular',
  subject: 'types',
  sign: /(?:error|warning|\]) NG\d+: |\[plugin angular-compiler\]$|occurs in the template of component/,
  replaces: 'tsc',
  stableMessage: withSortedUnions,
  parse(output) {
    const { lines, places } = output;
    const isBundled = lines.some((line) => BUNDLED.test(line));
    // The builder for webpack puts a word before what ngc would print.
    const plain = isBundled ? unbundled(lines) : lines.map((line) => line.replace(/^(?:Error|Warning): /, ''));
    const parsed = parseDiagnostics({ ...output, lines: plain }, MARK);
    if (!parsed) return lines.some((line) => BUILT.test(line)) ? { kind: 'count', findings: [] } : undefined;
    if (parsed.kind === 'invalid') return parsed;
    const { findings } = parsed;
    const unparsed = findings.find(({ code }) => code === 'NG5002');
    if (unparsed) return hiding('A syntax error in a template', unparsed);
    // ngc checks no template while the code has errors.
    const isStopped = !isBundled && !findings.some((finding) => isInTemplate(finding, places));
    return { kind: 'count', findings, blocker: isStopped ? findings[0] : undefined };
  },
};

export const angular: Tool = {
  runs: ({ program, args }) => program === 'ngc' || (program === 'ng' && /^b(?:uild)?$/.test(args[0] ?? '')),
  format,
  readsOnly: true,
  watchFlags: ['--watch', '-w'],
  configFiles: /^angular\.json$/,
  packages: /^@angular\/(?:compiler|build)|^@angular-devkit\/build/,
  suppressions: [
    syntax('angular', 'line', /\$any\(/, IN_ANY_CODE),
    syntax(
      'angular schema',
      'line',
      /^(?!import\b(?!.*_SCHEMA as )).*\b(?<rules>(?:NO_ERRORS|CUSTOM_ELEMENTS)_SCHEMA)\b/,
      IN_ANY_CODE,
    ),
    syntax('angular bindings', 'line', /\bngNonBindable\b/, IN_ANY_CODE),
  ],
};

/** The same diagnostics as ngc would print them. */
function unbundled(lines: readonly string[]): string[] {
  return lines.flatMap((text, index) => {
    const [, level, message] = BUNDLED.exec(text) ?? [];
    if (!level) return [];
    const below = lines.slice(index + 1, index + 40);
    const end = Math.max(below.indexOf(''), 0);
    const [, path, line, column] = BUNDLED_PLACE.exec(below[end + 1] ?? '') ?? [];
    const place = path === undefined ? '' : `${path}:${line}:${Number(column) + 1} - `;
    return [`${place}${level.toLowerCase()} ${message}`, ...below.slice(0, end).map((row) => `  ${row}`)];
  });
}

function isInTemplate({ file, line, column = 1, code }: Finding, places: Places): boolean {
  if (code.startsWith('NG8') || !/\.[cm]?tsx?$/.test(file)) return true;
  const lines = places.read(file)?.split('\n', line) ?? [];
  return INSIDE_TEMPLATE.test([...lines.slice(0, -1), lines.at(-1)?.slice(0, column - 1)].join('\n'));
}
