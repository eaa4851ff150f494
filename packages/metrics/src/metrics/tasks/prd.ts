// The prd.json of snarktank/ralph: each of its user stories is a task, which is done once `passes` is true.
import { evaluate, type ObjectNode, parse, type ValueNode } from '@humanwhocodes/momoa';
import { decodeText, excerpt, messageOf, oneLine, RalphError } from '@ralph/core/base';
import * as z from 'zod';
import type { Contents, Format, Item, Note, Passage } from './format.js';
import { type Encode, editUnits } from './units.js';
import { verifyCommands } from './verify.js';

const strings = z.union([z.string(), z.array(z.string())], 'must be text or a list of texts');
const storySchema = z.looseObject(
  {
    id: z.union([z.string(), z.number()], 'must be text').nullish(),
    title: z.string('must be text'),
    priority: z.unknown().optional(),
    passes: z.boolean('must be true or false, without quotes'),
    notes: strings.nullish(),
  },
  'must be an object',
);
type Story = z.infer<typeof storySchema>;

/** These say when and how far a story is done, not what it asks for. */
const NOT_TERMS = new Set(['id', 'title', 'priority', 'passes', 'notes']);
/** A criterion is prose, so only one that is nothing but a verify command is run. */
const VERIFY_CRITERION = /^verify:\s*`.+`\.?$/is;

export const prd: Format = {
  read: async (text, section) => read(text, section),
  async tick(bytes, items) {
    const wanted = new Set(items.map(({ position }) => position));
    return editStories(bytes, (story, at) => {
      const passes = fieldOf(story, 'passes');
      return passes && wanted.has(at) ? { node: passes, text: () => 'true' } : undefined;
    });
  },
  async note(bytes, notes) {
    const { items, problem } = read(decodeText(bytes), undefined);
    if (problem) throw new RalphError('invalid-option', `The plan ${problem}`);
    const next = items.toSorted((a, b) => a.priority - b.priority).find(({ box }) => box === 'open') ?? items.at(-1);
    const isFor = (item: Item | undefined, { about }: Note): boolean =>
      about === undefined ? item === next : item !== undefined && oneLine(item.text, 100) === oneLine(about, 100);
    return editStories(bytes, (story, at, encode) => {
      const added = notes.filter((note) => isFor(items[at], note)).map(({ text }) => text);
      return added.length > 0 ? noteEdit(story, added, encode) : undefined;
    });
  },
};

function read(text: string, section: string | undefined): Contents {
  let root: ValueNode;
  try {
    root = parseTree(text);
  } catch (error) {
    return unusable(`is not valid JSON: ${oneLine(messageOf(error))}. Mend it at that line and column.`);
  }
  const nodes = storiesIn(root);
  if (root.type !== 'Object' || nodes.length === 0)
    return unusable('has no tasks. A plan in JSON lists them under "userStories", each with "title" and "passes".');
  if (section !== undefined) return unusable('has no headings, so --section does not apply. Leave it out.');

  const { userStories: _stories, ...head } = z.looseObject({}).parse(evaluate(root));
  const [items, passages]: [Item[], Passage[]] = [[], fieldsOf(head, undefined)];
  for (const node of nodes) {
    const { data: story, error } = storySchema.safeParse(evaluate(node));
    if (!story) return unusable(error.issues.map((issue) => describeIssue(node, issue))[0] ?? error.message);
    const item = itemOf(story, node.loc.start.line, items.length);
    const { passes: _passes, notes, ...fields } = story;
    items.push(item);
    passages.push(...fieldsOf(fields, item.text), ...notesOf(notes, item.text));
  }
  const title = [head.description, head.project].find((each) => typeof each === 'string' && each !== '');
  const notes = passages.flatMap(({ kind, text }) => (kind === 'note' ? text : [])).reverse();
  return { title: typeof title === 'string' ? title : undefined, items, passages, notes, guidance, problem: undefined };
}

function unusable(problem: string): Contents {
  return { title: undefined, items: [], passages: [], notes: [], guidance, problem };
}

function describeIssue(story: ValueNode, { path, message }: z.core.$ZodIssue): string {
  const [field = ''] = path.map(String);
  const { line } = (fieldOf(story, field) ?? story).loc.start;
  return `has a faulty story at line ${line}: ${field ? `"${field}"` : 'it'} ${message}.`;
}

function guidance(file: string): string[] {
  return [
    `Then tick it: set "passes" to true for that story in ${file}.`,
    'You may write notes for later stories in its "notes", and should read those of the others. Stay on this branch, whatever "branchName" says.',
  ];
}

