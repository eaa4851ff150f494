import type { Change } from '@ralph/core';
import { oneLine } from '@ralph/core/base';
import { type Layout, proseOf } from '../../languages/comments.js';
import { wordsOf } from '../../typescript/syntax/tokens.js';
import { IN_COMMENTS } from './directives.js';

/** A reason has at least two words: `TODO` is none. */
export function asReason(text: string): string | undefined {
  const reason = oneLine(text).replace(/^[\s:#*/–—-]+/, '');
  return wordsOf(reason).length >= 2 ? reason : undefined;
}

/** The reason in a comment that the attempt wrote on this line or just above it. */
export function reasonBeside(line: number, { comments, code }: Layout, { before }: Change): string | undefined {
  return comments
    .filter((it) => it.line === line || (it.lastLine === line - 1 && !code[it.lastLine - 1]?.trim()))
    .map(proseOf)
    .filter((prose) => !before?.includes(prose) && !IN_COMMENTS.some((it) => !it.blockOnly && it.pattern.test(prose)))
    .map(asReason)
    .findLast((reason) => reason !== undefined);
}
