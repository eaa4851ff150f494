// Writes and reads the messages of Ralph's commits. Other clones and later releases read them, so their form is fixed.
import { oneLine, plural, rounded, some } from '../base/text.js';
import type { Evidence } from '../goal/evidence.js';
import type { Assertion, Runtime } from '../goal/guard.js';
import type { Inspection } from '../goal/policy.js';
import { defused, restored } from './defuse.js';
import { readEvidenceLines, writeEvidenceLines } from './evidence-lines.js';

/** Starts a line in the message of each commit that the judge has kept. */
export const METRIC_TRAILER = 'Ralph-Metric: ';
/** Marks the user's uncommitted work, as a run took it in. */
export const SNAPSHOT_TRAILER = 'Ralph-Snapshot: true';
/** Starts a line in the message of a commit that prepares a run, and sets its baseline. */
export const GROUNDWORK_TRAILER = 'Ralph-Groundwork: ';
/** Marks the commits that `split` made on a part's branch. */
export const PART_TRAILER = 'Ralph-Part: true';
/** The key of the trailer that names the commit of another branch that `merge` took over. */
export const SOURCE_KEY = 'Ralph-Source';
export const MERGE_SUBJECT = 'ralph: merge the base';
/** Git and the code hosts write this in the message of a revert. */
export const REVERT_PHRASE = 'This reverts commit';

const RUNTIME_TRAILER = 'Ralph-Runtime: ';
const DROP_TRAILER = 'Ralph-Drop: ';
const REVERT = new RegExp(
  String.raw`${REVERT_PHRASE} ([0-9a-f]{7,})(?: \(.*\))?(?:, reversing\s+changes made to [0-9a-f]+)?\.?`,
);

export const DEFAULT_TEMPLATE = 'ralph: {did} | next: {next}';
export const PLACEHOLDERS = ['did', 'next', 'before', 'after', 'agent', 'iteration'] as const;

type Fields = Record<(typeof PLACEHOLDERS)[number], string | number>;

export function unknownPlaceholder(template: string): string | undefined {
  return template.match(/\{\w+\}/g)?.find((found) => !PLACEHOLDERS.some((name) => found === `{${name}}`));
}

/**
 * Every line that holds text from outside starts with text of ours, so that it cannot pose as a trailer. Only the
 * user's `template` can close an issue, mention someone or skip CI.
 */
export function commitMessage(
  template: string,
  fields: Fields,
  inspection: Inspection,
  notes: readonly string[],
): string {
  const values = new Map(Object.entries(fields));
  const subject = template.replace(/\{(\w+)\}/g, (_, name: string) => defused(oneLine(String(values.get(name)), 300)));
  const { assertions, escapes, evidence, runtime, runtimeFiles } = inspection;
  const body = [
    ...notes,
    ...some(
      assertions.map(({ file, line, text }) => `Asserts at ${file}:${line}: ${text}`),
      20,
    ),
    ...escapes.map(({ file, line = 1, justification }) => `Escapes at ${file}:${line}: ${justification}`),
  ].map((line) => `- ${oneLine(line)}`);
  body.push(...writeEvidenceLines(evidence, runtimeFiles));
  const trailers = [`${METRIC_TRAILER}${fields.before} -> ${fields.after}`, RUNTIME_TRAILER + runtime];
  return `${[oneLine(subject, 300), defused(body.join('\n')), trailers.join('\n')].filter(Boolean).join('\n\n')}\n`;
}

export function dependencyNote(name: string): string {
  return `Adds the dependency ${name}`;
}

/** `message` ends in a line break. */
export function withSource(message: string, source: string): string {
  return `${message}${SOURCE_KEY}: ${source}\n`;
}

export function snapshotMessage(what: string): string {
  return `ralph: start from ${what}\n\n${SNAPSHOT_TRAILER}\n`;
}

export function groundworkTrailer(title: string): string {
  return GROUNDWORK_TRAILER + oneLine(title, 1000);
}

export function groundworkMessage(title: string, account: string): string {
  return `ralph: ${defused(oneLine(title))}\n\n${defused(oneLine(account, 2000))}\n\n${groundworkTrailer(title)}\n`;
}

export function dropMessage(title: string, reason: string, target: string): string {
  return `ralph: drop ${defused(oneLine(title))}\n\nReason: ${oneLine(reason, 1000)}\n\n${DROP_TRAILER}${target}\n`;
}

/** Says what a commit did, for an agent that gave no summary. */
export function describeGain(gain: number, files: readonly string[]): string {
  const where = files.length === 1 ? files[0] : plural(files.length, 'file');
  return `fix ${plural(rounded(gain), 'finding')} in ${where}`;
}

export function whatIsLeft(value: number, target: number): string {
  return value <= target ? 'review' : `${rounded(value - target)} to go`;
}

