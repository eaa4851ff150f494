import { inRange, remembered } from '@ralph/core/base';
import type TS from 'typescript';
import type { Compiler } from '../compiler.js';
import { descendantsOf, expressionAround, nameOf, type View } from './nodes.js';

type Names = ReadonlyMap<string, readonly TS.Node[]>;

const namesByFile = new WeakMap<TS.SourceFile, Names>();
const aliasesByProgram = new WeakMap<TS.Program, Map<TS.Node, Set<string>>>();
const usesByChecker = remembered<TS.TypeChecker, Map<TS.Node, readonly TS.Node[]>>(() => new Map());

/** The expressions that refer to a declaration; for a member, also those that go through a base or an interface. */
export function usesOf(view: View, declaration: TS.Node): readonly TS.Node[] {
  const known = usesByChecker(view.checker);
  const uses = known.get(declaration) ?? findUses(view, declaration);
  known.set(declaration, uses);
  return uses;
}

function findUses(view: View, declaration: TS.Node): TS.Node[] {
  const { ts } = view;
  const family = new Set([declaration, ...inheritedBy(view, declaration)]);
  return mentionsOf(view, declaration)
    .filter(
      (name) =>
        ts.isShorthandPropertyAssignment(name.parent) ||
        nameOf(ts, name.parent) !== name ||
        ts.isBindingElement(name.parent),
    )
    .filter((name) => !isImportOrExport(ts, name) && declarationsAt(view, name).some((it) => family.has(it)))
    .filter((name) => name.parent !== declaration || nameOf(ts, declaration) !== name)
    .map((name) => expressionAround(ts, name));
}

/** What a name refers to, seen through imports and shorthand properties. */
export function declarationsAt({ ts, checker }: View, name: TS.Node): readonly TS.Declaration[] {
  const symbol = ts.isShorthandPropertyAssignment(name.parent)
    ? checker.getShorthandAssignmentValueSymbol(name.parent)
    : checker.getSymbolAtLocation(name);
  const target = symbol && symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
  return target?.declarations ?? [];
}

/** The members of base classes and interfaces that this member overrides or implements. */
export function inheritedBy(view: View, member: TS.Node): TS.Declaration[] {
  const { ts, checker } = view;
  const name = nameOf(ts, member);
  const owner = ts.isParameter(member) ? member.parent.parent : member.parent;
  if (!name || !ts.isIdentifier(name) || (ts.isParameter(member) && !member.modifiers)) return [];
  if (!ts.isClassLike(owner) && !ts.isInterfaceDeclaration(owner)) return [];
  const seen = new Set<TS.Declaration>();
  const visit = (type: TS.Node): void => {
    if (!ts.isClassLike(type) && !ts.isInterfaceDeclaration(type)) return;
    for (const base of (type.heritageClauses ?? []).flatMap(({ types }) => types)) {
      const baseType = checker.getTypeAtLocation(base);
      const found = (baseType.getProperty(name.text)?.declarations ?? []).filter((it) => !seen.has(it));
      for (const declaration of found) seen.add(declaration);
      for (const declaration of found) visit(declaration.parent);
    }
  };
  visit(owner);
  return [...seen];
}

/** The members that override or implement this one. */
export function overridesOf(view: View, member: TS.Node): TS.Node[] {
  return mentionsOf(view, member)
    .filter((name) => nameOf(view.ts, name.parent) === name)
    .map((name) => name.parent)
    .filter((other) => inheritedBy(view, other).some((base) => base === member));
}

/** Every name in the project's own files that is spelt like the declaration's, or like an import of it. */
export function mentionsOf(view: View, declaration: TS.Node): TS.Node[] {
  const { ts } = view;
  const name = nameOf(ts, declaration);
  const own = name && ts.isMemberName(name) ? [name.text] : [];
  const isMember =
    ts.isClassElement(declaration) || ts.isTypeElement(declaration) || ts.isObjectLiteralElement(declaration);
  const isField = ts.isParameter(declaration) && declaration.modifiers !== undefined;
  const scope = isMember || isField ? undefined : ts.findAncestor(declaration.parent, ts.isFunctionLike);
  if (scope) {
    const names = namesIn(ts, declaration.getSourceFile());
    return own.flatMap((spelling) => inRange(names.get(spelling) ?? [], ({ pos }) => pos, scope.pos, scope.end));
  }
  const spellings = [...new Set(isMember ? own : [...own, ...(aliasesIn(view).get(declaration) ?? [])])];
  return ownFiles(view).flatMap((file) => spellings.flatMap((spelling) => namesIn(ts, file).get(spelling) ?? []));
}

export function filesNaming(view: View, name: string): TS.SourceFile[] {
  return ownFiles(view).filter((file) => namesIn(view.ts, file).has(name));
}

export function ownFiles({ program }: Pick<View, 'program'>): readonly TS.SourceFile[] {
  return ownFilesOf(program);
}

const ownFilesOf = remembered((program: TS.Program) =>
  program
    .getSourceFiles()
    .filter((file) => !file.fileName.includes('/node_modules/') && !program.isSourceFileDefaultLibrary(file)),
);

function namesIn(ts: Compiler, file: TS.SourceFile): Names {
  const known = namesByFile.get(file);
  if (known) return known;
  const names = new Map<string, TS.Node[]>();
  for (const node of descendantsOf(file)) {
    if (ts.isMemberName(node) && !names.get(node.text)?.push(node)) names.set(node.text, [node]);
  }
  namesByFile.set(file, names);
  return names;
}

function aliasesIn(view: View): Map<TS.Node, Set<string>> {
  const { ts, program } = view;
  const known = aliasesByProgram.get(program);
  if (known) return known;
  const aliases = new Map<TS.Node, Set<string>>();
  const statements = ownFiles(view).flatMap((file) => file.statements);
  const links = statements.filter((it) => ts.isImportDeclaration(it) || ts.isExportDeclaration(it));
  for (const name of links.flatMap((link) => descendantsOf(link).filter(ts.isIdentifier))) {
    for (const target of declarationsAt(view, name))
      aliases.set(target, (aliases.get(target) ?? new Set<string>()).add(name.text));
  }
  aliasesByProgram.set(program, aliases);
  return aliases;
}

function isImportOrExport(ts: Compiler, { parent }: TS.Node): boolean {
  return ts.isImportOrExportSpecifier(parent) || ts.isImportClause(parent) || ts.isExportAssignment(parent);
}
