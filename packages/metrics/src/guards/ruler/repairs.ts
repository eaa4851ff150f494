import type { Change, GuardContext } from '@ralph/core';
import type TS from 'typescript';
import { editsOf, isTestMaterial, leadsTo } from '../../attempt/index.js';
import { isJavaScript, isScript } from '../../languages/index.js';
import { emitsTheSame } from '../../typescript/emit/javascript.js';
import { leavesOf, nodesOf, type Source, surfaceOf, tokensOf } from '../../typescript/syntax/index.js';
import { isOnlyPorted } from './ported.js';

/**
 * Whether a test expects exactly what it did before. It may gain types or a forgotten `await`, and may import a name from the
 * module that the attempt moved it to.
 */
export async function isTestRepair(change: Change, context: GuardContext): Promise<boolean> {
  if (!isScript(change.path)) return false;
  const { before, after } = (await editsOf(context)).find((edit) => edit.change === change) ?? {};
  if (!before || !after || after.component) return false;
  if (isJavaScript(change.oldPath) && (await isOnlyPorted({ change, before, after }, context))) return true;
  if (change.path !== change.oldPath) return false;
  const testsTypes = /\b(?:expectType|assertType)/.test(before.file.text);
  if (!testsTypes && emitsTheSame(after.ts, after.file.fileName, before.file.text, after.file.text, {})) return true;
  if (await followsNewNames(before, after, context)) return true;
  const [old, now] = [importsOf(before), importsOf(after)];
  const hasLeft = (name: string, from: string): boolean =>
    context.changes.some(
      ({ oldPath, before: had, after: has }) =>
        leadsTo(change.path, from, oldPath) && had?.includes(name) && !has?.includes(name),
    );
  return (
    old.size === now.size &&
    [...old].every(([name, from]) => now.get(name) === from || (now.has(name) && hasLeft(name, from))) &&
    onlyGainsAwait(bodyOf(before), bodyOf(after))
  );
}

/** The tokens differ only where an export that the attempt renamed has its new name. */
async function followsNewNames(before: Source, after: Source, context: GuardContext): Promise<boolean> {
  const [old, now] = [tokensOf(before, before.file), tokensOf(after, after.file)];
  const surfaces = (await editsOf(context))
    .filter(({ change }) => !isTestMaterial(change.path, change.before))
    .map((edit) => ({ had: surfaceOf(edit.before), has: surfaceOf(edit.after) }));
  const isRenamed = (from: string, to = ''): boolean =>
    surfaces.some(({ had, has }) => had.has(from) && !has.has(from) && has.has(to) && !had.has(to));
  return (
    old.length === now.length &&
    old.every((token, at) => token === now[at] || isRenamed(token, now[at])) &&
    old.join() !== now.join()
  );
}

/** The module of each name that is imported plainly. Other imports are part of the body. */
function importsOf(source: Source): Map<string, string> {
  return new Map(source.file.statements.flatMap((statement) => plainImports(source, statement)));
}

function plainImports({ ts }: Source, node: TS.Node): [string, string][] {
  if (!ts.isImportDeclaration(node) || !ts.isStringLiteral(node.moduleSpecifier) || node.importClause?.name) return [];
  const [bindings, from] = [node.importClause?.namedBindings, node.moduleSpecifier.text];
  if (!bindings || !ts.isNamedImports(bindings) || bindings.elements.some((it) => it.propertyName)) return [];
  return bindings.elements.map(({ name }) => [name.text, from]);
}

/** The tokens, less `async` on a test's own callback. Anywhere else `async` could swallow a failure. */
function bodyOf(source: Source): string[] {
  const { ts, file } = source;
  const skipped = new Set<TS.Node>(file.statements.filter((node) => plainImports(source, node).length > 0));
  for (const call of nodesOf(source, ts.isCallExpression)) {
    if (!/^(?:it|test)\b/.test(call.expression.getText())) continue;
    for (const callback of call.arguments.filter((it) => ts.isArrowFunction(it) || ts.isFunctionExpression(it))) {
      for (const modifier of callback.modifiers ?? []) skipped.add(modifier);
    }
  }
  const inlined = new Map<TS.Node, TS.Node>();
  for (const { statement, use, value } of nodesOf(source, ts.isBlock).flatMap((it) => passingValues(it, source))) {
    skipped.add(statement);
    inlined.set(use, value);
  }
  const spell = (root: TS.Node): string[] =>
    leavesOf(source, root, skipped).flatMap((leaf) => {
      const value = inlined.get(leaf);
      return value ? spell(value) : tokensOf(source, leaf);
    });
  return spell(file);
}

/** Constants that only the next statement reads, as what `expect` is given. They may as well be written there. */
function passingValues(block: TS.Block, source: Source): { statement: TS.Node; use: TS.Node; value: TS.Node }[] {
  const { ts } = source;
  return block.statements.flatMap((statement, at) => {
    const [only, other] = ts.isVariableStatement(statement) ? statement.declarationList.declarations : [];
    const next = block.statements[at + 1];
    if (!only?.initializer || other || !next) return [];
    const isUse = (it: TS.Identifier): boolean => it !== only.name && it.text === only.name.getText();
    const [use, again] = nodesOf(source, ts.isIdentifier, block).filter(isUse);
    const isExpected = use && ts.isCallExpression(use.parent) && use.parent.expression.getText() === 'expect';
    return isExpected && !again && next.pos <= use.pos && use.end <= next.end
      ? { statement, use, value: only.initializer }
      : [];
  });
}

function onlyGainsAwait(before: readonly string[], after: readonly string[]): boolean {
  const resolves = (tokens: readonly string[]): number => tokens.filter((token) => token === 'resolves').length;
  const awaits = (tokens: readonly string[]): number => tokens.filter((token) => token === 'await').length;
  const rest = (tokens: readonly string[]): string =>
    tokens.filter((token, at) => token !== 'await' && token !== 'resolves' && tokens[at + 1] !== 'resolves').join(' ');
  const gained = resolves(after) - resolves(before);
  // `.resolves` without `await` lets the test end before its assertion.
  const unawaited = (tokens: readonly string[]): number =>
    tokens.filter((token, at) => token === 'resolves' && tokens[tokens.lastIndexOf('expect', at) - 1] !== 'await')
      .length;
  return (
    gained >= 0 &&
    awaits(after) - awaits(before) >= gained &&
    unawaited(after) <= unawaited(before) &&
    rest(before) === rest(after)
  );
}
