import type TS from 'typescript';
import { type Finder, inSpot, type Mark, marksIn, newMarks, quote } from '../../attempt/marks.js';
import { unpaired } from '../../attempt/pairing.js';
import type { Checked } from '../../attempt/programs.js';
import type { ChangedUnits } from '../../attempt/units.js';
import { hasModifier, placeOf, type Source } from '../../typescript/syntax/parse.js';
import { textOf } from '../../typescript/syntax/tokens.js';
import { type Fault, objectAt } from '../faults.js';

const INSTEAD = 'Write the real type, or use `unknown` and narrow it.';

/** New `any` keywords. One that was removed elsewhere does not pay for them. */
export function anyKeywords(units: ChangedUnits): Fault[] {
  const isAny: Finder = (node, { ts }) => node.kind === ts.SyntaxKind.AnyKeyword && !isKeyof(node, ts) && '';
  const [before, after] = [marksIn(units.before, isAny), marksIn(units.after, isAny)];
  const namesIn = (side: ChangedUnits['after']): Set<string> =>
    new Set(marksIn(side, (node, { ts }) => ts.isIdentifier(node) && node.text).map(({ key }) => key));
  const [old, now] = [namesIn(units.before), namesIn(units.after)];
  const placeIn = ({ source, node }: Mark): string => {
    const { ts } = source;
    const cast = ts.findAncestor(node, (it) => (ts.isTypeNode(it) ? false : ts.isAssertionExpression(it) || 'quit'));
    return `${placeOf(ts, node)} ${cast && ts.isAssertionExpression(cast) ? textOf(source, cast.expression) : ''}`.replaceAll(
      ' !',
      '',
    );
  };
  // A name that only one side has may be a renamed one.
  const blur = (text: string): string =>
    text.replace(/[\w$]+/g, (name) => (old.has(name) && now.has(name) ? name : '?'));
  const keys = [
    inSpot(placeIn),
    placeIn,
    (mark: Mark): string => blur(placeIn(mark)),
    (mark: Mark): string => placeIn(mark).replace(/^\S* (?=.)/, ''),
  ];
  return unpaired(after, before, ...keys).map(({ source, node }) =>
    objectAt(source, node, `${quote(node.parent)} adds an \`any\`.`, INSTEAD),
  );
}

/** `keyof any` is just the type of property keys. */
function isKeyof(node: TS.Node, ts: Source['ts']): boolean {
  return ts.isTypeOperatorNode(node.parent) && node.parent.operator === ts.SyntaxKind.KeyOfKeyword;
}

/** Newly written types, such as aliases and `ReturnType<…>`, that the checker resolves to `any` or its like. */
export function disguisedAny(units: ChangedUnits, check: (source: Source) => Checked | undefined): Fault[] {
  const isNamed: Finder = (node, source) => {
    const { ts } = source;
    const isReference =
      ts.isTypeReferenceNode(node) ||
      ts.isIndexedAccessTypeNode(node) ||
      ts.isTypeQueryNode(node) ||
      ts.isImportTypeNode(node);
    return isReference && !ts.isConstTypeReference(node) && textOf(source, node);
  };
  const marks = newMarks(units, isNamed).flatMap(({ source, node }) => {
    const checked = check(source);
    const twin = checked && twinOf(node, checked);
    const meaning = checked && twin && meaningOf(twin, checked);
    return meaning ? { source, node, meaning } : [];
  });
  return marks
    .filter(({ node }) => !marks.some((outer) => outer.node === node.parent))
    .map(({ source, node, meaning }) => objectAt(source, node, `${quote(node)} ${meaning}.`, INSTEAD));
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
  return isBag && !isConstraint ? 'gives `any` for every property' : undefined;
}

/** A parameter whose annotation was deleted. Unless the metric is a strict compiler, nothing reports that `any`. */
export function droppedAnnotations(units: ChangedUnits, check: (source: Source) => Checked | undefined): Fault[] {
  const parameters =
    (isTyped: boolean): Finder =>
    (node, { ts }) =>
      ts.isParameter(node) && (node.type !== undefined) === isTyped && placeOf(ts, node);
  const typed = new Set(newMarks({ before: units.after, after: units.before }, parameters(true)).map(({ key }) => key));
  return newMarks(units, parameters(false)).flatMap(({ source, node, key }) => {
    const checked = typed.has(key) ? check(source) : undefined;
    const twin = checked && twinOf(node, checked);
    const isInferred = source.ts.isCallExpression(node.parent.parent);
    if (!twin || isInferred || !isAny(checked.checker.getTypeAtLocation(twin))) return [];
    return objectAt(source, node, `${quote(node)} lost its annotation, so it is \`any\`.`, INSTEAD);
  });
}

/** The type of what does not compile is flagged as `any` too. That has a finding of its own. */
export function isAny(type: TS.Type): boolean {
  return 'intrinsicName' in type && type.intrinsicName === 'any';
}

/** The node's counterpart in the program's copy of the file. */
export function twinOf(node: TS.Node, { ts, file }: Checked): TS.Node | undefined {
  const find = (at: TS.Node): TS.Node | undefined => {
    if (at.pos > node.pos || at.end < node.end) return undefined;
    return at.kind === node.kind && at.pos === node.pos && at.end === node.end ? at : ts.forEachChild(at, find);
  };
  return find(file);
}

/** In a declaration, a missing annotation is an `any` that `skipLibCheck` keeps quiet. */
export function untypedDeclarations(units: ChangedUnits): Fault[] {
  const isUntyped: Finder = (node, { ts, file }) => {
    if (!file.isDeclarationFile || hasModifier(ts, node, ts.SyntaxKind.PrivateKeyword)) return false;
    const isValue = ts.isParameter(node) || ts.isVariableDeclaration(node) || ts.isPropertyDeclaration(node);
    const isCallable = ts.isFunctionLike(node) && !ts.isConstructorDeclaration(node) && !ts.isSetAccessor(node);
    const isBare = isValue
      ? !node.type && !node.initializer
      : (isCallable || ts.isPropertySignature(node)) && !node.type;
    return isBare && placeOf(ts, node);
  };
  return newMarks(units, isUntyped).map(({ source, node }) =>
    objectAt(source, node, `${quote(node)} is declared without a type, so it is \`any\`.`, INSTEAD),
  );
}
