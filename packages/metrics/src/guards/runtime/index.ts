import { isDeepStrictEqual } from 'node:util';
import type { Change, Guard, GuardContext, Runtime } from '@ralph/core';
import { messageOf, oneLine } from '@ralph/core/base';
import { type Edit, editsOf } from '../../attempt/edits.js';
import type { Side } from '../../attempt/hunks.js';
import { isInSourceFolder, isPort, stemOf } from '../../attempt/paths.js';
import { type Programs, programsOf, textsOf } from '../../attempt/programs.js';
import { isComponent, isDeclarations, isTypeScript, languageOf } from '../../languages/index.js';
import { compilerPath } from '../../typescript/disk.js';
import { shapeOf, transpile } from '../../typescript/emit/javascript.js';
import { hasModifier, nodesOf, type Source, textOf } from '../../typescript/syntax/index.js';
import { metadataVerdict, propsVerdict } from './dependents.js';

/** Says of each changed file whether the JavaScript that runs is the same. It never objects; `--runtime frozen` does. */
export const runtime: Guard = {
  name: 'runtime',
  async inspect(context) {
    const verdicts = new Map<string, Runtime>(context.changes.filter(isProse).map(({ path }) => [path, 'same']));
    const warnings: string[] = [];
    const edits = await editsOf(context);
    for (const edit of edits) {
      const { path } = edit.change;
      try {
        verdicts.set(path, await verdictOf(edit, context, await programsOf(context)));
      } catch (error) {
        verdicts.set(path, 'unknown');
        warnings.push(`${path} could not be compiled, so its behaviour is unknown: ${oneLine(messageOf(error))}`);
      }
    }
    const typed = edits.filter(({ change }) => isTypeScript(change.path) || isComponent(change.path));
    if (typed.length > 0 && edits.every(({ change }) => verdicts.get(change.path) === 'same')) {
      const elsewhere = await verdictElsewhere(context, typed);
      for (const { change } of typed) verdicts.set(change.path, elsewhere);
    }
    return { runtime: Object.fromEntries(verdicts), warnings };
  },
};

/** Sites built from Markdown keep their pages among the sources. */
function isProse({ path, oldPath, kind }: Change): boolean {
  const isDocument = (it: string): boolean =>
    /\.(?:md|rst|adoc)$|(?:^|\/)(?:README|LICEN[CS]E|CHANGELOG|NOTICE|AUTHORS)(?:\.txt)?$/i.test(it) &&
    (/README/i.test(it) || !(isInSourceFolder(it) || /(?:^|\/)(?:content|pages|prompts|templates|public)\//.test(it)));
  return kind === 'text' && isDocument(path) && isDocument(oldPath);
}

/** What a file compiles to. `fixed` must stay to the letter, and `javascript` only in its syntax tree. */
interface Emitted {
  fixed: string;
  javascript?: string;
}

async function verdictOf(edit: Edit, context: GuardContext, programs: Programs): Promise<Runtime> {
  const { change } = edit;
  const emitOn = async (side: Side): Promise<Emitted> => {
    const [source, text] = [edit[side], change[side] ?? ''];
    if (!source) return { fixed: text };
    const { ts, path } = source;
    const options = programs.ownerOf(path)?.parsed.options ?? {};
    const { component } = languageOf(path) ?? {};
    const file = compilerPath(context.cwd, path);
    if (component) return { fixed: await component.emit(file, text, { ts, options, texts: textsOf(context, side) }) };
    const javascript = isDeclarations(path) ? '' : transpile(ts, path, text, options);
    return { fixed: constEnumsOf(source), javascript: isPort(change) ? withoutModuleHabits(javascript) : javascript };
  };
  const [before, after] = [await emitOn('before'), await emitOn('after')];
  // Code under another name is loaded by other imports.
  const keepsName = stemOf(change.path) === stemOf(change.oldPath);
  // Most edits of types leave the very same JavaScript, which then need not be parsed.
  if (keepsName && isDeepStrictEqual(before, after)) return 'same';
  const [old, now] = [before, after].map(
    ({ fixed, javascript }) => fixed + (javascript ? shapeOf(programs.ts, javascript) : ''),
  );
  return old === now && (old === '' || keepsName) ? 'same' : 'changed';
}

/** What compiles and yet may act otherwise in strict mode, where a write to a frozen object throws and `this` may be undefined. */
const SLOPPY =
  /\b(?:arguments|this|delete|eval|calle[er])\b|(?:(?<!\bmodule|\bexports)\.[\w$]+|\])\s*(?:[-+*/%&|^?<>]*=(?!=)|\+\+|--)|(?:\+\+|--)[\w$]+[.[]/;

/** TypeScript writes `const` for each `require`, and makes every module strict. */
function withoutModuleHabits(javascript: string): string {
  const code = javascript.replace(/^(?:var|let) (?=[\w$]+ = require\()/gm, 'const ');
  return SLOPPY.test(code) ? code : code.replace(/^"use strict";\r?\n/, '');
}

/** Their values are copied into the files that use them, even from a declaration file. */
function constEnumsOf(source: Source): string {
  const { ts } = source;
  return nodesOf(source, ts.isEnumDeclaration)
    .filter((node) => hasModifier(ts, node, ts.SyntaxKind.ConstKeyword))
    .map((node) => textOf(source, node))
    .join('\n');
}

async function verdictElsewhere(context: GuardContext, edits: readonly Edit[]): Promise<Runtime> {
  const programs = await programsOf(context);
  if (metadataVerdict(context, programs) === 'changed') return 'changed';
  const changesTypes = edits.some(({ before, after }) => namedTypesOf(before) !== namedTypesOf(after));
  return changesTypes ? propsVerdict(context, programs) : 'same';
}

/** All that Vue's compiler reads when it follows an imported type. */
function namedTypesOf(source: Source | undefined): string {
  if (!source) return '';
  const { ts, file } = source;
  return file.statements
    .filter((node) => !(ts.isFunctionDeclaration(node) && node.body) && !ts.isClassDeclaration(node))
    .map((node) => textOf(source, node))
    .join('\n');
}
