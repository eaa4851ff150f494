import type { Finding, InvalidReading } from '@ralph/core';
import {
  addDetail,
  disagreement,
  hiding,
  type Output,
  type OutputFormat,
  type Parsed,
  type Places,
  sumOf,
} from '../../contracts/format.js';
import { withSortedUnions } from '../../typescript/unions.js';

/** `error TS…` is the same in every locale. */
const MARK = /(?:^|: | - )error (TS\d+): ?/;
const POSITION = /\((\d+),(\d+)\)$|:(\d+):(\d+)$/;
const UNDERLINE = /^ +~+$/;
const SUMMARY = /^Found (\d+) errors?(?:\.| in )/;

/** What the scanner and parser report, and TypeScript's syntax in a JavaScript file. The compiler then checks no types. */
const SYNTAX_CODES = codes(`
  1002 1003 1005 1007 1010-1012 1034 1068 1069 1084 1109 1110 1121 1124-1132 1134-1140 1142 1144-1146 1160 1161
  1177-1181 1185 1198 1199 1209 1228 1260 1351-1353 1357 1359 1381 1382 1385-1390 1433-1443 1453 1472 1477 1478 1487-1490
  2427 2457 2458 2657 2754 2809 2819 6188 6189 17002 17006-17008 17014 17015 17021 18009 18016
  18026 18029 18030 8002-8006 8008-8013 8016 8017 8037 8038`);
/** A referenced project was not built, so all that is imported from it goes unchecked. */
const REFERENCE_CODES = codes('6305 6306 6310');

/** tsc, vue-tsc and `nuxt typecheck`, plain or pretty. */
export const tscFormat: OutputFormat = {
  name: 'tsc',
  subject: 'types',
  stableMessage: withSortedUnions,
  parse: (output) => parseDiagnostics(output, MARK),
};

/** `mark` finds the severity and the code, between a diagnostic's position and its message. */
export function parseDiagnostics({ lines, places }: Output, mark: RegExp): Parsed | undefined {
  const findings: Finding[] = [];
  const skipped: string[] = [];
  let open: Finding | undefined;
  for (const [index, line] of lines.entries()) {
    if (line.startsWith(' ')) {
      addDetail(open, line.slice(2));
      continue;
    }
    // Pretty output quotes source lines, which may hold anything.
    const isSource = UNDERLINE.test(lines[index + 1] ?? '');
    open = isSource ? undefined : diagnosticIn(line, mark.exec(line), places);
    if (open) findings.push(open);
    else if (!isSource && !SUMMARY.test(line)) skipped.push(line);
  }
  if (findings.length === 0) return undefined;
  const summary = sumOf(lines, SUMMARY) ?? 0;
  if (summary > findings.length) return disagreement('tsc', summary, findings.length);
  return faultAmong(findings) ?? { kind: 'count', findings, skipped };
}

function diagnosticIn(text: string, mark: RegExpExecArray | null, places: Places): Finding | undefined {
  if (!mark) return undefined;
  const [code = '', message] = [mark[1], text.slice(mark.index + mark[0].length)];
  if (mark.index === 0) return { file: '', line: 0, code, message };
  const position = POSITION.exec(text.slice(0, mark.index));
  if (!position) return undefined;
  const file = places.locate(text.slice(0, position.index));
  return { file, line: Number(position[1] ?? position[3]), column: Number(position[2] ?? position[4]), code, message };
}

function faultAmong(findings: readonly Finding[]): InvalidReading | undefined {
  const config = findings.find(isAboutConfig);
  if (config) return hiding('An error in the TypeScript configuration', config);
  const syntax = findings.find(isAboutSyntax);
  return syntax && hiding('A syntax error', syntax);
}

function isAboutSyntax({ file, code }: Finding): boolean {
  // A misplaced decorator is found by the checker in TypeScript, but before it in JavaScript.
  return SYNTAX_CODES.has(code) || (code === 'TS1206' && /\.[cm]?jsx?$/.test(file));
}

function isAboutConfig({ file, code }: Finding): boolean {
  if (file === '' || REFERENCE_CODES.has(code)) return true;
  // An imported JSON file can have type errors of its own, which are numbered from 2000.
  return file.endsWith('.json') && (/[tj]sconfig[^/]{0,200}$/.test(file) || !/^TS2\d{3}$/.test(code));
}

function codes(list: string): Set<string> {
  const all = new Set<string>();
  for (const [, first, last = first] of list.matchAll(/(\d+)(?:-(\d+))?/g)) {
    for (let code = Number(first); code <= Number(last); code++) all.add(`TS${code}`);
  }
  return all;
}
