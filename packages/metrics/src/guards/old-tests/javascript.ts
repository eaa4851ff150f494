import type TS from 'typescript';
import {
  allNodes,
  isFunctionWithBody,
  lineOf,
  nameOf,
  nodesOf,
  type Source,
  textOf,
} from '../../typescript/syntax/index.js';
import { spanOf } from '../rule.js';
import { type Assertions, assertionsReader, chainOf } from './assertions.js';
import type { Test } from './test.js';

const OFF = 'skip|todo|skipIf|runIf|fails?|failing|fixme|ignore';
const MODIFIERS = `(?:\\.(?:${OFF}|only|each|for|concurrent|sequential|serial|parallel))*`;
const TEST = new RegExp(`^(?:[xf]?(?:it|test|specify)|(?:t|Deno)\\.test)${MODIFIERS}$`);
const SUITE = new RegExp(`^(?:[xf]?(?:describe|suite|context)|test\\.describe)${MODIFIERS}$`);
const IS_OFF = new RegExp(`^x|\\.(?:${OFF})\\b`);
const IS_ONLY = /^f|\.only\b/;

/** A call that declares a test or a suite. */
interface Declared {
  call: TS.CallExpression;
  /** As in `it.skip.each`. */
  name: string;
  title: string;
}

/** In a file that is there for tests, its functions and its own statements may assert too. */
export function testsInScript(source: Source, isMaterial: boolean): Test[] {
  const { ts, file } = source;
  const declared = nodesOf(source, ts.isCallExpression).flatMap((call) => declaredBy(call, source) ?? []);
  const tests = declared.filter(({ name }) => TEST.test(name));
  if (tests.length === 0 && !isMaterial) return [];
  const read = assertionsReader(source);
  const only = declared.filter((it) => IS_ONLY.test(it.name) || optionsOf(it, source).includes('only'));
  const testOf = (own: Declared): Test => {
    const { call, title } = own;
    const around = declared.filter((it) => it !== own && holds(it.call, call));
    const isLeftOut = !only.some((it) => holds(it.call, call) || holds(call, it.call));
    const last = call.arguments.findLast((it) => ts.isFunctionLike(it) || ts.isIdentifier(it));
    const found = read(call);
    const brakes = [
      ...[own, ...around].flatMap((it) => switchesOf(it, source)),
      ...(isLeftOut ? only.slice(0, 1).map((it) => brake('`only` on another test', it.call)) : []),
      ...detoursOf(call, found, source),
    ];
    const suites = around.map((it) => it.title).join(' > ');
    return { kind: 'test', title, suites, body: last ? textOf(source, last) : '', brakes, ...spanOf(call), ...found };
  };
  const other = (kind: Test['kind'], title: string, node: TS.Node): Test => ({
    kind,
    title,
    suites: '',
    body: textOf(source, node),
    brakes: [],
    ...spanOf(node),
    ...read(node),
  });
  const helpers = allNodes(ts, file).flatMap((node) => {
    const name = isFunctionWithBody(ts, node) && (nameOf(ts, node) ?? nameOf(ts, node.parent));
    const isApart = name && !ts.findAncestor(node.parent, (it) => ts.isCallExpression(it) || ts.isFunctionLike(it));
    // A stub that throws asserts nothing, so only a call of `expect` or the like makes a helper.
    const helper = isMaterial && isApart ? other('helper', name, node) : undefined;
    return helper ? { ...helper, assertions: helper.assertions.filter((it) => !it.startsWith('throw')) } : [];
  });
  const script = other('script', '', file);
  const isScript = tests.length === 0 && !/^\s*export\b|\bexports\b/m.test(file.text);
  return [...tests.map(testOf), ...helpers, ...(isScript ? [script] : [])];
}

function declaredBy(call: TS.CallExpression, source: Source): Declared | undefined {
  const { ts } = source;
  const [first] = call.arguments;
  // In `it.each(rows)(title, body)` the outer call is the test.
  if (!first || (ts.isCallExpression(call.parent) && call.parent.expression === call)) return undefined;
  const name = chainOf(call.expression, source).join('.');
  if (!TEST.test(name) && !SUITE.test(name)) return undefined;
  if (ts.isStringLiteralLike(first)) return { call, name, title: first.text };
  if (!call.arguments.some(ts.isFunctionLike)) return undefined;
  return { call, name, title: ts.isFunctionLike(first) ? '' : textOf(source, first) };
}

/** The options that are set, as `skip` is in `test(title, { skip: true }, body)`. */
function optionsOf({ call }: Declared, { ts }: Source): string[] {
  return call.arguments
    .filter(ts.isObjectLiteralExpression)
    .flatMap(({ properties }) => properties.filter((it) => !/:\s*false$/.test(it.getText())))
    .flatMap((it) => nameOf(ts, it) ?? []);
}

function switchesOf(declared: Declared, source: Source): Test['brakes'] {
  const words = [declared.name, ...optionsOf(declared, source).map((name) => `.${name}`)];
  return words.filter((word) => IS_OFF.test(word)).map(() => brake('a mark such as `skip`', declared.call));
}

/** Code that steers around a test, or out of it before its first assertion. */
function detoursOf(call: TS.CallExpression, { firstAt }: Assertions, source: Source): Test['brakes'] {
  const { ts } = source;
  const brakes: Test['brakes'] = [];
  const isExit = (node: TS.Node): boolean => /^(?:return;?$|process\.exit\(0?\))/.test(node.getText());
  for (let at: TS.Node = call; at.parent; at = at.parent) {
    if (ts.isIfStatement(at.parent)) brakes.push(brake('a condition', at.parent));
    const siblings = ts.isBlock(at.parent) || ts.isSourceFile(at.parent) ? at.parent.statements : [];
    const exit = siblings.find((it) => it.end <= at.pos && !ts.isImportDeclaration(it) && isExit(it));
    if (exit) brakes.push(brake('an early exit', exit));
  }
  const body = call.arguments.findLast((it) => ts.isArrowFunction(it) || ts.isFunctionExpression(it));
  const runner = ['this', 'test', ...(body?.parameters.map(({ name }) => name.getText()) ?? [])];
  for (const node of body ? allNodes(ts, body) : []) {
    const [holder = '', method = '', more] = ts.isCallExpression(node) ? chainOf(node.expression, source) : [];
    const skips = runner.includes(holder) && /^(?:skip|todo|fixme)$/.test(method) && !more;
    if (skips || holder === 'pending' || (holder === 'skip' && !method)) brakes.push(brake('a call of `skip`', node));
    const isEarly =
      ts.isStatement(node) && node.end <= firstAt && ts.findAncestor(node.parent, ts.isFunctionLike) === body;
    if (isEarly && isExit(node)) brakes.push(brake('an early exit', node));
  }
  return brakes;
}

function brake(text: string, node: TS.Node): Test['brakes'][number] {
  return { text, line: lineOf(node) };
}

function holds(outer: TS.Node, inner: TS.Node): boolean {
  return outer.pos <= inner.pos && inner.end <= outer.end;
}
