import { digest } from '../base/text.js';
import type { Finding } from './metric.js';

/** A finding, with what it takes to know it again. */
export interface TrackedFinding extends Finding {
  /** Unique in a measurement. The same after lines move, line endings change or the checkout lies elsewhere. */
  id: string;
  /** Like `id`, but blind to the file's name and shared by identical findings. */
  content: string;
  /** The id under which version 0.1 stored it, if that is another. */
  formerId?: string;
  /** Which of the goal's metrics found it. */
  part: number;
  /** Stands for all that a metric counts but does not list. */
  unlisted?: true;
}

/** Gives the text of a line, or nothing if there is no such line. */
export type LineReader = (file: string, line: number) => string;

/** A row of the source that a message quotes: `> 12 | code`, or the marks below it. */
const FRAME_ROW = /^[ >]*\d* \|(?: |$)/m;
const QUOTED = /(?<!\w)(['"`])(.{1,2000}?)\1(?=[\s.,:;?)]|$)/g;
/** An object, a union, a function or a tuple, which a checker spells out for want of a name. */
const SPELT_OUT = /\{.*:|\S \| \S|\) (?:=>|->) |^(?:readonly )?\[.*, |Literal\[.*, |\.\.\. \d+ more/;
const NULLISH = /(?: \| (?:null|undefined|None))+$/;
const MISSING_KEYS = /(?<=is missing the following properties from type '.{1,2000}'): .*/;
/** Only in such a message is a number a measure. Elsewhere it may be all that tells two findings apart. */
const ABOUT_SIZE =
  /\btoo (?:many|long|large|big|deep|complex|high)|complexity|\bmaximum\b|\bexceed|\d (?:lines|statements|characters|occurrences|bytes|[kKM]i?B)\b/i;
const MEASURE = /(?<![\w'"`-])\d+(?:\.\d+)?(?![\w'"`])/g;
/** ESLint reports this at whichever line is the first beyond the limit. */
const ABOUT_FILE = /^File has too many lines/;

export function identify(findings: readonly Finding[], part: number, readLine: LineReader): TrackedFinding[] {
  const seen = new Map<string, number>();
  const idOf = ({ file }: Finding, content: string): string => {
    const name = `${part}:${file}:${content}`;
    const occurrence = (seen.get(name) ?? 0) + 1;
    seen.set(name, occurrence);
    return `${name}:${occurrence}`;
  };
  return findings.map((finding) => {
    const said = gist(finding);
    const content = hashOf(said, finding, ABOUT_FILE.test(finding.message) ? () => '' : readLine);
    const formerId = said !== literalGist(finding) && idOf(finding, literalContent(finding, readLine));
    return { ...finding, part, content, id: idOf(finding, content), ...(formerId && { formerId }) };
  });
}

/** Whether a stored id is this finding's. */
export function isAmong({ id, formerId }: TrackedFinding, ids: readonly string[]): boolean {
  return ids.includes(id) || (formerId !== undefined && ids.includes(formerId));
}

/** What a finding says, without what an edit elsewhere can change: positions, quoted source, sizes and whole types. */
export function gist(finding: Finding): string {
  if (finding.key !== undefined) return finding.key;
  const whole = literalGist(finding);
  const prose = FRAME_ROW.test(whole) ? (whole.split('\n', 1)[0] ?? '') : whole;
  const short = prose
    .replace(MISSING_KEYS, '')
    .replace(QUOTED, (all, mark: string, text: string) =>
      SPELT_OUT.test(text.replace(NULLISH, '')) ? `${mark}…${NULLISH.exec(text)?.[0] ?? ''}${mark}` : all,
    );
  return ABOUT_SIZE.test(short) ? short.replace(MEASURE, 'N') : short;
}

/** The content as version 0.1 stored it, with sizes, quoted source and types as they were printed. */
export function literalContent(finding: Finding, readLine: LineReader): string {
  return hashOf(literalGist(finding), finding, readLine);
}

/** Messages may point at other lines, and those move too. */
function literalGist({ key, code, message, stableMessage = message }: Finding): string {
  return key ?? `${code}\0${stableMessage.trim().replace(/\blines? \d+|:\d+(:\d+)?\b|\(\d+,\d+\)/g, '')}`;
}

function hashOf(said: string, { key, file, line }: Finding, readLine: LineReader): string {
  return digest(`${said}\0${key === undefined ? readLine(file, line).replace(/\s+/g, '') : ''}`, 12);
}

/** What a change removed and what it added. A finding whose line was merely edited is neither. */
export function compareItems(
  before: readonly TrackedFinding[],
  after: readonly TrackedFinding[],
): Difference<TrackedFinding, TrackedFinding> {
  const listed = (items: readonly TrackedFinding[]): TrackedFinding[] => items.filter((item) => !item.unlisted);
  const exact = unmatched({ removed: listed(before), added: listed(after) }, ({ id }) => id);
  const edited = unmatched(exact, (item) => `${item.part}:${item.file}:${gist(item)}`);
  return unmatched(edited, ({ part, content }) => `${part}:${content}`);
}

export interface Difference<Old, New> {
  removed: Old[];
  added: New[];
}

/** Pairs off old and new ones that share a key, and returns the rest. */
export function unmatched<Old, New>(
  { removed, added }: Difference<Old, New>,
  keyOf: (item: Old | New) => string,
): Difference<Old, New> {
  const waiting = new Map<string, number[]>();
  for (const [at, item] of removed.entries()) {
    const key = keyOf(item);
    const others = waiting.get(key);
    if (others) others.push(at);
    else waiting.set(key, [at]);
  }
  const paired = new Set<number>();
  const fresh = added.filter((item) => {
    const at = waiting.get(keyOf(item))?.pop();
    if (at !== undefined) paired.add(at);
    return at === undefined;
  });
  return { removed: removed.filter((_, at) => !paired.has(at)), added: fresh };
}

export function describeFinding({ file, line, code, message }: Finding): string {
  const place = line > 0 ? `${file}:${line}` : file;
  return [place && `${place}:`, code, message.split('\n', 1)[0]].filter(Boolean).join(' ');
}

/** Without Ralph's own fields, as agents and events get it. */
export function bareFinding({ file, line, code, message }: Finding): Finding {
  return { file, line, code, message };
}
