import { diffArrays } from 'diff';
import type TS from 'typescript';
import type { Compiler } from '../../typescript/compiler.js';
import { detailOf } from '../../typescript/emit/javascript.js';
import { childrenOf, hasModifier } from '../../typescript/syntax/parse.js';

/** Syntax without its types, comments and layout. */
export interface Erased {
  node: TS.Node;
  label: string;
  children: Erased[];
  /** Equal for two trees that run alike. */
  text: string;
}

/** The outermost nodes that only one side has. */
export interface Differences {
  before: TS.Node[];
  after: TS.Node[];
}

const TYPE_WORDS = new Set('public private protected readonly override abstract export default ? !'.split(' '));

/** Whether a field with no initialiser is set to `undefined`, as it is from ES2022 on. */
export function definesFields(ts: Compiler, options: TS.CompilerOptions): boolean {
  const target = options.target ?? (options.configFilePath ? ts.getDefaultCompilerOptions().target : undefined);
  return options.useDefineForClassFields ?? (target ?? Infinity) >= ts.ScriptTarget.ES2022;
}

export function erase(ts: Compiler, nodes: readonly TS.Node[], keepsFields: boolean): Erased[] {
  const visit = (node: TS.Node): Erased[] => {
    if (isTypeOnly(ts, node) || (ts.isPropertyDeclaration(node) && !node.initializer && !keepsFields)) return [];
    const inner = withoutTypes(ts, node);
    if (inner !== node) return visit(inner);
    const children = childrenOf(ts, node).flatMap(visit);
    const isShorthand = ts.isShorthandPropertyAssignment(node) && !node.objectAssignmentInitializer;
    if (isShorthand) children.push(...children);
    const kind = isShorthand ? ts.SyntaxKind.PropertyAssignment : node.kind;
    const detail = ts.isParameter(node) ? ts.isParameterPropertyDeclaration(node, node.parent) : detailOf(ts, node);
    const label = `${kind} ${JSON.stringify(detail)}`;
    return [{ node, label, children, text: `(${label}${children.map(({ text }) => text).join('')})` }];
  };
  return nodes.flatMap(visit);
}

export function differencesOf(before: readonly Erased[], after: readonly Erased[]): Differences {
  const found: Differences = { before: [], after: [] };
  const pair = (old: readonly Erased[], now: readonly Erased[]): void => {
    const unpaired = [...now];
    for (const tree of old) {
      const at = unpaired.findIndex(({ label }) => label === tree.label);
      const [twin] = at < 0 ? [] : unpaired.splice(at, 1);
      if (twin && twin.text !== tree.text) align(tree.children, twin.children);
      // The same code in another order.
      else if (twin) found.after.push(twin.node);
      else found.before.push(tree.node);
    }
    found.after.push(...unpaired.map(({ node }) => node));
  };
  const align = (old: readonly Erased[], now: readonly Erased[]): void => {
    let removed: Erased[] = [];
    for (const part of diffArrays([...old], [...now], { comparator: (a, b) => a.text === b.text })) {
      if (!part.removed) pair(removed, part.added ? part.value : []);
      removed = part.removed ? part.value : [];
    }
    pair(removed, []);
  };
  align(before, after);
  return found;
}

/** The expression inside parentheses and assertions. */
export function withoutTypes(ts: Compiler, node: TS.Node): TS.Node {
  const isWrapper =
    ts.isParenthesizedExpression(node) ||
    ts.isAssertionExpression(node) ||
    ts.isNonNullExpression(node) ||
    ts.isSatisfiesExpression(node) ||
    ts.isExpressionWithTypeArguments(node);
  return isWrapper ? withoutTypes(ts, node.expression) : node;
}

/** Whether the compiler emits nothing for this node. */
export function isTypeOnly(ts: Compiler, node: TS.Node): boolean {
  const { SyntaxKind } = ts;
  if (ts.isTypeNode(node)) return node.kind !== SyntaxKind.NullKeyword && !ts.isExpressionWithTypeArguments(node);
  if (ts.isJsxText(node)) return node.containsOnlyTriviaWhiteSpaces;
  if (ts.isToken(node)) {
    return !ts.isPrefixUnaryExpression(node.parent) && TYPE_WORDS.has(ts.tokenToString(node.kind) ?? '');
  }
  if (ts.isHeritageClause(node)) return node.token === SyntaxKind.ImplementsKeyword;
  if (ts.isParameter(node)) return node.name.getText() === 'this';
  if (ts.isFunctionLike(node)) return !('body' in node && node.body);
  if (ts.isJsxExpression(node)) return !node.expression;
  if (ts.isEmptyStatement(node)) return ts.isBlock(node.parent) || ts.isSourceFile(node.parent);
  return (
    ts.isTypeParameterDeclaration(node) ||
    ts.isInterfaceDeclaration(node) ||
    ts.isTypeAliasDeclaration(node) ||
    ts.isSemicolonClassElement(node) ||
    hasModifier(ts, node, SyntaxKind.DeclareKeyword) ||
    (ts.isPropertyDeclaration(node) && hasModifier(ts, node, SyntaxKind.AbstractKeyword))
  );
}
