import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseCodeowners } from '../../packages/cli/src/owners/codeowners.ts';
import { joinFailing } from '../../packages/core/src/operations/split/join.ts';

test.each([
  ['github', '*.js @a', ['a.js', 'x/y/.b.js'], ['a.jsx']],
  ['github', 'docs/* @a', ['docs/a.md'], ['docs/x/a.md', 'x/docs/a.md']],
  ['github', 'apps/ @a', ['apps/a', 'x/apps/y/a'], ['apps']],
  ['github', '/docs @a', ['docs', 'docs/x/a'], ['x/docs/a']],
  ['github', '**/logs @a', ['logs/a', 'x/logs/y/a'], ['x/logs.txt']],
  ['github', 'src/** @a # and not @b', ['src/x/a'], ['x/src/a']],
  ['github', '/a\\ b/ @a\n/a\\ b/[id].vue @b', ['a b/[id].vue', 'a b/i.vue'], ['a/b']],
  ['github', '/apps/ @a\r\n/apps/free\r\n!/apps/b', ['apps/b'], ['apps/free/a']],
  ['gitlab', 'docs/a.md @a', ['docs/a.md', 'x/docs/a.md'], ['docs/b.md']],
  ['gitlab', '/docs/**/*.md @a\n/lib @a', ['docs/a.md', 'docs/x/y/a.md', 'lib'], ['lib/a']],
  ['gitlab', '^[Web][2] @a\n*.css\n!/old/\n/old/a.css @a', ['x/a.css'], ['old/a.css']],
  ['gitlab', '[One]\n* @b\n[ONE]\n* @a\n\\#x @a', ['a', '#x'], []],
])('%s: %j', (forge, text, owned, free) => {
  const ownersOf = parseCodeowners(text, forge);
  expect([...owned, ...free].map(ownersOf)).toEqual([...owned.map(() => ['@a']), ...free.map(() => [])]);
});

test("GitLab adds up its sections' owners", () => {
  expect(parseCodeowners('* @all\n[Docs] @docs d@example.com\n*.md', 'gitlab')('a.md')).toEqual([
    '@all',
    '@docs',
    'd@example.com',
  ]);
});

test('every part ends in a group that passes, and is joined only to what it needs or what needs it', async () => {
  const needs = fc.array(fc.tuple(fc.nat(11), fc.nat(11)), { maxLength: 4 });
  await fc.assert(
    fc.asyncProperty(needs, async (pairs) => {
      const all = Array.from({ length: 12 }, (_, at) => at);
      const problemOf = async (parts) =>
        pairs.some(([a, b]) => parts.includes(a) && !parts.includes(b)) ? 'fails' : undefined;
      const groups = await joinFailing(all, problemOf);
      expect(groups.flatMap(({ parts }) => parts).sort((a, b) => a - b)).toEqual(all);
      for (const { parts, why } of groups) {
        expect([await problemOf(parts), why.length > 0]).toEqual([undefined, parts.length > 1]);
        expect(parts.length === 1 || parts.every((part) => pairs.flat().includes(part))).toBe(true);
      }
    }),
    { seed: 11 },
  );
});
