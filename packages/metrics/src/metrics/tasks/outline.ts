import { digest } from '@ralph/core/base';
import type { ListItem, Nodes } from 'mdast';
import { looksLikeTask, readBox } from './boxes.js';
import { type Item, wordingOf } from './format.js';
import { type Piece, parseBlocks } from './markdown.js';
import { afterVerifyLabel, verifyCommands } from './verify.js';

/** The parts of a Markdown file that make it a plan, each in the order of the file. Lines count from 1. */
export interface Outline {
  lines: string[];
  /** Whether `[ ]*` is the box of an optional task, or a near miss. */
  allowsStars: boolean;
  headings: Heading[];
  entries: Entry[];
  /** Lines that were meant as tasks and are none. */
  nearMisses: number[];
}

export interface Heading {
  line: number;
  depth: number;
  text: string;
}

/** A list item with a box. */
export interface Entry extends Omit<Item, 'position' | 'body' | 'inSection' | 'priority'> {
  lastLine: number;
  /** What stands in the box. */
  mark: string;
}

export async function readOutline(text: string, { allowsStars }: Pick<Outline, 'allowsStars'>): Promise<Outline> {
  const lines = text.replace(/^\ufeff/, '').split(/\r\n?|\n/);
  const outline: Outline = { lines, allowsStars, headings: [], entries: [], nearMisses: [] };
  for (const piece of await parseBlocks(lines)) addBlocks(outline, piece, piece.blocks, undefined);
  return outline;
}

/** `owner` is the position of the task that the blocks belong to, and `under` names the sub-items of it that they are in. */
function addBlocks(
  outline: Outline,
  piece: Piece,
  blocks: readonly Nodes[],
  owner: number | undefined,
  under = '',
): void {
  const item = owner === undefined ? undefined : outline.entries[owner];
  let previous = '';
  let inner = under;
  for (const block of blocks) {
    const source = sourceOf(piece, block);
    const line = piece.linesBefore + (block.position?.start.line ?? 0);
    if (block.type === 'listItem') {
      const own = addEntry(outline, piece, block, owner);
      addBlocks(outline, piece, block.children, own ?? owner, own === undefined ? under : '');
    }
    if (block.type === 'list' || block.type === 'blockquote') addBlocks(outline, piece, block.children, owner, inner);
    if (block.type === 'heading' && !item) {
      const text = block.children.map((child) => sourceOf(piece, child)).join('');
      outline.headings.push({ line, depth: block.depth, text: text.replace(/\s+/g, ' ') });
    }
    if (block.type === 'paragraph' && item) addVerify(item, withoutComments(source));
    if (block.type === 'code' && afterVerifyLabel(previous) === '') item?.verify.push(block.value);
    if (item && (block.type === 'paragraph' || block.type === 'code')) {
      const term = wordingOf(line === item.line ? source.replace(/^.*/, '') : source);
      item.terms.push(under + term);
      if (block === blocks[0] && line !== item.line) inner = `${digest(under + term)} `;
    }
    const shown = isMeantAsText(block, source) ? withoutComments(source).split('\n') : [];
    for (const [offset, rest] of shown.entries()) {
      const at = line + offset;
      if (rest.trim() && at !== item?.line && looksLikeTask(outline.lines[at - 1] ?? '')) outline.nearMisses.push(at);
    }
    previous = source;
  }
}

/** The position of the new task, if the list item is one. */
function addEntry(outline: Outline, piece: Piece, node: ListItem, parent: number | undefined): number | undefined {
  const [first] = node.children;
  // A line of dashes below a task turns its text into a heading.
  if (first?.type !== 'paragraph' && first?.type !== 'heading') return undefined;
  const paragraph = sourceOf(piece, first);
  const task = readBox(paragraph.split('\n', 1)[0] ?? '');
  if (!task || (task.hasStar && !outline.allowsStars)) return undefined;
  outline.entries.push({
    mark: task.mark,
    box: task.box,
    text: task.text,
    terms: [],
    line: piece.linesBefore + (first.position?.start.line ?? 0),
    lastLine: piece.linesBefore + (node.position?.end.line ?? 0),
    marksManual: /\(manual\)/i.test(paragraph.replace(/`[^`]*`/g, '')),
    marksOptional: task.hasStar,
    onlyChecks: false,
    verify: [],
    verifiesInProse: false,
    heading: outline.headings.at(-1)?.text,
    parent,
  });
  return outline.entries.length - 1;
}

function sourceOf({ source }: Piece, { position }: Nodes): string {
  return source.slice(position?.start.offset, position?.end.offset);
}

function addVerify(item: Entry, paragraph: string): void {
  const commands = verifyCommands(paragraph);
  for (const command of commands) item.verify.push(command);
  item.verifiesInProse ||= commands.length === 0 && Boolean(afterVerifyLabel(paragraph));
}

/** Code and comments may hold examples, but one that is never closed has swallowed the rest of the plan by mistake. */
function isMeantAsText(node: Nodes, source: string): boolean {
  if (node.type === 'html') return !/^\s*<(pre|script|style|textarea)\b/i.test(node.value);
  if (node.type !== 'code') return node.type === 'paragraph' || node.type === 'heading';
  const code = source.trimEnd();
  const fence = /^(```|~~~)/.exec(code)?.[0];
  return fence !== undefined && !code.endsWith(fence);
}

/** Keeps the line breaks, and with them the line numbers. */
function withoutComments(text: string): string {
  let kept = '';
  let position = 0;
  for (let start = text.indexOf('<!--'); start >= 0; start = text.indexOf('<!--', position)) {
    const end = text.indexOf('-->', start);
    if (end < 0) break;
    kept += text.slice(position, start) + text.slice(start, end).replace(/[^\n]+/g, '');
    position = end + 3;
  }
  return kept + text.slice(position);
}
