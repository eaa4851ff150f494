import { oneLine } from '@ralph/core/base';
import { withoutCommands } from '@ralph/core/internal';

// Whatever a user, tool or agent wrote goes into a code span or a fence. There GitHub renders no HTML, image or link,
// and sees no mention. A squash makes a pull request's body a commit message, though, where "fixes #1" and "[skip ci]"
// count even within backticks.

export function code(text: string, length = 200): string {
  const line = withoutCommands(oneLine(text, length));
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
  return `${ticks}${language}\n${withoutCommands(text)}\n${ticks}`;
}

function longestTicks(text: string): number {
  return (text.match(/`+/g) ?? []).reduce((most, { length }) => Math.max(most, length), 0);
}
