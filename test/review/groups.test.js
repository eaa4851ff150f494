import { expect, test } from 'vitest';
import { countedOf, groupsOf, titleOf } from '../../packages/cli/src/account/groups.ts';
import { describeRuntime, NO_REVIEW } from '../../packages/cli/src/account/review.ts';
import { listReview } from '../../packages/cli/src/display/review.ts';

const at = (kind, file, line, more) => ({ kind, file, line, detail: 'why', excerpt: [], extent: 'line', ...more });
const many = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const titles = (places) => groupsOf({ places }).map((group) => `${titleOf(group)} ×${group.places.length}`);

test('what the branch changed comes first, and no kind hides another of its tier', () => {
  const places = [
    at('bug', 'a.ts', 1),
    at('differs', 'z.ts', 1, { cause: '`vat`' }),
    ...many(40, (index) => at('api', 'a.ts', index + 2, { cause: `\`f${index}\``, breaks: true })),
    at('untested', 'a.test.ts', 1),
    at('untested', 'y.ts', 1, { cause: '`sum`' }),
    at('untested', 'z.ts', 9, {
      cause: '`net`',
      detail: '`net` differs on an input that no caller was seen to produce',
    }),
    at('unproven', 'a.ts', 90),
  ];
  const all = titles(places);
  expect(all.slice(0, 5)).toEqual([
    'Changed result: `vat` ×1',
    'Can break a caller: `f0` ×1',
    'Untested change: `net` ×1',
    'Can break a caller: `f1` ×1',
    'Untested change: `sum` ×1',
  ]);
  expect(all.slice(-3)).toEqual(['Untested change: a.test.ts ×1', 'Suspected bug: why ×1', '1 assertion in a.ts ×1']);
});

test('assertions are grouped by their declaration, and those that share none by their file', () => {
  const places = [
    ...many(3, (index) => at('unproven', 'a.ts', index + 1, { cause: `\`v${index}\` is set` })),
    ...many(5, (index) => at('unproven', `f${index}.ts`, 1, { cause: '`get()` gives a value' })),
  ];
  expect(titles(places)).toEqual(['5 assertions that `get()` gives a value ×5', '3 assertions in a.ts ×3']);
});

test('notes are one bug if their words are the same, or alike over assertions of one cause', () => {
  const noted = (file, detail, cause) => [at('bug', file, 1, { detail }), at('unproven', file, 2, { cause })];
  const places = [
    ...noted('a.ts', 'throws when the cart is empty', 'head'),
    ...noted('b.ts', 'throws when the cart is empty', 'last'),
    ...noted('c.ts', 'an empty cart throws here', 'head'),
    ...noted('d.ts', 'the queue may have been drained', 'head'),
    ...noted('e.ts', 'throws when the queue is empty', 'next'),
  ];
  const bugs = groupsOf({ places }).filter(({ kind }) => kind === 'bug');
  expect(bugs.map((group) => group.places.map(({ file }) => file).join())).toEqual(['a.ts,b.ts,c.ts', 'd.ts', 'e.ts']);
});

test('one function is one group, and a harmless change of a type is only counted', () => {
  const places = [
    at('differs', 'a.ts', 1, { cause: '`f`' }),
    at('swallows', 'a.ts', 4, { cause: '`f`' }),
    at('differs', 'b.ts', 1, { cause: '`f`' }),
    at('api', 'a.ts', 9, { breaks: false }),
  ];
  expect(titles(places)).toEqual(['Changed result: `f` ×2', 'Changed result: `f` ×1']);
  expect(countedOf({ places }).map(titleOf)).toEqual(['1 exported type changed harmlessly']);
});

test('a summary has ten groups after the sentence on the JavaScript, and names the way to the rest', () => {
  const places = many(25, (index) => at('bug', 'a.ts', index + 1, { detail: `note ${index}` }));
  const review = { ...NO_REVIEW, places, files: 1 };
  const text = (all) =>
    listReview(review, all, 'ralph status --all')
      .map((line) => line.map((span) => [span].flat().at(-1)).join(''))
      .join('\n');
  expect(text(false)).toMatch(
    /^The JavaScript is the same[^]*10\. Suspected bug: note 9\n.*\n.*\n\nThen 15 more groups: 15 suspected bugs\.\n`ralph status --all` lists all 25/,
  );
  expect(text(true)).toMatch(/25\. Suspected bug: note 24\n.*\n.*a\.ts:25$/);
  expect(describeRuntime({ runtime: 'changed', files: 9, places: [at('agrees', 'a.ts', 1)] })).toBe(
    'The JavaScript is not the same as before: behaviour may differ in 1 of 9 changed files.',
  );
});
