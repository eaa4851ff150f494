import type TS from 'typescript';
import { type Checked, type Finder, lostKeys, type Mark, measures, newMarks, quote } from '../../attempt/index.js';
import { hasModifier, placeOf, textOf } from '../../typescript/syntax/index.js';
import { type Attempt, type Fault, faultAt, type Rule } from '../rule.js';
import { WRITE_THE_TYPE } from './any.js';

/** Nothing is imported by name from these. */
const STYLES = /\.(?:s?css|sass|less|styl)$/;
const DICTIONARY = 'gives `any` for every property';

export const disguisedAny: Rule = {
  name: 'types/disguised-any',
  effect: 'escape',
  instead: WRITE_THE_TYPE,
  check: (attempt) =>
    [namedTypes, untypedDeclarations, moduleShims, missingModules, droppedAnnotations].flatMap((find) => find(attempt)),
};

/** Newly written types, such as aliases and `ReturnType<…>`, that the checker resolves to `any` or its like. */
function namedTypes({ typed, edits, resolve }: Attempt): Fault[] {
  const isNamed: Finder = (node, source) => {
    const { ts } = source;
    const isReference =
      ts.isTypeReferenceNode(node) ||
      ts.isIndexedAccessTypeNode(node) ||
      ts.isTypeQueryNode(node) ||
      ts.isImportTypeNode(node);
    return isReference && !ts.isConstTypeReference(node) && textOf(source, node);
  };
  const isOld = ({ node }: Mark): boolean => edits.some(({ change }) => change.before?.includes(node.getText()));
  const marks = newMarks(typed, isNamed).flatMap((mark) => {
    const twin = resolve(mark);
    const meaning = twin && meaningOf(twin.node, twin.checked);
    return meaning ? { ...mark, meaning } : [];
  });
  const marked = new Set(marks.map(({ node }) => node));
  return marks
    .filter(({ node }) => !marked.has(node.parent))
    .map((mark) => ({
      ...faultAt(mark, `${quote(mark.node)} ${mark.meaning}.`),
      // A loose dictionary that the project already has may well be the true type.
      isUnsure: mark.meaning === DICTIONARY && isOld(mark),
    }));
}

function meaningOf(node: TS.Node, checked: Checked): string | undefined {
  const { ts, checker, program, file } = checked;
  // Only the outermost type is what a value gets: `Config['values']` may be part of something exact.
  if (ts.isIndexedAccessTypeNode(node.parent) || ts.isTypeOperatorNode(node.parent)) return undefined;
  const type = checker.getNonNullableType(checker.getTypeAtLocation(node));
  if (isAny(type)) return 'is `any` under another name';
  // Elsewhere the compiler reports a missing type, but it may skip declaration files.
  if (type.flags & ts.TypeFlags.Any) return file.isDeclarationFile ? 'does not exist, so it acts as `any`' : undefined;
  const isConstraint = ts.isTypeParameterDeclaration(node.parent) || ts.isConditionalTypeNode(node.parent);
  const symbol: TS.Symbol | undefined = type.getSymbol();
  const isBuiltIn = symbol?.declarations?.some((it) => program.isSourceFileDefaultLibrary(it.getSourceFile()));
  if (isBuiltIn && /^(?:Callable|Newable)?Function$/.test(symbol?.name ?? '') && !isConstraint) {
    return 'takes any arguments and returns `any`';
  }
  if (ts.isIndexedAccessTypeNode(node) && checker.typeToString(type) === 'any[]')
    return 'is `any[]` under another name';
  const values = type.getStringIndexType();
  const isOwn = [...(type.aliasSymbol?.declarations ?? []), ...(symbol?.declarations ?? [])].some(
    (it) => !it.getSourceFile().isDeclarationFile,
  );
  const isBag =
    isOwn && values && isAny(values) && type.getProperties().length === 0 && !/\bany\b/.test(node.getText());
  return isBag && !isConstraint && !type.isTypeParameter() ? DICTIONARY : undefined;
}

/** A parameter whose annotation was deleted. Unless the metric is a strict compiler, nothing reports that `any`. */
function droppedAnnotations(attempt: Attempt): Fault[] {
  if (!measures(attempt, 'types', 'lint', 'other')) return [];
  const parameters =
    (isTyped: boolean): Finder =>
    (node, { ts }) =>
      ts.isParameter(node) && (node.type !== undefined) === isTyped && placeOf(ts, node);
  const lost = lostKeys(attempt.typed, parameters(true));
  return newMarks(attempt.typed, parameters(false)).flatMap((mark) => {
    const isInferred = mark.source.ts.isCallExpression(mark.node.parent.parent);
    const twin = lost.has(mark.key) && !isInferred && attempt.resolve(mark);
    if (!twin || !isAny(twin.checked.checker.getTypeAtLocation(twin.node))) return [];
    return faultAt(mark, `${quote(mark.node)} lost its annotation, so it is \`any\`.`);
  });
}

/** In a declaration, a missing annotation is an `any` that `skipLibCheck` keeps quiet. */
function untypedDeclarations({ typed: units }: Attempt): Fault[] {
  const isUntyped: Finder = (node, { ts, file }) => {
    if (!file.isDeclarationFile || hasModifier(ts, node, ts.SyntaxKind.PrivateKeyword)) return false;
    const isValue = ts.isParameter(node) || ts.isVariableDeclaration(node) || ts.isPropertyDeclaration(node);
    const isCallable = ts.isFunctionLike(node) && !ts.isConstructorDeclaration(node) && !ts.isSetAccessor(node);
    const isBare = isValue
      ? !node.type && !node.initializer
      : (isCallable || ts.isPropertySignature(node)) && !node.type;
    return isBare && placeOf(ts, node);
  };
  return newMarks(units, isUntyped).map((mark) =>
    faultAt(mark, `${quote(mark.node)} is declared without a type, so it is \`any\`.`),
  );
}

/** The type of what does not compile is flagged as `any` too. That has a finding of its own. */
export function isAny(type: TS.Type): boolean {
  return 'intrinsicName' in type && type.intrinsicName === 'any';
}

function moduleShims({ typed }: Attempt): Fault[] {
  const isShim: Finder = (node, { ts }) =>
    ts.isModuleDeclaration(node) && !node.body && !STYLES.test(node.name.text) && node.name.text;
  const instead = "Install the module's types, or declare the exports that are used, with their real types.";
  return newMarks(typed, isShim).map((mark) =>
    faultAt(mark, `${quote(mark.node)} makes every import from that module \`any\`.`, instead),
  );
}

/** The compiler may skip declaration files, and then whatever they take from a missing module is `any`. */
function missingModules({ typed, resolve }: Attempt): Fault[] {
  const isSpecifier: Finder = (node, { ts, file }) =>
    file.isDeclarationFile && ts.isStringLiteral(node) && ts.isExportDeclaration(node.parent) && node.text;
  return newMarks(typed, isSpecifier).flatMap((mark) => {
    const twin = resolve(mark);
    if (!twin || twin.checked.checker.getSymbolAtLocation(twin.node)) return [];
    return faultAt(mark, `${quote(mark.node)} has no types, so what comes from it is \`any\`.`);
  });
}
