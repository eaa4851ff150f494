import { oneLine } from '@ralph/core/base';

// Whatever a user, tool or agent wrote goes into a code span or a fence. There GitHub renders no HTML, image or link,
// and sees no mention.

export function code(text: string, length = 200): string {
  const line = withoutClosingKeywords(oneLine(text, length));
  if (!line) return '';
  const ticks = '`'.repeat(longestTicks(line) + 1);
  return ticks.length > 1 ? `${ticks} ${line} ${ticks}` : `\`${line}\``;
}

/** A bar ends a table cell even within a code span, and parsers disagree on how to escape it after a backslash. */
export function cell(text: string, length: number): string {
  return code(text.replaceAll('|', '∣'), length);
}

export function fence(text: string, language = 'text'): string {
  const ticks = '`'.repeat(Math.max(longestTicks(text) + 1, 3));
  return `${ticks}${language}\n${withoutClosingKeywords(text)}\n${ticks}`;
}

function longestTicks(text: string): number {
  return (text.match(/`+/g) ?? []).reduce((most, { length }) => Math.max(most, length), 0);
}

/** A squash makes a pull request's body a commit message, where "fixes #1" closes the issue even within backticks. */
function withoutClosingKeywords(text: string): string {
  return text.replace(
    /(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?)(?=[:\s]{1,20}(?:[\w./-]{0,140}#\d|gh-\d|https?:))/gi,
    (word) => `${word.slice(0, 1)}\u2060${word.slice(1)}`,
  );
}
