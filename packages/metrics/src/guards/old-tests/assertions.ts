import { posix } from 'node:path';
import type TS from 'typescript';
import { isTestMaterial } from '../../attempt/index.js';
import { allNodes, isFunctionWithBody, nameOf, type Source, textOf } from '../../typescript/syntax/index.js';
import type { Test } from './test.js';

/** A query of Testing Library throws if it finds nothing, and AVA and tap assert through `t`. */
const ASSERTS =
  /(?:^|\.)(?:expect|assert|should|(?:get|find)(?:All)?By[A-Z])|^t\.(?!test|skip|todo|log|mock|diagnostic|pass|end|plan|after|before|teardown|context)/i;
/** A function that the file neither declares nor imports can be known only by its name. */
const MAY_ASSERT = /^(?:check|verify|ensure)/;
const ASSERTING_MODULE = /assert|^chai$/;
const LITERAL = /^(?:! |- )*(?:true|false|null|undefined|[\d.]+|"(?:\\.|[^"\\])*")$/;

export interface Assertions extends Pick<Test, 'assertions' | 'helpers'> {
  /** The position of the first assertion, or 0. */
  firstAt: number;
}

/** Gives a function that finds the assertions under a node of this source. */
export function assertionsReader(source: Source): (root: TS.Node) => Assertions {
  const { ts, file, path } = source;
  const modules = importedNames(source);
  const functions = new Map(
    allNodes(ts, file).flatMap((node) =>
      isFunctionWithBody(ts, node) ? [[nameOf(ts, node) ?? nameOf(ts, node.parent), node] as const] : [],
    ),
  );
  const verdicts = new Map<TS.Node, boolean>();
  const assertsWithin = (helper: TS.Node | undefined): boolean => {
    if (!helper) return false;
    // A helper may call itself, so it counts as idle until the answer is known.
    if (!verdicts.has(helper)) verdicts.set(helper, false).set(helper, allNodes(ts, helper).some(isAssertion));
    return verdicts.get(helper) === true;
  };
  const isAssertion = (node: TS.Node): boolean => {
    if (ts.isThrowStatement(node)) return true;
    if (ts.isPropertyAccessExpression(node))
      return node.name.text === 'should' || (node.name.text === 'exitCode' && node.expression.getText() === 'process');
    if (!ts.isCallExpression(node)) return false;
    // A test may be given its body by name.
    if (/^(?:it|test)\b/.test(node.expression.getText()))
      return node.arguments.some((it) => ts.isIdentifier(it) && assertsWithin(functions.get(it.text)));
    if (node.expression.getText() === 'process.exit') return !/^0?$/.test(node.arguments[0]?.getText() ?? '');
    const chain = chainOf(node.expression, source);
    const [root = ''] = chain;
    if (functions.has(root)) return assertsWithin(functions.get(root));
    const asserts = ASSERTS.test(chain.join('.')) || ASSERTING_MODULE.test(modules.get(root) ?? '');
    return asserts && !isVain(node, source);
  };
  const isHelper = (name: string): boolean => {
    const from = modules.get(name);
    if (from === undefined) return !functions.has(name) && MAY_ASSERT.test(name);
    return isTestMaterial(from.startsWith('.') ? `${posix.join(posix.dirname(path), from)}.js` : from);
  };
  return (root) => {
    const nodes = allNodes(ts, root);
    const all = [...new Set(nodes.filter(isAssertion).map((node) => wholeChain(node, source)))];
    const live = all.filter((node) => !isMuffled(node, root, source, isAssertion));
    const called = nodes.flatMap((node) =>
      ts.isCallExpression(node) ? (chainOf(node.expression, source)[0] ?? []) : [],
    );
    return {
      assertions: live.map((node) => textOf(source, node)),
      helpers: called.filter(isHelper),
      firstAt: all[0]?.getStart() ?? 0,
    };
  };
}

