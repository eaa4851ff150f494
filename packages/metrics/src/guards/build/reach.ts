import type TS from 'typescript';
import type { Compiler } from '../../typescript/compiler.js';
import { allNodes } from '../../typescript/syntax/parse.js';
import { wordsOf } from '../../typescript/syntax/tokens.js';
import { changedNames, passesOn } from './declarations.js';
import { ownFiles, type Sides } from './errors.js';

/** To ask more files than this whether they pass a change on would cost more than to check all that import them. */
const MOST_USERS = 40;

/** The project's own files that may have other errors than before. */
export function filesReached(sides: Sides): TS.SourceFile[] {
  const { ts, before, after } = sides;
  const own = ownFiles(after);
  const edited = after.getSourceFiles().filter((file) => before.getSourceFile(file.fileName)?.text !== file.text);
  const isGone = before.getSourceFiles().some(({ fileName }) => !after.getSourceFile(fileName));
  const [old, now] = [before, after].map((program) => JSON.stringify(program.getCompilerOptions()));
  const isOtherKind = own.some((file) => {
    const twin = before.getSourceFile(file.fileName);
    return twin && twin.impliedNodeFormat !== file.impliedNodeFormat;
  });
  if (isGone || isOtherKind || old !== now) return own;
  const isGlobal = (file: TS.SourceFile): boolean =>
    [file, before.getSourceFile(file.fileName)].some((it) => it && affectsAll(ts, it));
  const offers = edited.map((file) => ({ file, names: changedNames(sides, file) }));
  const offering = offers.filter(({ names }) => names === 'all' || names.size > 0);
  if (offering.some(({ file }) => isGlobal(file))) return own;
  const wholly = offering.flatMap(({ file, names }) => (names === 'all' ? file : []));
  const partly = offering.flatMap(({ file, names }) => (names === 'all' ? [] : file));
  const names = new Set(offering.flatMap((it) => (it.names === 'all' ? [] : [...it.names])));
  const users = [...withImporters(sides, partly)].filter((file) => mayUse(ts, file, names));
  const passing = users.length > MOST_USERS ? users : users.filter((file) => passesOn(sides, file, names));
  if (passing.some(isGlobal)) return own;
  const reached = new Set([...edited, ...users, ...withImporters(sides, [...wholly, ...passing])]);
  return own.filter((file) => reached.has(file));
}

/** Whether a file imports one of these names, or takes a module in a way that shows no names. */
function mayUse(ts: Compiler, file: TS.SourceFile, names: ReadonlySet<string>): boolean {
  if (/\b(?:import|require)\s*\(|\bexport (?:type )?\* as\b|@import\b/.test(file.text)) return true;
  const isOtherMember = (node: TS.Node): boolean =>
    (ts.isPropertyAccessExpression(node) && !names.has(node.name.text)) ||
    (ts.isQualifiedName(node) && !names.has(node.right.text));
  return file.statements.some((node) => {
    if (!ts.isImportDeclaration(node) && !ts.isExportDeclaration(node)) return false;
    const bindings = ts.isImportDeclaration(node) ? node.importClause?.namedBindings : undefined;
    if (!bindings || !ts.isNamespaceImport(bindings)) return wordsOf(node.getText()).some((word) => names.has(word));
    return allNodes(ts, file).some(
      (use) =>
        ts.isIdentifier(use) && use !== bindings.name && use.text === bindings.name.text && !isOtherMember(use.parent),
    );
  });
}

/** These files of the attempt, and all that import them, however indirectly. */
export function withImporters({ ts, after }: Sides, files: readonly TS.SourceFile[]): Set<TS.SourceFile> {
  const importers = new Map<TS.SourceFile, TS.SourceFile[]>();
  for (const file of files.length > 0 ? ownFiles(after) : []) {
    for (const target of specifiersOf(file).flatMap((it) => filesBehind(ts, after, it))) {
      if (!importers.get(target)?.push(file)) importers.set(target, [file]);
    }
  }
  const all = new Set(files);
  for (const file of all) for (const importer of importers.get(file) ?? []) all.add(importer);
  return all;
}

/** The names of the modules that a file loads, in any way. The compiler collects them as it builds a program. */
export function specifiersOf(
  file: TS.SourceFile & { imports?: readonly TS.StringLiteralLike[] },
): TS.StringLiteralLike[] {
  // The compiler adds imports of its own, for JSX and helpers, which have no place in the text.
  return (file.imports ?? []).filter(({ pos }) => pos >= 0);
}

/** None if the import is not resolved. */
export function filesBehind(ts: Compiler, program: TS.Program, specifier: TS.StringLiteralLike): TS.SourceFile[] {
  const declarations = program.getTypeChecker().getSymbolAtLocation(specifier)?.declarations ?? [];
  return declarations.flatMap((declaration) => ts.findAncestor(declaration, ts.isSourceFile) ?? []);
}

/** A script's names are global, and so is what a module declares for others. */
function affectsAll(ts: Compiler, file: TS.SourceFile): boolean {
  if (file.fileName.endsWith('.json')) return false;
  return !ts.isExternalModule(file) || file.statements.some(ts.isModuleDeclaration);
}
