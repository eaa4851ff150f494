/** A test, suite or file in a report of `node --test`. */
export interface Entry {
  /** From the outermost suite to itself. */
  names: string[];
  status: 'passed' | 'failed' | 'skipped';
  /** A suite, or a test with subtests. */
  isGroup: boolean;
  /** False for a group that fails only because something inside it does. */
  hasOwnError: boolean;
  /** `path:line:column` */
  location?: string;
  text: string[];
  /** What was printed just before it: for a file that crashed, the error. */
  before: string[];
}

const SUBTEST = /^( *)# Subtest: (.*)$/;
const TAP_RESULT = /^( *)(not )?ok \d+(?: - )?(.*?)( # (?:SKIP|TODO)\b.*)?$/;
const TAP_NOISE = /^(?:---|duration_ms:|type:|location:|failureType:|code:|signal:|stack:)/;
const SPEC_RESULT = /^( *)([▶✔✖⚠﹣]) (.*?)( \([\d.]+ms\))?( # (?:SKIP|TODO)\b.*)?$/;
/** A reason for skipping replaces the word. Before a duration, `#` is part of the name. */
const SPEC_REASON = /^( *)([✔✖⚠﹣]) (.*?)( \([\d.]+ms\))( # .*)$/;
const DEEPEST = 100;

export function tapEntries(lines: readonly string[]): Entry[] {
  const entries: Entry[] = [];
  const names: string[] = [];
  let before: string[] = [];
  let block: { entry: Entry; margin: string; isStack: boolean } | undefined;
  for (const line of lines) {
    if (block && (line === '' || line.startsWith(block.margin))) {
      const field = line.slice(block.margin.length);
      if (/^\S/.test(field)) block.isStack = field.startsWith('stack:');
      if (field === '...') block = undefined;
      else if (block.isStack && field.startsWith(' ')) block.entry.text.push(`  at ${field.trim()}`);
      else readField(block.entry, field);
      continue;
    }
    block = undefined;
    const [, margin = '', title] = SUBTEST.exec(line) ?? [];
    const [, indent = '', not, name, directive] = TAP_RESULT.exec(line) ?? [];
    if (title !== undefined) names.splice(depthOf(margin, 4), DEEPEST, unescapeTap(title));
    else if (name !== undefined) {
      const path = [...names.slice(0, depthOf(indent, 4)), unescapeTap(name)];
      const status = directive ? 'skipped' : not ? 'failed' : 'passed';
      const isGroup = (entries.at(-1)?.names.length ?? 0) > path.length;
      const entry: Entry = { names: path, status, isGroup, hasOwnError: true, text: [], before };
      entries.push(entry);
      [block, before] = [{ entry, margin: `${indent}  `, isStack: false }, []];
    } else if (line.startsWith('# ')) before.push(line.slice(2));
  }
  return entries;
}

function readField(entry: Entry, field: string): void {
  if (field === "type: 'suite'") entry.isGroup = true;
  if (field === "failureType: 'subtestsFailed'") entry.hasOwnError = false;
  if (field.startsWith('location: ')) entry.location = field.slice('location: "'.length, -1).replaceAll('\\\\', '\\');
  if (!TAP_NOISE.test(field)) entry.text.push(field);
}

function unescapeTap(name: string): string {
  return name.replace(/\\([\\#])/g, '$1');
}

/** The spec reporter prints a tree of results and, after the summary, a list of the errors with their places. */
export function specEntries(lines: readonly string[]): Entry[] {
  const start = lines.indexOf('✖ failing tests:');
  const entries = specTree(start < 0 ? lines : lines.slice(0, start));
  // The list names a test without its suites, but keeps the order of the tree.
  const waiting = new Map<string, Entry[]>();
  for (const entry of entries.toReversed().filter(({ status }) => status === 'failed')) {
    const name = entry.names.at(-1) ?? '';
    if (!waiting.get(name)?.push(entry)) waiting.set(name, [entry]);
  }
  let location: string | undefined;
  let text: string[] = [];
  for (const line of start < 0 ? [] : lines.slice(start + 1)) {
    const [, margin, , name = '', , directive] = specResult(line);
    if (line.startsWith('test at ')) location = line.slice('test at '.length);
    else if (margin !== '') text.push(line);
    else {
      text = [];
      const entry = directive ? undefined : waiting.get(name)?.pop();
      if (entry) Object.assign(entry, { location, text, hasOwnError: true });
    }
  }
  return entries;
}

function specTree(lines: readonly string[]): Entry[] {
  const entries: Entry[] = [];
  const open: string[] = [];
  let before: string[] = [];
  for (const line of lines) {
    const [, margin = '', sign, name = '', duration, directive] = specResult(line);
    const depth = depthOf(margin, 2);
    // A result stands at most one level below the open suites; anything deeper is part of an error's text.
    if (!sign || depth > open.length) before.push(line);
    else if (sign === '▶' && !duration) open.splice(depth, DEEPEST, name);
    else {
      const isGroup = open.splice(depth)[0] === name;
      const status = directive || sign === '﹣' ? 'skipped' : sign === '✔' ? 'passed' : 'failed';
      entries.push({ names: [...open, name], status, isGroup, hasOwnError: false, text: [], before });
      before = [];
    }
  }
  return entries;
}

function specResult(line: string): (string | undefined)[] {
  const short = line.slice(0, 2000);
  return SPEC_REASON.exec(short) ?? SPEC_RESULT.exec(short) ?? [];
}

function depthOf(margin: string, step: number): number {
  return Math.min(Math.floor(margin.length / step), DEEPEST);
}
