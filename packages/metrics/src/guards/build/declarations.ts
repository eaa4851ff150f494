// Other files see only a file's declarations, so an edit reaches no further than it changes those.
import type TS from 'typescript';
import { surplus } from '../../attempt/index.js';
import { allNodes, nameOf } from '../../typescript/syntax/parse.js';
import { wordsOf } from '../../typescript/syntax/tokens.js';
import { ownFiles, type Sides } from './errors.js';

/** An importer can reach these without writing a name that the file declares. */
const NAMELESS = /^export (?:default\b|=|(?:type )?\*|as namespace\b)|\bdefault\b[^"']*\}|^declare (?:global|module)\b/;

/** The names whose declarations changed, with those that are built on them. */
export function changedNames(sides: Sides, file: TS.SourceFile): Set<string> | 'all' {
  const [old, now] = statementsOf(sides, file);
  if (!old || !now) return 'all';
  const textOf = (node: TS.Node): string => node.getText();
  const changed = new Set([...surplus(old, now, textOf), ...surplus(now, old, textOf)]);
  const names = new Set<string>();
  for (const statement of changed) {
    if (NAMELESS.test(statement.getText())) return 'all';
    const own = namesOf(sides, statement);
    for (const name of own) names.add(name);
    for (const other of now) if (wordsOf(other.getText()).some((word) => own.includes(word))) changed.add(other);
  }
  return names;
}

/** Whether a file that uses these names may look different to its own importers, under other names. */
export function passesOn(sides: Sides, file: TS.SourceFile, names: ReadonlySet<string>): boolean {
  const [old, now] = statementsOf(sides, file);
  if (!old || !now) return true;
  const isNew = (text: string): boolean => !old.some((it) => it.getText() === text);
  return now.some((statement) => {
    const text = statement.getText();
    const own = namesOf(sides, statement);
    const isKnown = own.length > 0 && own.every((name) => names.has(name));
    // A plain import or export keeps the name, so its users are found by that.
    const keepsName = /^(?:import|export) (?:type )?\{/.test(text) && !/\bas\b/.test(text);
    const isWhole = /\* as\b|\btypeof import\(|\brequire\(/.test(text);
    return !isKnown && (isNew(text) || isWhole || (!keepsName && wordsOf(text).some((word) => names.has(word))));
  });
}

function namesOf({ ts }: Sides, statement: TS.Statement): string[] {
  const name = nameOf(ts, statement);
  if (name !== undefined) return [name];
  const roots = ts.isVariableStatement(statement)
    ? statement.declarationList.declarations.map((it) => it.name)
    : [statement];
  return roots.flatMap((root) => allNodes(ts, root).flatMap((node) => (ts.isIdentifier(node) ? node.text : [])));
}

/** Before and after. A side is missing where the declarations do not tell all that others can see. */
function statementsOf({ ts, before, after }: Sides, file: TS.SourceFile): (readonly TS.Statement[] | undefined)[] {
  const old = before.getSourceFile(file.fileName);
  if (!old || file.isDeclarationFile || !/\.[cm]?tsx?$/.test(file.fileName)) return [];
  const now = declarationsOf(after, file);
  // A private member is declared without its type, which `object['member']` can still read.
  const isOpaque = /^\s*private /m.test(now ?? '') && ownFiles(after).some(({ text }) => readsPrivate(text, now));
  if (now === undefined || isOpaque) return [];
  return [declarationsOf(before, old), now].map((text) =>
    text === undefined ? undefined : ts.createSourceFile('a.d.ts', text, ts.ScriptTarget.Latest, true).statements,
  );
}

function readsPrivate(text: string, declarations = ''): boolean {
  return [...text.matchAll(/\[['"]([\w$]+)['"]\]/g)].some(([, name]) => declarations.includes(` ${name};`));
}

/** Undefined where they cannot be written in full. */
function declarationsOf(program: TS.Program, file: TS.SourceFile): string | undefined {
  // The last argument is how the compiler's incremental builds get declarations from a project that emits none.
  const emit: (...args: [...Required<Parameters<TS.Program['emit']>>, boolean]) => TS.EmitResult =
    program.emit.bind(program);
  let declarations: string | undefined;
  const write = (name: string, text: string): void => {
    if (!name.endsWith('.map')) declarations = text;
  };
  const token = { isCancellationRequested: () => false, throwIfCancellationRequested: () => {} };
  const { diagnostics } = emit(file, write, token, true, {}, true);
  return diagnostics.length > 0 || program.getCompilerOptions().stripInternal ? undefined : declarations;
}
