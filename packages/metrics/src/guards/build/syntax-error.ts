import { posix } from 'node:path';
import type { Change } from '@ralph/core';
import { oneLine, parseJson } from '@ralph/core/base';
import type TS from 'typescript';
import { type Edit, hunksOf, isSample, isSettings, textChanges, textWithout, unpaired } from '../../attempt/index.js';
import { isJavaScript, parseSource } from '../../languages/index.js';
import { type Compiler, compilerFor } from '../../typescript/compiler.js';
import type { Source } from '../../typescript/syntax/parse.js';
import { type Fault, placesOf, type Rule } from '../rule.js';

interface Problem {
  line: number;
  message: string;
}

type Parser = (text: string) => Problem[] | Promise<Problem[]>;

/** The compiler's codes for types in a JavaScript file. A file that has them already is Flow, which it cannot read. */
const TYPES_IN_JAVASCRIPT = /^TS80(?:0\d|1[0-7])\b/;
/** Each costs a parse. */
const MOST_SUSPECTS = 20;

export const syntaxError: Rule = {
  name: 'build/syntax-error',
  effect: 'refuse',
  bindsFreeFiles: true,
  instead: 'Finish the edit, so that the file parses.',
  async check(attempt) {
    const faults: Fault[] = [];
    for (const edit of attempt.edits.filter(({ change }) => !isSample(change.path)))
      faults.push(...(await faultsOfScript(edit)));
    for (const change of textChanges(attempt).filter(({ path }) => /\.jsonc?$/.test(path) && !isSample(path))) {
      if (change.after === undefined || isJson(change.after)) continue;
      const ts = await compilerFor(attempt);
      faults.push(...(await faultsOf(change, (text) => problemsOfJson(ts, text, mustBeStrict(change)))));
    }
    return faults;
  },
};

async function faultsOfScript({ change, before, after }: Edit): Promise<Fault[]> {
  if (!after || problemsOf(after).length === 0) return [];
  const old = before ? problemsOf(before) : [];
  const wasFlow = old.some(({ message }) => TYPES_IN_JAVASCRIPT.test(message));
  const isFlow = isJavaScript(change.path) && (before ? wasFlow : /@flow\b/.test(after.file.text));
  return isFlow
    ? []
    : faultsOf(change, async (text) => problemsOf(await parseSource(after.ts, change.path, text)), old);
}

/** A missing bracket is reported far from its place, so the hunk to blame is the one without which the file parses. */
async function faultsOf(change: Change, parse: Parser, known?: readonly Problem[]): Promise<Fault[]> {
  const old = known ?? (change.before === undefined ? [] : await parse(change.before));
  const now = await parse(change.after ?? '');
  const [first] = now.length > old.length ? unpaired(now, old, ({ message }) => message) : [];
  if (!first) return [];
  const fault = { file: change.path, reason: `This adds a syntax error, on line ${first.line}: ${first.message}` };
  const nearest = hunksOf(change).toSorted(
    (a, b) => Math.abs(a.after.first - first.line) - Math.abs(b.after.first - first.line),
  );
  for (const hunk of nearest.slice(0, MOST_SUSPECTS)) {
    if ((await parse(textWithout(change, [hunk]))).length <= old.length) return [{ ...fault, places: placesOf(hunk) }];
  }
  return [fault];
}

function problemsOf({ ts, file, component }: Source): Problem[] {
  if (component?.errors.length) return component.errors;
  // In plain JavaScript the checker reports only what an engine would refuse, such as a name that is declared twice.
  const isPlain = !component && isJavaScript(file.fileName) && !file.text.includes('@ts-check');
  // The checker marks the nodes that it reads, and the other guards share these.
  const own = isPlain ? ts.createSourceFile(file.fileName, file.text, ts.ScriptTarget.Latest, true) : file;
  const options = { allowJs: true, noLib: true, noResolve: true, types: [], experimentalDecorators: true };
  const program = ts.createProgram({
    rootNames: [file.fileName],
    options: { ...options, target: ts.ScriptTarget.ESNext, module: ts.ModuleKind.ESNext },
    host: { ...ts.createCompilerHost(options), getSourceFile: () => own, fileExists: () => false },
  });
  const parsing = program.getSyntacticDiagnostics(own);
  const all = isPlain && parsing.length === 0 ? program.getSemanticDiagnostics(own) : parsing;
  return all.map((diagnostic) => problemOf(ts, diagnostic));
}

function isJson(text: string): boolean {
  return parseJson(text.replace(/^\uFEFF/, '')) !== undefined;
}

/** Most tools take comments and trailing commas in their settings. Package managers and `JSON.parse` do not. */
function mustBeStrict({ path, before }: Change): boolean {
  const isData = path.endsWith('.json') && !isSettings(path) && !/(?:^|\/)\.\w/.test(path);
  return posix.basename(path) === 'package.json' || (isData && before !== undefined && isJson(before));
}

function problemsOfJson(ts: Compiler, text: string, isStrict: boolean): Problem[] {
  if (isJson(text)) return [];
  const { error } = ts.parseConfigFileTextToJson(
    'data.json',
    `{"value":${text.replace(/^\uFEFF/, '').trimEnd() || 0}\n}`,
  );
  if (error) return [problemOf(ts, error)];
  return isStrict ? [{ line: 1, message: 'JSON has one value, with no comments and no trailing commas.' }] : [];
}

function problemOf(ts: Compiler, { file, start = 0, code, messageText }: TS.Diagnostic): Problem {
  const line = (file?.getLineAndCharacterOfPosition(start).line ?? 0) + 1;
  return { line, message: `TS${code} ${oneLine(ts.flattenDiagnosticMessageText(messageText, ' '))}` };
}
