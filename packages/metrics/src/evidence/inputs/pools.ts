import RandExp from 'randexp';
import type TS from 'typescript';
import type { Compiler } from '../../typescript/compiler.js';
import { type Choices, type Random, seeded } from './choices.js';

/** Values to choose from, as code: the usual ones, then those that the code suggests, then the rarer ones. */
export interface Pool {
  name: string;
  values: string[];
  usual: number;
  suggested: number;
}

/** The first of each is an ordinary value, so that a witness shows `''` or `0` only where that matters. */
const STRINGS = {
  usual: ['a', '', 'b'],
  rare: ['1', '0', 'Ab c', ' ', ' a ', 'a,b', '1.5', '-1', 'a/b.c', 'a@b.c', '2024-01-15'],
};
/** Callers hardly pass `NaN` or `Infinity`, and almost any change treats them otherwise. So only code that expects them gets them. */
const NUMBERS = { usual: [1, 0, 2], rare: [3, 10, -1, 100, 0.5, 7, 2.5, 1000] };
const SUGGESTIONS: [RegExp, string[]][] = [
  [/^(?:Number|parseInt|parseFloat|==|!=)$/, ['1', '0', '01', '2', '1.5', '1x']],
  [/^JSON$/, ['{}', '{"a":1}', '[]', '[1]', 'null', '0', '{']],
  [/^Date$/, ['2024-01-15', '2023-12-31T23:59:59Z']],
  [/^URL$/, ['https://example.com/', 'http://example.com:8080/a/b.c?a=1#b', '/a?b=1']],
  [/^(?:URLSearchParams|querystring)$/, ['a=1', '?a=1&b=', 'a=1&a=2']],
  [/^(?:Intl|toLocale\w+|localeCompare)$/, ['en-US', 'de-DE', 'EUR', 'UTC', 'A']],
];
const MOST_SUGGESTED = 60;
const MOST_LENGTHS = 6;
/** A long list is slow to run, so only a constant of the change itself makes a very long one. */
const LONGEST = { changed: 10_000, near: 100 };

/** `nodes` are those of the code under test, the most relevant first. `old` are those that it had before. */
export function poolsFrom(
  ts: Compiler,
  nodes: readonly TS.Node[],
  old: readonly TS.Node[],
): { strings: Pool; numbers: Pool } {
  const [strings, numbers] = [new Set<string>(), new Set<number>()];
  const random = seeded(2463534242);
  for (const node of nodes) {
    if (ts.isNumericLiteral(node)) {
      const isNegative = ts.isPrefixUnaryExpression(node.parent) && node.parent.operator === ts.SyntaxKind.MinusToken;
      const value = Number(node.text) * (isNegative ? -1 : 1);
      for (const near of Number.isInteger(value) ? [value, value + 1, value - 1] : [value]) numbers.add(near);
    } else if (strings.size < MOST_SUGGESTED) {
      for (const text of stringsFor(ts, node, random)) if (text.length <= 60) strings.add(text);
    }
  }
  const expects = (names: RegExp): boolean => old.some((it) => ts.isIdentifier(it) && names.test(it.text));
  const odd = [expects(/^(?:NaN|isNaN|isFinite)$/) ? NaN : [], expects(/^isFinite$/) ? Infinity : []].flat();
  return {
    strings: poolOf('string', STRINGS, [...strings], quoted),
    // A limit such as `Number.MAX_SAFE_INTEGER` only makes loops run long.
    numbers: poolOf('number', NUMBERS, [...odd, ...[...numbers].filter((it) => Math.abs(it) < 1e13)], String),
  };
}

