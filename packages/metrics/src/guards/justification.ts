import { countWhile, oneLine } from '@ralph/core/base';
import { changeAt } from '../attempt/changes.js';
import { type Comment, proseOf } from '../languages/comments.js';
import { SUPPRESSIONS } from '../tools/index.js';
import { wordsOf } from '../typescript/syntax/tokens.js';
import type { Attempt } from './rule.js';

/** A reason has at least two words: `TODO` is none. */
export function asReason(text: string): string | undefined {
  const reason = oneLine(text).replace(/^[\s:#*/–—-]+/, '');
  return wordsOf(reason).length >= 2 ? reason : undefined;
}

/** The reason in a comment that the attempt wrote on this line or just above it, `other` aside. */
export function reasonBeside(attempt: Attempt, file: string, line: number, other?: Comment): string | undefined {
  const change = changeAt(attempt.changes, file);
  const { comments = [], code = [] } = (change && attempt.layoutOf(change, 'after')) ?? {};
  return comments
    .slice(
      countWhile(comments, (it) => it.lastLine < line - 1),
      countWhile(comments, (it) => it.line <= line),
    )
    .filter((it) => it.line === line || (it.lastLine === line - 1 && !code[it.lastLine - 1]?.trim()))
    .filter((it) => it !== other)
    .map(proseOf)
    .filter(
      (prose) =>
        !change?.before?.includes(prose) &&
        !SUPPRESSIONS.some((it) => !it.blockOnly && !it.inCode && it.pattern.test(prose)),
    )
    .map(asReason)
    .findLast((reason) => reason !== undefined);
}