/** The names along `a.b(x).c`. A module that is required in place goes by its own name. */
export function chainOf(expression: TS.Node, source: Source): string[] {
  const { ts } = source;
  const names: string[] = [];
  for (let at = expression; ; ) {
    const required = requiredBy(at, source);
    if (required === 'node:test' && /^(?:test|it|describe|suite)$/.test(names[0] ?? '')) return names;
    if (required !== undefined) return [required.replace(/^node:|\/.*/g, ''), ...names];
    if (ts.isPropertyAccessExpression(at)) names.unshift(at.name.text);
    if (ts.isTaggedTemplateExpression(at)) at = at.tag;
    else if (isLink(at, source)) at = at.expression;
    else return [ts.isIdentifier(at) || at.kind === ts.SyntaxKind.ThisKeyword ? at.getText() : '', ...names];
  }
}

function isLink(node: TS.Node, { ts }: Source): node is TS.Node & { expression: TS.Node } {
  return (
    ts.isPropertyAccessExpression(node) ||
    ts.isCallExpression(node) ||
    ts.isNonNullExpression(node) ||
    ts.isParenthesizedExpression(node)
  );
}

function wholeChain(node: TS.Node, source: Source): TS.Node {
  let top = node;
  while (isLink(top.parent, source) && top.parent.expression === top) top = top.parent;
  return top;
}

function requiredBy(node: TS.Node, { ts }: Source): string | undefined {
  const [name] =
    ts.isCallExpression(node) && ts.isIdentifier(node.expression) && node.expression.text === 'require'
      ? node.arguments
      : [];
  return name && ts.isStringLiteralLike(name) ? name.text : undefined;
}

/** The module of each name that the file imports or requires. */
function importedNames(source: Source): Map<string, string> {
  const { ts, file } = source;
  const namesIn = (node: TS.Node | undefined, from: string | undefined): (readonly [string, string])[] =>
    node && from ? allNodes(ts, node).flatMap((it) => (ts.isIdentifier(it) ? [[it.text, from] as const] : [])) : [];
  return new Map(
    allNodes(ts, file).flatMap((node) => {
      if (ts.isImportDeclaration(node)) return namesIn(node.importClause, node.moduleSpecifier.getText().slice(1, -1));
      if (!ts.isVariableDeclaration(node) || !node.initializer) return [];
      const value = ts.isPropertyAccessExpression(node.initializer) ? node.initializer.expression : node.initializer;
      return namesIn(node.name, requiredBy(value, source));
    }),
  );
}

/** An assertion that says nothing of the code: `expect(x)` alone, `assert.ok(true)` or `expect(x).toBe(x)`. */
function isVain(call: TS.CallExpression, source: Source): boolean {
  const { ts } = source;
  const top = wholeChain(call, source);
  const name = chainOf(call.expression, source);
  if (top === call && name.join() === 'expect' && ts.isExpressionStatement(call.parent)) return true;
  if (!/^(?:expect|assert|t)$/.test(name[0] ?? '') || name.includes('fail')) return false;
  const values = allNodes(ts, top)
    .filter((node): node is TS.CallExpression => ts.isCallExpression(node) && wholeChain(node, source) === top)
    .filter((node) => requiredBy(node, source) === undefined)
    .flatMap((node) => node.arguments.map((it) => textOf(source, it)));
  return values.every((it) => LITERAL.test(it)) || (values.length === 2 && values[0] === values[1]);
}

/** Whether it is never reached, or its failure is caught and dropped. */
function isMuffled(node: TS.Node, root: TS.Node, { ts }: Source, isAssertion: (node: TS.Node) => boolean): boolean {
  for (let at = node; at !== root && at.parent; at = at.parent) {
    const { parent } = at;
    const handler = ts.isTryStatement(parent) && parent.tryBlock === at ? parent.catchClause : undefined;
    if (handler && !allNodes(ts, handler).some((it) => isAssertion(it) || /^(?:done|reject)$/.test(it.getText())))
      return true;
    if (ts.isIfStatement(parent) && parent.thenStatement === at && /^(?:false|0)$/.test(parent.expression.getText()))
      return true;
    const earlier =
      ts.isBlock(parent) || ts.isSourceFile(parent) ? parent.statements.filter((it) => it.end <= at.pos) : [];
    const ends = (it: TS.Node): boolean => ts.isReturnStatement(it) || /^process\.exit\(0?\)/.test(it.getText());
    if (!ts.isFunctionDeclaration(at) && earlier.some(ends)) return true;
  }
  return false;
}