function itemOf(story: Story, line: number, position: number): Item {
  const asked = Object.entries(story).filter(([name]) => !NOT_TERMS.has(name));
  const textsOf = (value: unknown): string[] =>
    [value].flat().map((each) => (typeof each === 'string' ? each.trim() : canonical(each)));
  const listed = (value: unknown): string => textsOf(value).join(Array.isArray(value) ? '\n- ' : '');
  const priority = Number.parseFloat(canonical(story.priority).replace('"', ''));
  return {
    position,
    line,
    box: story.passes ? 'done' : 'open',
    text: [story.id ?? [], story.title].flat().join(': ').replace(/\s+/g, ' ').trim(),
    body: excerpt(
      asked.map(([name, value]) => `${name}:${Array.isArray(value) ? '\n- ' : ' '}${listed(value)}`).join('\n'),
    ),
    terms: asked.flatMap(([, value]) => textsOf(value)),
    marksManual: /\(manual\)/i.test(story.title),
    marksOptional: false,
    onlyChecks: false,
    verify: textsOf(story.acceptanceCriteria).flatMap((each) =>
      VERIFY_CRITERION.test(each) ? verifyCommands(each) : [],
    ),
    verifiesInProse: false,
    heading: undefined,
    inSection: true,
    parent: undefined,
    priority: Number.isNaN(priority) ? Number.MAX_SAFE_INTEGER : priority,
  };
}

/** In the order of their names, since a tool that rewrites JSON may sort them. */
function fieldsOf(fields: Record<string, unknown>, about: string | undefined): Passage[] {
  return Object.keys(fields)
    .sort()
    .map((name) => {
      const text = `${name}: ${canonical(fields[name])}`;
      return { text, about, words: `${about}\0${text}`, kind: 'prose' };
    });
}

function notesOf(notes: Story['notes'], about: string): Passage[] {
  return [notes ?? []]
    .flat()
    .flatMap((note) => note.split('\n'))
    .flatMap((text): Passage[] => (text.trim() ? [{ text, about, words: `${about}\0${text}`, kind: 'note' }] : []));
}

function canonical(value: unknown): string {
  const sorted = (_: string, each: unknown): unknown =>
    each && typeof each === 'object' && !Array.isArray(each)
      ? Object.fromEntries(Object.entries(each).sort(([a], [b]) => (a < b ? -1 : 1)))
      : each;
  return JSON.stringify(value ?? null, sorted);
}

/** People leave comments and trailing commas in JSON that they edit by hand. Blanks for the mark keep the offsets. */
function parseTree(text: string): ValueNode {
  const unmarked = text.replace(/^(\ufeff|\xef\xbb\xbf)/, (mark) => ' '.repeat(mark.length));
  return parse(unmarked, { mode: 'jsonc', allowTrailingCommas: true }).body;
}

function storiesIn(root: ValueNode): ValueNode[] {
  const list = fieldOf(root, 'userStories');
  return list?.type === 'Array' ? list.elements.map(({ value }) => value) : [];
}

/** Of two with one name the last counts, as for every reader of JSON. */
function fieldOf(node: ValueNode, wanted: string): ValueNode | undefined {
  if (node.type !== 'Object') return undefined;
  return node.members.findLast(({ name }) => name.type === 'String' && name.value === wanted)?.value;
}

/** Puts other text in the place of a value. */
interface Replacement {
  node: ValueNode;
  text(this: void, old: string): string;
}

function editStories(
  bytes: Uint8Array,
  editOf: (story: ObjectNode, position: number, encode: Encode) => Replacement | undefined,
): Uint8Array {
  return editUnits(bytes, (units, encode) =>
    storiesIn(parseTree(units))
      .flatMap((story, at) => (story.type === 'Object' && editOf(story, at, encode)) || [])
      .reduceRight((rest, { node: { loc }, text }) => {
        const [start, end] = [loc.start.offset, loc.end.offset];
        return rest.slice(0, start) + text(rest.slice(start, end)) + rest.slice(end);
      }, units),
  );
}

function noteEdit(story: ObjectNode, added: readonly string[], encode: Encode): Replacement | undefined {
  const [notes, passes] = [fieldOf(story, 'notes'), fieldOf(story, 'passes')];
  const quoted = encode(JSON.stringify(added.join('\n')));
  if (!notes) return passes && { node: passes, text: (old) => `${old}, "notes": ${quoted}` };
  if (notes.type === 'Array') {
    const last = notes.elements.at(-1)?.value;
    return last ? { node: last, text: (old) => `${old}, ${quoted}` } : { node: notes, text: () => `[${quoted}]` };
  }
  const hasText = notes.type === 'String' && notes.value !== '';
  return { node: notes, text: (old) => (hasText ? `${old.slice(0, -1)}\\n${quoted.slice(1)}` : quoted) };
}
