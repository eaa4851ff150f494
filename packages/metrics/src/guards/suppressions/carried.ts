import type { Finding } from '@ralph/core';
import { oneLine } from '@ralph/core/base';
import { surplus } from '../../attempt/pairing.js';
import { squash, wordsOf } from '../../typescript/syntax/tokens.js';
import { asReason } from '../justification.js';
import { coveredBy, type Directive } from './read.js';

/** A finding that the attempt removed, with the source line that it was on. */
export interface RemovedFinding {
  file: string;
  line: number;
  text: string;
  message: string;
  /** Its file has that code less often than before. */
  hasLeft: boolean;
}

export interface PlacedDirective extends Directive {
  /** Where it stands in the attempt's text, or would have. */
  anchor: number;
}

/** Words that an edit may add to a covered line that has moved, before it counts as other code. */
const MOST_NEW_WORDS = 3;
/** A formatter may join the covered line with so many after it. */
const JOINED_LINES = 3;

/**
 * The directives that are no old one, moved or reworded. Totals would not do: one could be traded for another.
 * Both lists and `removed` give a renamed file its new name. `left` are the findings that the attempt has.
 */
export function newDirectives(
  before: readonly PlacedDirective[],
  after: readonly PlacedDirective[],
  removed: readonly RemovedFinding[],
  left: readonly Finding[],
): PlacedDirective[] {
  const unclaimed = new Set(before);
  const claim = (directive: PlacedDirective, fits: typeof coversItsEditedCode): boolean => {
    for (const old of unclaimed) {
      if (!isNoBroader(directive, old) || !fits(old, directive) || takesIn(directive, old, removed)) continue;
      if (isRespelt(directive, old, removed, left)) continue;
      // One wide directive may be split into many narrow ones.
      if (!isWide(old) || isWide(directive)) unclaimed.delete(old);
      return true;
    }
    return false;
  };
  return [coversTheSame, coversItsEditedCode, coversNearlyTheSame].reduce(
    (rest, fits) => rest.filter((it) => !claim(it, fits)),
    [...after],
  );
}

export function isWide({ reach }: Directive): boolean {
  return reach === 'onward' || reach === 'file';
}

function isNoBroader(now: Directive, old: Directive): boolean {
  const fewerRules =
    old.rules.length === 0 || (now.rules.length > 0 && now.rules.every((it) => old.rules.includes(it)));
  return (
    now.tool === old.tool &&
    fewerRules &&
    (isWide(old) || !isWide(now)) &&
    (now.syntax.isChecked ?? !old.syntax.isChecked)
  );
}

/** Where the metric counts the directives themselves, one may go or become stricter, and not just read differently. */
function isRespelt(
  now: Directive,
  old: Directive,
  removed: readonly RemovedFinding[],
  left: readonly Finding[],
): boolean {
  const isReported = left.some(({ file, line }) => file === now.file && line === now.line);
  const isStricter = !isNoBroader(old, now) || (!asReason(old.remark) && asReason(now.remark));
  const isCounted = ({ file, line, message }: RemovedFinding): boolean =>
    file === old.file && line === old.line && oneLine(message, Infinity).includes(old.text.slice(0, -1));
  return now.text !== old.text && !isReported && !isStricter && removed.some(isCounted);
}

const fingerprints = new WeakMap<Directive, string>();

function fingerprintOf(directive: Directive): string {
  const fingerprint = fingerprints.get(directive) ?? squash(coveredBy(directive).join(' '));
  fingerprints.set(directive, fingerprint);
  return fingerprint;
}

function coversTheSame(old: Directive, now: Directive): boolean {
  return isWide(old) ? fingerprintOf(old).includes(fingerprintOf(now)) : fingerprintOf(old) === fingerprintOf(now);
}

function coversNearlyTheSame(old: Directive, now: Directive): boolean {
  if (isWide(now) && old.file === now.file) return true;
  const had = new Set(wordsOf(old.code.slice(old.first - 1, old.last + (isWide(old) ? 0 : JOINED_LINES)).join(' ')));
  const own = new Set(wordsOf(fingerprintOf(old)));
  const words = wordsOf(fingerprintOf(now));
  const added = words.filter((word) => !had.has(word)).length;
  const kept = words.filter((word) => own.has(word)).length;
  return kept > 0 && added <= kept && (isWide(now) || added <= MOST_NEW_WORDS);
}

/** A directive that has not moved may see its code grow, as long as most of that stays. */
function coversItsEditedCode(old: PlacedDirective, now: PlacedDirective): boolean {
  const words = wordsOf(fingerprintOf(old));
  const lost = surplus(words, wordsOf(fingerprintOf(now)), String);
  return old.file === now.file && old.anchor === now.anchor && lost.length * 2 < words.length;
}

/** An old directive is a new suppression once a finding's code has been moved under it, or it has grown over that. */
function takesIn(now: Directive, old: Directive, removed: readonly RemovedFinding[]): boolean {
  return removed.some(({ file, line, text, hasLeft }) => {
    // Another file may have the same line by chance, so only code that left it has moved.
    const mayHaveMoved = file === old.file ? line < old.first || old.last < line : hasLeft;
    const code = squash(text);
    const times = (directive: Directive): number => fingerprintOf(directive).split(code).length;
    return mayHaveMoved && code.trim() !== '' && times(now) > times(old);
  });
}
