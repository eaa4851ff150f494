import { closest, oneLine, some } from '@ralph/core/base';
import type { Box } from './boxes.js';
import { isTooDeep } from './markdown.js';
import { type Item, type Outline, readOutline } from './outline.js';
import { findSection, isWithin, type Span } from './sections.js';

/** Only `open` tasks are counted and given to agents. */
type TaskState = Box | 'manual';

export interface Task extends Item {
  /** Differs from `box` under a skipped or manual task, and for a ticked task that has an open sub-task. */
  state: TaskState;
  /** The same while the task keeps its words, wherever its line moves. */
  key: string;
  inSection: boolean;
  hasOpenChild: boolean;
}

export interface Plan {
  /** The first heading, if it is above the tasks, less a leading "Plan:". */
  title: string | undefined;
  /** Those of the section, in the order of the file. */
  tasks: Task[];
  /** Those that are open, in the order in which to do them: sub-tasks before their parent. */
  open: Task[];
  counts: Record<TaskState | 'total', number>;
  /** The list items under "Notes". */
  notes: string[];
  /** Why the file cannot serve as a plan. Follows the file's name. */
  problem: string | undefined;
  /** Those outside the section too. `parent` is a position in this list. */
  allTasks: Task[];
  lines: string[];
  noteSpans: Span[];
}

/** Reads a Markdown checklist. It never throws for what a file holds: see `problem`. */
export async function parsePlan(text: string, section?: string): Promise<Plan> {
  const outline = await readOutline(text);
  const { lines, headings } = outline;
  const spans: Span[] = section === undefined ? [[0, Number.POSITIVE_INFINITY]] : findSection(headings, section);
  const allTasks = tasksOf(outline.items, spans);
  const tasks = allTasks.filter((task) => task.inSection);
  const withState = (state: TaskState): Task[] => tasks.filter((task) => task.state === state);
  const noteSpans = findSection(headings, 'Notes');
  return {
    title: headings
      .find(({ line }) => line < (allTasks[0]?.line ?? Number.POSITIVE_INFINITY))
      ?.text.replace(/^Plan: ?/i, ''),
    tasks,
    open: withState('open').sort((a, b) => a.lastLine - b.lastLine || b.line - a.line),
    counts: {
      done: withState('done').length,
      open: withState('open').length,
      skipped: withState('skipped').length,
      manual: withState('manual').length,
      total: tasks.length,
    },
    notes: noteSpans
      .flatMap(([start, end]) => lines.slice(start, end - 1))
      .flatMap((line) => /^[-*+] +(?!\[.\] )(\S.*)/.exec(line)?.[1] ?? []),
    problem: problemOf(outline, spans, tasks, section),
    allTasks,
    lines,
    noteSpans,
  };
}

function tasksOf(items: readonly Item[], spans: readonly Span[]): Task[] {
  const tasks: Task[] = [];
  const seen = new Map<string, number>();
  const parentOf = ({ parent }: Item): Task | undefined => (parent === undefined ? undefined : tasks[parent]);
  for (const item of items) {
    // A formatter may swap `*` for `_`, or add escapes.
    const words = item.text.replace(/[*_\\]/g, '').replace(/\s+/g, ' ');
    const repeats = seen.get(words) ?? 0;
    seen.set(words, repeats + 1);
    const state = stateOf(item, parentOf(item));
    tasks.push({
      ...item,
      state,
      key: `${repeats}:${words}`,
      inSection: isWithin(spans, item.line),
      hasOpenChild: false,
    });
  }
  for (const task of tasks.toReversed()) {
    const parent = parentOf(task);
    if (parent && task.state === 'open') Object.assign(parent, { state: 'open', hasOpenChild: true });
  }
  return tasks;
}

function stateOf({ box, marksManual }: Item, parent: Task | undefined): TaskState {
  if (box !== 'open') return box;
  if (parent?.state === 'skipped' || parent?.state === 'manual') return parent.state;
  return marksManual ? 'manual' : 'open';
}

function problemOf(
  outline: Outline,
  spans: readonly Span[],
  tasks: readonly Task[],
  section?: string,
): string | undefined {
  const { lines, headings, nearMisses } = outline;
  if (lines.some((line) => line.includes('\0'))) return 'is not text, or mixes encodings. Save it as UTF-8.';
  const tooDeep = lines.findIndex(isTooDeep) + 1;
  if (tooDeep) return `is nested too deeply at line ${tooDeep}. Flatten it.`;
  if (section !== undefined && spans.length === 0) {
    const names = headings.map(({ text }) => oneLine(text, 60));
    const meant = closest(section, names.slice(0, 500));
    const known = names.length > 0 ? `Its headings are: ${some(names, 12).join('; ')}.` : 'It has no headings.';
    return `has no section "${section}". ${meant ? `Did you mean "${meant}"? ` : ''}${known}`;
  }
  const missed = nearMisses.filter((line) => isWithin(spans, line));
  if (missed.length > 0) {
    const list = some(
      missed.map((line) => `line ${line}: ${oneLine(lines[line - 1] ?? '', 100)}`),
      10,
    );
    return (
      `has ${missed.length === 1 ? 'a line that looks like a task but is none' : 'lines that look like tasks but are none'}:\n  ${list.join('\n  ')}\n` +
      'Write a task as `- [ ] text`, in a list of its own or indented to the text of its parent, and not after an unclosed fence or tag.'
    );
  }
  if (tasks.length > 0) return undefined;
  return `has no tasks${section === undefined ? '' : ` in the section "${section}"`}. Write each as \`- [ ] text\`.`;
}
