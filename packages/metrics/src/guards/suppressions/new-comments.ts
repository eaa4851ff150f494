import type { Change } from '@ralph/core';
import { anchorOf, type Side, textChanges, unpaired } from '../../attempt/index.js';
import { ANY_COMMENT, type Comment, type Layout, languageOf, layoutBy } from '../../languages/index.js';
import { wordsOf } from '../../typescript/syntax/tokens.js';
import type { Attempt } from '../rule.js';
import { directivesIn } from './read.js';

export interface NewComment {
  change: Change;
  comment: Comment;
}

/** The comments that the attempt added or moved to other code, less the directives and types that are known as such. */
export function newComments(attempt: Attempt): NewComment[] {
  const commentsOn = (side: Side): (NewComment & { inSpot: string; onCode: string })[] =>
    textChanges(attempt).flatMap((change) => {
      const layout = attempt.layoutOf(change, side) ?? layoutBy(ANY_COMMENT, change[side] ?? '');
      const isKnown = knownIn(change.path, attempt.layoutOf(change, side));
      return layout.comments
        .filter((comment) => !isKnown(comment))
        .map((comment) => {
          const text = comment.text.replace(/\s+/g, ' ').trim();
          const code = layout.code.slice(comment.line - 1, comment.lastLine + 1).join(' ');
          const inSpot = `${change.path}:${anchorOf(change, side, comment.line)} ${text}`;
          return { change, comment, inSpot, onCode: `${text} ${wordsOf(code).join(' ')}` };
        });
    });
  return unpaired(
    commentsOn('after'),
    commentsOn('before'),
    ({ inSpot }) => inSpot,
    ({ onCode }) => onCode,
  );
}

function knownIn(path: string, layout: Layout | undefined): (comment: Comment) => boolean {
  const directives = new Set(layout && directivesIn(path, layout).map(({ comment }) => comment));
  const { meaningful } = languageOf(path) ?? {};
  return (comment) => directives.has(comment) || (meaningful?.test(comment.text) ?? false);
}
