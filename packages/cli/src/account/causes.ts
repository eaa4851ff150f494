// Decides which places are one decision for a reviewer.
import { groupBy, isTrialResult } from '@ralph/core/internal';
import type { ReviewItem } from './places.js';

/** Two notes over the same kind of assertion tell of one bug if they share this much of their longer words. */
const ALIKE = 1 / 3;

/** The places keep their order, within each set and among the sets' first. */
export function byCause(places: readonly ReviewItem[]): ReviewItem[][] {
  const bugs = bugKeys(places);
  const unproven = places.filter(({ kind }) => kind === 'unproven');
  const sharing = groupBy(unproven, ({ cause = '' }) => cause);
  const keyOf = (place: ReviewItem): unknown[] => {
    const { kind, file, line, cause, detail } = place;
    if (kind === 'bug') return [kind, bugs.get(place)];
    // An assertion that shares its cause with no other is read with the rest of its file.
    if (kind === 'unproven') return cause && sharing.get(cause)?.length !== 1 ? [kind, cause] : [kind, '', file];
    if (kind === 'api') return [kind, file, cause ?? line];
    // One function is one decision, whatever its trials showed.
    if (isTrialResult(place)) return cause ? ['function', file, cause] : [kind, file, detail];
    return [kind, cause ?? detail];
  };
  return [...groupBy(places, (place) => JSON.stringify(keyOf(place))).values()];
}

/** Gives the assertion that a `BUG:` note stands over, or on the same line as. */
export function notedAssertions(places: readonly ReviewItem[]): Map<ReviewItem, ReviewItem> {
  const unproven = new Map(places.flatMap((it) => (it.kind === 'unproven' ? [[`${it.file}:${it.line}`, it]] : [])));
  return new Map(
    places.flatMap((note) => {
      const below = unproven.get(`${note.file}:${note.line}`) ?? unproven.get(`${note.file}:${note.line + 1}`);
      return note.kind === 'bug' && below ? [[note, below]] : [];
    }),
  );
}

/** Agents that work apart put one bug in different words, but the assertions under their notes have one cause. */
function bugKeys(places: readonly ReviewItem[]): Map<ReviewItem, string> {
  const noted = notedAssertions(places);
  const keys = new Map<ReviewItem, string>();
  const known: { key: string; words: Set<string>; rests: Set<string> }[] = [];
  const notes = places.filter(({ kind }) => kind === 'bug');
  for (const [text, same] of groupBy(notes, ({ cause, detail }) => cause ?? detail)) {
    const words = new Set(text.toLowerCase().match(/[\p{L}\p{N}_]{4,}/gu));
    const rests = new Set(same.flatMap((note) => noted.get(note)?.cause ?? []));
    const twin = known.find(
      (it) => [...rests].some((cause) => it.rests.has(cause)) && overlap(words, it.words) >= ALIKE,
    );
    const key = twin?.key ?? text;
    known.push({ key, words, rests });
    for (const note of same) keys.set(note, key);
  }
  return keys;
}

function overlap(first: ReadonlySet<string>, second: ReadonlySet<string>): number {
  return [...first].filter((word) => second.has(word)).length / new Set([...first, ...second]).size;
}
