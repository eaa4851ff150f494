import type { Change } from '@ralph/core';
import { oneLine } from '@ralph/core/base';
import { isPythonTypeError, linesOf, textChanges } from '../../attempt/index.js';
import { layoutOfOther, python } from '../../languages/index.js';
import { addedFaults, type Fault, onLine, type Rule } from '../rule.js';

/** `Any` as a whole type. `dict[str, Any]` and `**options: Any` are how Python describes JSON and wrappers. */
const BARE_ANY = /(?:(?<![*\w])\w+\s?:|->|\bcast\()\s*["']?(?:\w+\.)?Any\b/g;
const SIGNATURE = /^[ \t]*(?:async )?def (\w+)\(([^]{0,2000}?)\)\s*(->[^\n]*)?:[ \t]*\r?$/gm;

/** The ways to take Python out of a type checker's sight without a comment. They count where a type error went. */
export const untypedPython: Rule = {
  name: 'types/untyped-python',
  effect: 'escape',
  instead: 'Write the types in the module itself.',
  check(attempt) {
    const mended = new Set(attempt.removed.flatMap((it) => (isPythonTypeError(it) ? it.file : [])));
    if (mended.size === 0) return [];
    const changes = textChanges(attempt).filter(({ path }) => python.files.test(path));
    const stubs = changes
      .filter(({ path, before }) => before === undefined && path.endsWith('.pyi') && mended.has(path.slice(0, -1)))
      .map(({ path }) => ({ file: path, reason: 'The checker reads this stub in place of the module.' }));
    const anys = addedFaults(anysIn(changes, 'after'), anysIn(changes, 'before'), changes);
    return [...stubs, ...anys, ...changes.flatMap(lostAnnotations)];
  },
};

function anysIn(changes: readonly Change[], side: 'before' | 'after'): Fault[] {
  return changes.flatMap((change) => {
    const layout = layoutOfOther(change.path, change[side] ?? '');
    return (layout?.code ?? []).flatMap((text, at) =>
      [...text.matchAll(BARE_ANY)].map(([written]) => ({
        file: change.path,
        places: onLine(at + 1, side),
        reason: `\`${oneLine(written)}\` adds an \`Any\`.`,
        instead: 'Write the real type, or use `object` and narrow it.',
      })),
    );
  });
}

function lostAnnotations({ path, before = '', after = '' }: Change): Fault[] {
  const signaturesIn = (text: string): { name: string; index: number; end: number; untyped: number }[] =>
    [...text.matchAll(SIGNATURE)].map(({ 0: whole, 1: name = '', 2: parameters = '', 3: result, index }) => {
      const bare = parameters.replace(/[[(][^]*?[\])]/g, '').match(/(?:^|,)\s*\**\w+\s*(?=[,=]|$)/g) ?? [];
      return { name, index, end: index + whole.length, untyped: bare.length + Number(result === undefined) };
    });
  const old = signaturesIn(before);
  return signaturesIn(after)
    .filter(({ name, untyped }) => {
      const namesakes = old.filter((it) => it.name === name);
      return namesakes.some((it) => it.untyped <= 1) && namesakes.every((it) => it.untyped < untyped);
    })
    .map(({ name, index, end }) => ({
      file: path,
      places: [{ first: linesOf(after.slice(0, index)).length, last: linesOf(after.slice(0, end)).length }],
      reason: `\`${name}\` lost annotations, so less of it is checked.`,
      instead: 'Keep them, and correct the ones that are wrong.',
    }));
}