/** The constants that may be a limit on a length. `changed` are the nodes of the change, and `near` those around it. */
export function lengthsFrom(ts: Compiler, changed: readonly TS.Node[], near: readonly TS.Node[]): number[] {
  const names = new Set(changed.filter(ts.isIdentifier).map(({ text }) => text));
  const isNamed = ({ parent }: TS.Node): boolean =>
    names.has(ts.getNameOfDeclaration(parent as TS.Declaration)?.getText() ?? '');
  const valuesOf = (nodes: readonly TS.Node[], longest: number): number[] =>
    nodes
      .filter(ts.isNumericLiteral)
      .map(({ text }) => Number(text))
      .filter((it) => Number.isInteger(it) && it > 1 && it <= longest);
  const own = valuesOf([...changed, ...near.filter(ts.isNumericLiteral).filter(isNamed)], LONGEST.changed);
  return [...new Set([...own, ...valuesOf(near, LONGEST.near)])].slice(0, Math.max(MOST_LENGTHS, new Set(own).size));
}

/** Often a value that the trial already has: keys must meet for a look-up to succeed. */
export function drawFrom({ name, values, usual, suggested }: Pool, choices: Choices, key: string): string {
  const at = choices.pick(`${key}#${name}`, (random) => {
    const among = (from: number, count: number): number => from + Math.floor(random() * count);
    const roll = random();
    if (roll < 0.3) {
      const earlier = [...choices.used].filter(([other]) => other.endsWith(`#${name}`));
      const [, again] = earlier[among(0, earlier.length)] ?? [];
      if (again !== undefined) return again;
    }
    // The square favours the constants that are closest to the change.
    if (roll > 0.65 && suggested > 0) return usual + Math.floor(random() ** 2 * suggested);
    return random() < 0.7 ? among(0, usual) : among(0, values.length);
  });
  return values[at % values.length] ?? 'undefined';
}

export function quoted(text: string): string {
  const json = JSON.stringify(text);
  return /['"]/.test(text) ? json : `'${json.slice(1, -1)}'`;
}

function poolOf<T>(
  name: string,
  { usual, rare }: { usual: T[]; rare: T[] },
  found: T[],
  write: (value: T) => string,
): Pool {
  const suggested = found.filter((it) => !usual.includes(it)).slice(0, MOST_SUGGESTED);
  const values = [...new Set([...usual, ...suggested, ...rare])].map(write);
  return { name, values, usual: usual.length, suggested: suggested.length };
}

function stringsFor(ts: Compiler, node: TS.Node, random: Random): string[] {
  const { parent } = node;
  if (ts.isRegularExpressionLiteral(node)) return matchesOf(node.text, random);
  if (ts.isPropertyAssignment(node) && ts.isIdentifier(node.name)) {
    return ts.findAncestor(node, ts.isFunctionLike) ? [] : [node.name.text];
  }
  if (ts.isStringLiteralLike(node)) {
    const isPrinted = ts.findAncestor(node, (it) => ts.isThrowStatement(it) || ts.isImportDeclaration(it));
    if (isPrinted || (ts.isBinaryExpression(parent) && ts.isTypeOfExpression(parent.left))) return [];
    const { text } = node;
    const method = ts.isCallExpression(parent) ? /\w*$/.exec(parent.expression.getText())?.[0] : undefined;
    if (method === 'split')
      return [
        ['a', '1', '2'],
        ['a', 'b'],
        ['1', '0'],
        ['a', ''],
      ].map((it) => it.join(text));
    return /With$|^includes$|ndexOf$|^replace/.test(method ?? '')
      ? [text, `${text}a`, `a${text}`, `a${text}b`]
      : [text];
  }
  const word = ts.isIdentifier(node) ? node.text : ts.tokenToString(node.kind);
  return SUGGESTIONS.find(([pattern]) => word !== undefined && pattern.test(word))?.[1] ?? [];
}

function matchesOf(literal: string, random: Random): string[] {
  const source = literal.slice(1, literal.lastIndexOf('/'));
  // Such a pattern has matches of any length.
  if (source.length > 200 || /\{\d{3}/.test(source) || (source.match(/[*+{]/g)?.length ?? 0) > 12) return [];
  try {
    const maker = new RandExp(source);
    maker.max = 1;
    const plainest = Object.assign(maker, { randInt: (low: number) => low }).gen();
    maker.randInt = (low, high) => low + Math.floor(random() * (high - low + 1));
    return [plainest, maker.gen(), maker.gen(), maker.gen()];
  } catch {
    // The library does not know all of the syntax. The usual strings remain.
    return [];
  }
}
