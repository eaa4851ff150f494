import fc from 'fast-check';
import { expect, test } from 'vitest';
import { applyEdits, editsByFile, positionBefore } from '../../packages/metrics/src/codefix/edits.ts';
import { isOpen, select } from '../../packages/metrics/src/codefix/selection.ts';

const SEEDED = { seed: 1, numRuns: 500 };

test('every selected group lowers the count alone, and only a proven fix leaves a new error', () => {
  const index = fc.nat(7);
  const reason = fc.record(
    { exposedBy: fc.array(index, { minLength: 1, maxLength: 2 }), removedBy: index },
    { requiredKeys: [] },
  );
  const choices = fc.array(fc.record({ proven: fc.boolean(), subject: fc.nat(4) }), { minLength: 8, maxLength: 8 });
  let selected = 0;
  const property = fc.property(
    choices,
    fc.array(fc.array(reason, { minLength: 1, maxLength: 2 }), { maxLength: 20 }),
    (fixes, errors) => {
      const explained = errors.map((reasons) =>
        reasons.map((it) => ({ exposedBy: it.exposedBy?.map((at) => fixes[at]), removedBy: fixes[it.removedBy] })),
      );
      const count = (set) => explained.filter((reasons) => isOpen(reasons, new Set(set))).length;
      const groups = select(explained, new Set(fixes));
      const all = groups.flatMap((group) => group.fixes);
      selected += all.length;
      for (const group of groups) expect(count([]) - count(group.fixes)).toBe(group.gain);
      expect(groups.every(({ gain }) => gain > 0)).toBe(true);
      expect(count([]) - count(all)).toBe(groups.reduce((sum, { gain }) => sum + gain, 0));
      const left = explained.flat().filter(({ removedBy }) => !all.includes(removedBy));
      expect(left.flatMap(({ exposedBy = [] }) => exposedBy).filter((fix) => all.includes(fix) && !fix.proven)).toEqual(
        [],
      );
    },
  );
  fc.assert(property, SEEDED);
  expect(selected).toBeGreaterThan(100);
});

test('a position in edited text leads back to the same character', () => {
  const text = 'abcdefghijklmnopqrstuvwxyz';
  const edit = fc.record({ at: fc.nat(12), removes: fc.nat(1), text: fc.constantFrom('', '?', ' | NULL') });
  const property = fc.property(fc.uniqueArray(edit, { selector: ({ at }) => at }), (list) => {
    const given = list.map((it) => ({ file: 'a', start: it.at * 2, end: it.at * 2 + it.removes, text: it.text }));
    const edits = editsByFile([{ edits: given }, { edits: given }]).get('a') ?? [];
    expect(edits).toHaveLength(given.length);
    // By the end of each character: its start may be where text was removed.
    for (const { 0: letter, index } of applyEdits(text, edits).matchAll(/[a-z]/g))
      expect(text[positionBefore(edits, index + 1) - 1]).toBe(letter);
  });
  fc.assert(property, SEEDED);
});
