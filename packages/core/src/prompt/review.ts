import { excerpt } from '../base/text.js';
import { fenced } from './findings.js';

/** `veto` is for a review whose verdict decides whether the change is kept. */
export function writeReviewPrompt({ aim, diff, veto }: { aim: string; diff: string; veto: boolean }): string {
  const verdict = veto
    ? 'If it should not be kept, end with a line that holds only `[[RALPH:BLOCKED:<what is wrong and how to mend it>]]`. Otherwise say in a sentence that it is fine. Taste is no reason to refuse.'
    : 'List what you find, most serious first, each with its file and line. If you find nothing, say so.';
  return `## Review this change

${aim}
The files in this folder hold the result. Read what you need and edit nothing.
Look for bugs, behaviour that changed by accident, work that is claimed but not done, and shortcuts: special-cased inputs, types that lie, swallowed errors.

${fenced(excerpt(diff, 80_000))}

${verdict}
`;
}
