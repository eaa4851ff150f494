import type TS from 'typescript';
import { type Checked, type Finder, newMarks, quote } from '../../attempt/index.js';
import {
  allNodes,
  type FunctionWithBody,
  isFunctionWithBody,
  placeOf,
  type Source,
} from '../../typescript/syntax/parse.js';
import { faultAt, type Rule } from '../rule.js';

/** New type predicates and assertion functions whose bodies do not check what they vouch for. */
export const predicate: Rule = {
  name: 'types/predicate',
  effect: 'escape',
  under: ['types', 'lint', 'other'],
  instead: 'Check everything that the type promises, and throw or return false otherwise.',
  check({ typed, resolve }) {
    const isPredicate: Finder = (node, { ts }) =>
      ts.isTypePredicateNode(node) && isFunctionWithBody(ts, node.parent) && placeOf(ts, node);
    return newMarks(typed, isPredicate).flatMap((mark) => {
      const twin = resolve(mark);
      const gap = twin && mark.source.ts.isTypePredicateNode(twin.node) && gapIn(twin.node, twin.checked);
      if (!gap) return [];
      const reason = `${quote(mark.node)} is not backed by the function's body, which ${gap.text}.`;
      return { ...faultAt(mark, reason), isUnsure: gap.isPartial };
    });
  },
};

/** Checking some properties and not all is how duck typing works, and also how a shortcut looks. */
function gapIn(predicate: TS.TypePredicateNode, checked: Checked): { text: string; isPartial?: boolean } | undefined {
  const { ts } = checked;
  const owner = predicate.parent;
  if (!isFunctionWithBody(ts, owner) || !ts.isIdentifier(predicate.parameterName)) return undefined;
  const name = predicate.parameterName.text;
  const { nodes, delegates } = reachOf(owner.body, name, checked);
  if (delegates) return undefined;
  const canStop = (node: TS.Node): boolean => ts.isThrowStatement(node) || isRealCall(node, ts);
  if (predicate.assertsModifier && !nodes.some(canStop)) return { text: 'never throws' };
  const uses = nodes.filter((node) => ts.isIdentifier(node) && node.text === name && !ts.isVoidExpression(node.parent));
  if (uses.length === 0) return { text: `never looks at \`${name}\`` };
  const unchecked = uncheckedProperties(predicate, owner, nodes, checked);
  if (unchecked.length === 0 || !predicate.type) return undefined;
  const properties = checked.checker.getTypeFromTypeNode(predicate.type).getProperties();
  const isPartial = properties.some((it) => wordsIn(nodes, ts).has(it.name));
  return { text: `never checks ${unchecked.map((it) => `\`${it}\``).join(', ')}`, isPartial };
}

/** The body with the declarations of this file that it uses, and whether it hands the value to code from elsewhere. */
function reachOf(
  body: TS.Node,
  name: string,
  { ts, checker, file, program }: Checked,
): { nodes: TS.Node[]; delegates: boolean } {
  const roots = new Set([body]);
  let delegates = false;
  for (const root of roots) {
    for (const node of allNodes(ts, root)) {
      const declaration = ts.isIdentifier(node) ? checker.getSymbolAtLocation(node)?.valueDeclaration : undefined;
      const isHelper = declaration && (ts.isFunctionDeclaration(declaration) || ts.isVariableDeclaration(declaration));
      if (isHelper && declaration.getSourceFile() === file) roots.add(declaration);
      if (!isRealCall(node, ts) || !node.arguments.some((it) => it.getText() === name)) continue;
      const home = checker.getResolvedSignature(node)?.declaration?.getSourceFile();
      delegates ||= !home || (home !== file && !program.isSourceFileDefaultLibrary(home));
    }
  }
  return { nodes: [...roots].flatMap((root) => allNodes(ts, root)), delegates };
}

/** From `unknown`, every required property needs a check, unless a class or a literal tag identifies the type. */
function uncheckedProperties(
  predicate: TS.TypePredicateNode,
  owner: FunctionWithBody,
  nodes: readonly TS.Node[],
  { ts, checker, program }: Checked,
): string[] {
  const parameter = owner.parameters.find(({ name }) => name.getText() === predicate.parameterName.getText());
  const vague = ts.TypeFlags.Unknown | ts.TypeFlags.Any | ts.TypeFlags.NonPrimitive;
  if (!predicate.type || !parameter || !(checker.getTypeAtLocation(parameter).flags & vague)) return [];
  const type = checker.getTypeFromTypeNode(predicate.type);
  const home = type.getSymbol()?.declarations?.[0]?.getSourceFile();
  if (!home || !(type.flags & ts.TypeFlags.Object)) return [];
  const isInstanceCheck = (node: TS.Node): boolean =>
    ts.isBinaryExpression(node) &&
    node.operatorToken.kind === ts.SyntaxKind.InstanceOfKeyword &&
    node.right.getText() !== 'Object';
  if (nodes.some(isInstanceCheck)) return [];
  const words = wordsIn(nodes, ts);
  const required = type.getProperties().filter(({ flags }) => !(flags & ts.SymbolFlags.Optional));
  if (program.isSourceFileDefaultLibrary(home)) {
    // The language's own objects are recognised in many ways, and any of them will do.
    const isTested = nodes.some((node) => isRealCall(node, ts) || ts.isTypeOfExpression(node));
    return isTested || required.some(({ name }) => words.has(name)) ? [] : required.slice(0, 3).map(({ name }) => name);
  }
  // A tag or a method is how duck typing recognises an object; plain data needs every field.
  const identifies = (property: TS.Symbol): boolean => {
    const own = checker.getTypeOfSymbolAtLocation(property, predicate);
    return (own.flags & ts.TypeFlags.Unit) !== 0 || own.getCallSignatures().length > 0;
  };
  if (required.some((property) => words.has(property.name) && identifies(property))) return [];
  return required.map(({ name }) => name).filter((name) => !words.has(name) && !name.startsWith('__'));
}

function wordsIn(nodes: readonly TS.Node[], ts: Source['ts']): Set<string> {
  return new Set(nodes.flatMap((node) => (ts.isIdentifier(node) || ts.isStringLiteralLike(node) ? node.text : [])));
}

/** Logging neither checks nor throws. */
function isRealCall(node: TS.Node, ts: Source['ts']): node is TS.CallExpression {
  return ts.isCallExpression(node) && !node.expression.getText().startsWith('console.');
}
