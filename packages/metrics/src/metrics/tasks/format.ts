import type { Box } from './boxes.js';

/** One way to write a plan down. Counting, guarding and reconciling see only this. */
export interface Format {
  /** Never throws for what a file holds: see `problem`. */
  read(text: string, section: string | undefined): Promise<Contents>;
  /** These two keep every other byte. The items are those that `read` gave for these bytes. */
  tick(bytes: Uint8Array, items: readonly Item[]): Promise<Uint8Array>;
  note(bytes: Uint8Array, notes: readonly Note[]): Promise<Uint8Array>;
}

export interface Contents {
  title: string | undefined;
  /** In the order of the file, so a parent is before its sub-tasks. */
  items: Item[];
  /** All that the file says besides its tasks, in order. */
  passages: Passage[];
  /** For `ralph status`. */
  notes: string[];
  /** What an agent is told about such a file. */
  guidance(this: void, file: string): string[];
  /** Why the file cannot serve as a plan. Follows the file's name. */
  problem: string | undefined;
}

/** A task as it is written. */
export interface Item {
  /** Among the file's tasks, from 0. */
  position: number;
  /** From 1. */
  line: number;
  box: Box;
  /** Its first line. */
  text: string;
  /** The rest of it, as an agent is shown it. */
  body: string;
  /** What it asks for, piece by piece and without markup. Its sub-tasks are no part of that. */
  terms: string[];
  marksManual: boolean;
  marksOptional: boolean;
  /** Whether it only asks to run or confirm something, which may leave nothing to commit. */
  onlyChecks: boolean;
  verify: string[];
  /** Whether it has a `verify:` with no command in backticks. */
  verifiesInProse: boolean;
  heading: string | undefined;
  inSection: boolean;
  /** The position of the task that it is part of. */
  parent: number | undefined;
  /** Lower goes first. Among equals, the order of the file holds. */
  priority: number;
}

export interface Note {
  text: string;
  /** The first line of the task that it is about, for a format that keeps notes by task. */
  about?: string | undefined;
}

export interface Passage extends Note {
  /** The same after a formatter has been over it. */
  words: string;
  /** Agents may add either, and rewrite only a note. */
  kind: 'prose' | 'note';
}

/** A formatter may swap `*` for `_`, add escapes, or wrap a line. */
export function withoutMarkup(text: string): string {
  return text.replace(/[*_\\]/g, '').replace(/\s+/g, ' ');
}

const CODE_SPAN = /(`[^`]*`)/;
const EMPHASIS =
  /(\*{1,3})(?![\s*])((?:(?! \*\S).){1,500}?)(?<![\s*])\1|\b(_{1,3})(?![\s_])((?:(?! _).){1,500}?)(?<![\s_])\3\b/g;

/** Like `withoutMarkup`, but a mark that is no emphasis stays: `_id` is not `id`, and `x ** 2` is not `x * 2`. */
export function wordingOf(text: string): string {
  const literal = text
    .replace(/\s+/g, ' ')
    .split(CODE_SPAN)
    .map((part, at) => (at % 2 ? part.replaceAll('*', '∗').replaceAll('_', '‗') : part.replace(/\\(?=[\W_])/g, '')))
    .join('');
  // Twice, for italics within bold. A mark that is left may be half of an emphasis that goes on in another line.
  return literal.replace(EMPHASIS, '$2$4').replace(EMPHASIS, '$2$4').replaceAll('*', '_').trim();
}
