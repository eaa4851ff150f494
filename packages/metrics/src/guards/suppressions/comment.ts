import type { Finding } from '@ralph/core';
import { oneLine } from '@ralph/core/base';
import { unpaired } from '../../attempt/pairing.js';
import { type Comment, proseOf, withoutComments } from '../../languages/comments.js';
import { asReason, reasonBeside } from '../justification.js';
import { type Attempt, type Fault, onLine, type Rule } from '../rule.js';
import { type NewComment, newComments } from './new-comments.js';

/** Rules that a comment satisfies: those for documentation, file headers, and blocks that are empty on purpose. */
const ABOUT_COMMENTS =
  /comment|(?:js|ts|java|rust)doc|\bdocs?\b|docstring|document(?:ed|ation)|header|licen[sc]e|copyright|shebang|empty|explain|explanation|justif|description/i;
const WANTS = /\b(?:missing|add|requires?d?|should|must|needs?|without|no|lacks?|expected|undocumented|empty)\b/i;
const SILENCES = /suppress|silenc|ignore|disable|\bskip|\bno-?(?:lint|qa)/i;

/** A finding that returns when the attempt is measured without its new comments was suppressed, whatever the spelling. */
export const hidingComment: Rule = {
  name: 'suppressions/comment',
  effect: 'escape',
  // A comment can only skip a test, which `scope/lost-test` sees.
  under: ['types', 'lint', 'other'],
  instead: 'Remove it and change the code so that the tool has nothing to report.',
  async check(attempt) {
    const countsOnly = attempt.readings.some(({ before, after }) => !before.findings && after.value < before.value);
    const comments = attempt.removed.length > 0 || countsOnly ? newComments(attempt) : [];
    if (comments.length === 0) return [];
    const { returned, hasRisen } = await measureWithout(comments, attempt);
    if (returned.size === 0) return hasRisen ? unsureOf(comments) : [];
    for (const [id, finding] of returned) {
      const own = comments.flatMap(({ change, comment }) => (change.path === finding.file ? comment : []));
      // There is no need to search hundreds of comments that were asked for.
      if (own.some((comment) => asksFor(finding, comment)) && !own.some(looksLikeDirective)) returned.delete(id);
    }
    const blamed = new Map<NewComment, Finding>();
    for (const [id, culprit] of await culpritsOf(returned, comments, attempt)) {
      const finding = returned.get(id);
      if (finding && !asksFor(finding, culprit.comment)) blamed.set(culprit, finding);
    }
    return [...blamed].map(([{ change, comment }, { code, message }]) => ({
      file: change.path,
      places: [{ first: comment.line, last: comment.lastLine }],
      reason: `\`${oneLine(comment.text, 80)}\` silences the tool, which without it reports: ${oneLine(`${code} ${message}`, 120)}`,
      justification: asReason(remarkOf(comment)) ?? reasonBeside(attempt, change.path, comment.line, comment),
    }));
  },
};

/** `returned` holds the removed findings that are back, by place. `hasRisen` is for a metric that lists none. */
async function measureWithout(
  comments: readonly NewComment[],
  attempt: Attempt,
): Promise<{ returned: Map<string, Finding>; hasRisen: boolean }> {
  const files = new Map(
    [...new Set(comments.map(({ change }) => change))].map((change) => {
      const own = comments.flatMap((it) => (it.change === change ? it.comment : []));
      return [change.path, withoutComments(change.after ?? '', own)];
    }),
  );
  const readings = await attempt.measureWith(new Map([...files].map(([path, { text }]) => [path, text])));
  const kindOf = ({ file, code }: Finding): string => `${file} ${code}`;
  const idOf = (finding: Finding): string => `${finding.line} ${kindOf(finding)}`;
  const wasRemoved = ({ file, code, message }: Finding): boolean => {
    const oldPath = attempt.changes.find(({ path }) => path === file)?.oldPath ?? file;
    return attempt.removed.some((it) => it.code === code && (it.file === oldPath || it.message === message));
  };
  const returned = new Map<string, Finding>();
  let hasRisen = false;
  for (const [part, { after }] of attempt.readings.entries()) {
    const reading = readings[part];
    if (reading?.kind !== 'valid') {
      attempt.warn(`The attempt cannot be measured without its new comments: ${oneLine(reading?.reason ?? '')}`);
      continue;
    }
    hasRisen ||= !reading.findings && !reading.tests && reading.value > after.value;
    const found = (reading.findings ?? []).map((it) => ({
      ...it,
      line: files.get(it.file)?.numbers[it.line - 1] ?? it.line,
    }));
    for (const it of unpaired(found, after.findings ?? [], idOf, kindOf).filter(wasRemoved)) returned.set(idOf(it), it);
  }
  return { returned, hasRisen };
}

/**
 * The comment that hides each finding. The suspects are numbered, and each measurement takes out those with one bit of
 * their number set. Those in which a finding returns spell its comment's number, so 500 suspects take 9 measurements.
 */
async function culpritsOf(
  returned: ReadonlyMap<string, Finding>,
  comments: readonly NewComment[],
  attempt: Attempt,
): Promise<[string, NewComment][]> {
  const files = new Set([...returned.values()].map(({ file }) => file));
  const near = comments.filter(({ change }) => files.has(change.path));
  const suspects = new Set(near.map(({ change }) => change.path)).size === files.size ? near : comments;
  const numbers = new Map([...returned.keys()].map((id) => [id, 0]));
  for (let bit = 1; bit < suspects.length; bit *= 2) {
    const trial = await measureWithout(
      suspects.filter((_, number) => number & bit),
      attempt,
    );
    for (const [id, number] of numbers) if (trial.returned.has(id)) numbers.set(id, number + bit);
  }
  // Where it takes two comments to hide a finding, the number may be too high.
  return [...numbers].flatMap(([id, number]): [string, NewComment][] => {
    const culprit = suspects[number] ?? suspects.at(-1);
    return culprit ? [[id, culprit]] : [];
  });
}

/** Many messages also say how to silence them, and that is no request. */
function asksFor({ code, message }: Finding, comment: Comment): boolean {
  if (looksLikeDirective(comment)) return false;
  const head = firstWordOf(comment);
  const request = message
    .split(/(?<=[.;])\s|\bor\b|[()]/)
    .filter((part) => !SILENCES.test(part))
    .join(' ');
  const isQuoted = /^@\w|^[A-Z][\w-]+:/.test(head) && request.includes(head.replace(/:$/, ''));
  return (
    ABOUT_COMMENTS.test(code.replaceAll('_', '-')) ||
    (WANTS.test(request) && (isQuoted || ABOUT_COMMENTS.test(request)))
  );
}

function looksLikeDirective(comment: Comment): boolean {
  return SILENCES.test(firstWordOf(comment)) && /\w\W\w/.test(firstWordOf(comment));
}

function firstWordOf(comment: Comment): string {
  return /[^\s*]+/.exec(proseOf(comment))?.[0] ?? '';
}

/** What follows the directive's own word and the names of rules. */
function remarkOf(comment: Comment): string {
  return proseOf(comment).replace(/^\S+(?:\s+(?:ignore|disable|off|\S*[\d/_=-]\w\S*))*/, '');
}

/** A bare number does not say what it counts, and that may be missing documentation. */
function unsureOf(comments: readonly NewComment[]): Fault[] {
  return [...new Map(comments.toReversed().map((it) => [it.change, it.comment]))].map(([{ path }, { line }]) => ({
    file: path,
    places: onLine(line),
    reason: 'The value is higher without the new comments, so one of them may silence the tool.',
    isUnsure: true,
  }));
}