/** Undefined for a subject that does not follow the default template. */
export function readSubject(subject: string): { did: string; next: string | undefined } | undefined {
  if (!subject.startsWith('ralph: ')) return undefined;
  const [did = '', next] = restored(subject).slice('ralph: '.length).split(' | next: ');
  return { did, next };
}

/** `merge` brings the user's newer work into a result branch. `other` is a commit that Ralph did not make. */
export function kindOf(message: string): 'judged' | 'snapshot' | 'groundwork' | 'merge' | 'drop' | 'other' {
  if (message.includes(`\n${METRIC_TRAILER}`)) return 'judged';
  if (message.includes(`\n${SNAPSHOT_TRAILER}`)) return 'snapshot';
  if (message.includes(`\n${GROUNDWORK_TRAILER}`)) return 'groundwork';
  if (message.split('\n', 1)[0] === MERGE_SUBJECT) return 'merge';
  return message.includes(`\n${DROP_TRAILER}`) ? 'drop' : 'other';
}

/** What the judge found in a commit, as far as its message tells. */
export interface Judged {
  summary: string;
  /** The value that the commit lowered, if a judge saw it. */
  before: number | undefined;
  runtime: Runtime;
  evidence: Evidence[];
  /** The files whose behaviour the evidence may say nothing of. Undefined where that may be any of them. */
  notRun: string[] | undefined;
  assertions: Assertion[];
  /** A message lists only the first few assertions. */
  unlistedAssertions: number;
  /** `text` is the reason given. */
  escapes: Assertion[];
  dependencies: string[];
}

export function readMessage(message: string): Judged {
  const [subject = '', ...body] = restored(message).split('\n');
  const following = (prefix: string): string[] =>
    body.flatMap((line) => (line.startsWith(prefix) ? line.slice(prefix.length) : []));
  const remarks = (prefix: string): Assertion[] =>
    following(prefix).flatMap((remark) => {
      const [, file, line, text = ''] = /^(.+?):(\d+):? ?(.*)/.exec(remark) ?? [];
      return file ? { file, line: Number(line), text } : [];
    });
  const { evidence, notRun } = readEvidenceLines(body);
  // A squashed commit has several trailers and may hold further edits, so its runtime counts as unknown.
  const [runtime, ...others] = following(RUNTIME_TRAILER);
  return {
    summary: readSubject(subject)?.did ?? subject.split(' | next: ')[0] ?? '',
    before: Number.parseFloat(following(METRIC_TRAILER)[0] ?? '') || undefined,
    runtime: others.length === 0 && (runtime === 'same' || runtime === 'changed') ? runtime : 'unknown',
    evidence,
    notRun: others.length === 0 ? notRun : undefined,
    assertions: remarks('- Asserts at '),
    unlistedAssertions: Number.parseInt(following('- … and ')[0] ?? '', 10) || 0,
    escapes: remarks('- Escapes at '),
    dependencies: following(`- ${dependencyNote('')}`),
  };
}

export interface UndoingMessage {
  kind: 'drop' | 'revert';
  reason: string;
  /** The commit that is taken back. Its hash may be abbreviated, or lead nowhere any more. */
  target: string;
  /** The target's subject, if the message quotes it. */
  subject: string | undefined;
}

/** The reasons of the drops and reverts that a squash's message quotes, as git and the code hosts write it. */
export function quotedUndoings(message: string): string[] {
  const quoted = message.split(/^(?:commit \w{40,}\n(?:\w+: .*\n)*|\* )/m);
  return quoted.flatMap((each) => readUndoing(each.replace(/^ {4}/gm, '').trim())?.reason ?? []);
}

/** Undefined unless the message is that of a drop or a revert. */
export function readUndoing(message: string): UndoingMessage | undefined {
  // A squashed branch quotes the messages of all its commits, drops among them, but is no drop itself.
  if (message.split('\n').some((line) => line.trimStart().startsWith(METRIC_TRAILER))) return undefined;
  const subject = /^Revert "(.*)"/.exec(message)?.[1];
  const dropped = new RegExp(`^${DROP_TRAILER}(\\w+)`, 'm').exec(message)?.[1];
  if (dropped)
    return { kind: 'drop', target: dropped, subject, reason: oneLine(/^Reason: (.*)/m.exec(message)?.[1] ?? '', 1000) };
  const reverted = REVERT.exec(message)?.[1];
  if (!reverted) return undefined;
  // Git's own subject stands in for a reason only if the person wrote none.
  const words = message.replace(REVERT, '');
  const reason = oneLine(words.replace(/^Revert ".*"$/m, ''), 1000) || oneLine(words, 1000);
  return { kind: 'revert', target: reverted, subject, reason };
}
