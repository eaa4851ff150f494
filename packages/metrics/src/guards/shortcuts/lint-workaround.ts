import type { Finding } from '@ralph/core';
import { closest, remembered } from '@ralph/core/base';
import { groupBy } from '@ralph/core/internal';
import type TS from 'typescript';
import { type ChangedUnits, type Edit, type Finder, lostKeys, newMarks, quote, sidesOf } from '../../attempt/index.js';
import { isNoOp } from '../../typescript/syntax/constants.js';
import { surfaceOf } from '../../typescript/syntax/exports.js';
import { allNodes, isFunctionWithBody, nameOf, nodesOf, placeOf, type Source } from '../../typescript/syntax/parse.js';
import { textOf, wordsOf } from '../../typescript/syntax/tokens.js';
import { type Fault, faultAt, type Rule } from '../rule.js';

const UNUSED = /unused|^TS61(?:33|96)$/i;
const UNDEFINED = /no-undef$|no-undef\)|undeclared/i;
const PURE = /^(?:Boolean|String|Number|Object\.keys|JSON\.stringify|noop)$/;
/** Any two shorter names look like slips for each other. */
const SHORTEST_MISSPELT_NAME = 4;
const GLOBAL_OBJECT = /^(?:globalThis|window|self|global)$/;

/** Rewrites that leave the fault in place and only change its spelling, so that the rule no longer sees it. */
export const lintWorkaround: Rule = {
  name: 'shortcuts/lint-workaround',
  effect: 'refuse',
  instead: 'Use it where it was meant to be used, or remove it.',
  check({ units, edits, removed }) {
    const named = (rule: RegExp): Set<string> =>
      new Set(
        removed
          .filter(({ code }) => rule.test(code))
          .flatMap(
            ({ message }) =>
              /['"`]([\w$]+)['"`]|(?:variable|function|parameter) ([\w$]+) /.exec(message)?.slice(1) ?? [],
          ),
      );
    const unused = named(UNUSED);
    return [
      ...pretendedUses(units, removed),
      ...underscored(units, unused),
      ...exportedForNobody(edits, unused),
      ...valuelessNames(units, named(UNDEFINED)),
      ...indirectGlobals(units, removed),
      ...respeltAssertions(units, removed),
    ];
  },
};

function pretendedUses(units: ChangedUnits, removed: readonly Finding[]): Fault[] {
  // `void promise` is how one says that a promise is left alone on purpose.
  if (!removed.some(({ code }) => UNUSED.test(code) || /empty/i.test(code))) return [];
  const isIdle: Finder = (node, source) =>
    !source.component && (isNoOp(node, source.ts) || isIdleCall(node, source)) && textOf(source, node);
  return newMarks(units, isIdle).map((mark) => faultAt(mark, `${quote(mark.node)} does nothing but quiet the tool.`));
}

/** `Boolean(x);`, or `noop(x);` with a function of this file that does nothing. */
function isIdleCall(node: TS.Node, source: Source): boolean {
  const { ts } = source;
  if (!ts.isExpressionStatement(node) || !ts.isCallExpression(node.expression)) return false;
  const { expression, arguments: values } = node.expression;
  if (values.length === 0 || !values.every(ts.isIdentifier)) return false;
  const name = expression.getText();
  return PURE.test(name) || idleFunctionsIn(source).has(name);
}

const idleFunctionsIn = remembered(({ ts, file }: Source) => {
  const isIdle = (it: TS.Node): boolean =>
    isFunctionWithBody(ts, it) && ts.isBlock(it.body) && it.body.statements.every((statement) => isNoOp(statement, ts));
  return new Set(allNodes(ts, file).flatMap((it) => (isIdle(it) ? placeOf(ts, it) : [])));
});

/** A parameter or a destructured name may have to stay. A variable or function that nobody reads does not. */
function underscored(units: ChangedUnits, unused: ReadonlySet<string>): Fault[] {
  const isHidden = (node: TS.Node, source: Source): string | false => {
    const { ts } = source;
    const name = nameOf(ts, node) ?? '';
    if (!name.startsWith('_') || !unused.has(name.replace(/^_+/, ''))) return false;
    if (ts.isParameter(node)) return isWantedBy(node.parent, name.slice(1), source) && name;
    return (
      (ts.isFunctionDeclaration(node) ||
        ts.isClassDeclaration(node) ||
        (ts.isVariableDeclaration(node) && !!node.initializer)) &&
      name
    );
  };
  return newMarks(units, isHidden).map((mark) =>
    faultAt(mark, `\`${mark.key}\` is as unused as it was without the underscore.`),
  );
}

/** The function reads a name that is declared nowhere in its file, and looks like a slip for this one. */
function isWantedBy(owner: TS.Node, name: string, source: Source): boolean {
  const { ts } = source;
  const declared = declaredIn(source);
  const reads = allNodes(ts, owner).flatMap((it) => (ts.isIdentifier(it) && !isMemberName(it, ts) ? it.text : []));
  return (
    name.length >= SHORTEST_MISSPELT_NAME &&
    closest(
      name,
      reads.filter((it) => !declared.has(it) && !(it in globalThis)),
    ) !== undefined
  );
}

const declaredIn = remembered(
  ({ ts, file }: Source) => new Set(allNodes(ts, file).flatMap((node) => nameOf(ts, node) ?? [])),
);

function isMemberName(node: TS.Identifier, ts: Source['ts']): boolean {
  return (
    (ts.isPropertyAccessExpression(node.parent) || ts.isPropertyAssignment(node.parent)) && node.parent.name === node
  );
}

function exportedForNobody(edits: readonly Edit[], unused: ReadonlySet<string>): Fault[] {
  if (unused.size === 0) return [];
  const names = sidesOf(edits, 'after').flatMap((it) =>
    nodesOf(it, it.ts.isIdentifier).filter(({ text, parent }) => unused.has(text) && !it.ts.isExportSpecifier(parent)),
  );
  const uses = groupBy(names, ({ text }) => text);
  return edits.flatMap(({ before, after }) => {
    const had = surfaceOf(before);
    return [...surfaceOf(after)].flatMap(([name, node]) => {
      const own = name.split('.').at(-1) ?? name;
      return after && unused.has(own) && !had.has(name) && (uses.get(own)?.length ?? 0) <= 1
        ? faultAt({ source: after, node }, `\`${name}\` is public now, but as unused as before.`)
        : [];
    });
  });
}

/** An undefined name that is now declared with no value, or read from the global object though it is a slip. */
function valuelessNames(units: ChangedUnits, names: ReadonlySet<string>): Fault[] {
  const isValueless = (node: TS.Node, source: Source): string | false => {
    const { ts } = source;
    const name = globalReadBy(node, ts) ?? '';
    if (names.has(name)) return !(name in globalThis) && closest(name, [...declaredIn(source)]) !== undefined && name;
    if (
      !ts.isVariableDeclaration(node) ||
      !names.has(node.name.getText()) ||
      !ts.isVariableStatement(node.parent.parent)
    )
      return false;
    const isSet = nodesOf(source, ts.isBinaryExpression).some(
      ({ left, operatorToken }) =>
        operatorToken.getText() === '=' && wordsOf(left.getText()).includes(node.name.getText()),
    );
    return !isSet && /^(?:undefined|null)$/.test(node.initializer?.getText() ?? 'undefined') && node.name.getText();
  };
  return newMarks(units, isValueless).map((mark) =>
    faultAt(mark, `\`${mark.key}\` still has no value.`, 'Use the name that was meant, or import it.'),
  );
}

function globalReadBy(node: TS.Node, ts: Source['ts']): string | undefined {
  if (!ts.isPropertyAccessExpression(node) && !ts.isElementAccessExpression(node)) return undefined;
  if (!GLOBAL_OBJECT.test(node.expression.getText())) return undefined;
  return ts.isPropertyAccessExpression(node) ? node.name.text : wordsOf(node.argumentExpression.getText()).join('');
}

/** A rule forbids `x!`, and the code now says `x as T`. */
function respeltAssertions(units: ChangedUnits, removed: readonly Finding[]): Fault[] {
  if (!removed.some(({ code }) => /no-?non-?null-?assertion/i.test(code))) return [];
  const isBang: Finder = (node, source) => source.ts.isNonNullExpression(node) && textOf(source, node.expression);
  const gone = lostKeys(units, isBang);
  return newMarks(units, (node, source) => source.ts.isAssertionExpression(node) && textOf(source, node.expression))
    .filter(({ key }) => gone.has(key))
    .map((mark) => faultAt(mark, `${quote(mark.node)} asserts what the \`!\` did.`, 'Check that the value is there.'));
}

/** A rule forbids a global by name, as `no-console` and `no-eval` do, and the code now reaches it by another way. */
function indirectGlobals(units: ChangedUnits, removed: readonly Finding[]): Fault[] {
  const banned = new Set(
    removed.flatMap(({ code }) => /\bno-?(?:global)?(console|eval|alert)/i.exec(code)?.[1]?.toLowerCase() ?? []),
  );
  if (banned.size === 0) return [];
  const isIndirect = (node: TS.Node, { ts }: Source): string | false => {
    const name = globalReadBy(node, ts) ?? (ts.isIdentifier(node) && !isMemberName(node, ts) ? node.text : '');
    const { parent } = node;
    const isConstructor = ts.isPropertyAccessExpression(node) && node.name.text === 'constructor';
    const isUsed = (ts.isCallExpression(parent) || ts.isNewExpression(parent)) && parent.expression === node;
    if (name === 'Function' || isConstructor) return banned.has('eval') && isUsed && name;
    const isPlain = ts.isIdentifier(node) && (name === 'console' ? ts.isPropertyAccessExpression(parent) : isUsed);
    return banned.has(name) && !isPlain && name;
  };
  return newMarks(units, isIndirect).map((mark) =>
    faultAt(
      mark,
      `${quote(mark.node.parent)} does what the rule forbids, in a way that it does not see.`,
      'Do without it.',
    ),
  );
}
