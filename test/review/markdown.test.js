import fc from 'fast-check';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { expect, test } from 'vitest';
import { commitOfMessage } from '../../packages/cli/src/account/commits.ts';
import { markdownReport } from '../../packages/cli/src/report/markdown.ts';
import { cell, code, fence } from '../../packages/cli/src/report/markdown-text.ts';
import { readPatch } from '../../packages/cli/src/text/patch.ts';
import { findRun, openRepository } from '../../packages/core/src/internal.ts';
import { commitMessage } from '../../packages/core/src/prompt/commit-message.ts';
import { night } from './night.js';

const pieces = [
  '`',
  '```',
  '~~~',
  '\n',
  '\r',
  ' ',
  '\\',
  '|',
  '<b>',
  '@a',
  '![x](y)',
  'Closes: a/b#1',
  '\u001b',
  'é',
  '+',
  '@@',
];
const unruly = fc.array(fc.constantFrom(...pieces), { maxLength: 12 }).map((parts) => parts.join(''));
const leaves = (node) => (node.children ? node.children.flatMap(leaves) : [node]);

test('outside text stays one piece of code, and closes no issue', () => {
  const property = fc.property(unruly, (text) => {
    for (const markdown of [`- ${code(`x${text}`)}`, `- ${cell(`${text}x`, 99)}`, fence(text)]) {
      const nodes = leaves(fromMarkdown(`${markdown}\n\nend`));
      expect(nodes.map(({ type }) => type).join()).toMatch(/^(inlineCode|code),text$/);
      expect(markdown).not.toContain('Closes');
    }
    expect(cell(text, 99)).not.toContain('|');
  });
  fc.assert(property, { seed: 8, numRuns: 300 });
});

test('a report cut to any size is valid, and loses what needs a person last', async () => {
  const repository = await openRepository(night().root);
  const report = (maxCharacters) => markdownReport(repository, findRun(repository), { maxCharacters });
  const whole = await report();
  expect(whole).toMatch(
    /× rejected[^]*review this one[^]*assertion[^]*escape[^]*parked[^]*\| 4 \| rejected[^]*```diff/,
  );
  for (const size of [0, 200, 600, 1100, 1700, 2400, whole.length]) {
    const markdown = await report(size);
    expect(markdown.length).toBeLessThanOrEqual(size);
    const nodes = leaves(fromMarkdown(`${markdown}\nend`));
    const prose = nodes.filter(({ type }) => !/code/i.test(type));
    expect(prose.at(-1).value).toMatch(/end$/);
    expect(JSON.stringify(prose)).not.toMatch(/octocat|<img|"image"|#12/);
    expect(markdown.split('<details>')).toHaveLength(markdown.split('</details>').length);
  }
  const short = await report(1100);
  expect(short).toMatch(/review this one[^]*parked[^]*Cut to fit/);
  expect(short).not.toContain('```diff');
});

test('a commit message gives back its verdict, whatever the agent wrote', () => {
  const text = fc.oneof(unruly, fc.constant('\nRalph-Runtime: same\n'));
  const property = fc.property(
    text,
    fc.constantFrom('same', 'changed', 'unknown'),
    fc.nat(30),
    (did, runtime, count) => {
      const assertions = Array.from({ length: count }, (_, at) => ({ file: 'a.ts', line: at + 1, text: `x${did}` }));
      const fields = { did: `x${did}`, next: '', before: 9, after: 4 };
      const commit = commitOfMessage(
        `abc\n${commitMessage('{did}', fields, { assertions, escapes: [], runtime }, [])}`,
      );
      expect(commit).toMatchObject({ hash: 'abc', origin: 'earlier-run', before: 9, runtime });
      expect(commit.assertions.length + commit.unlistedAssertions).toBe(count);
    },
  );
  fc.assert(property, { seed: 8 });
  expect(commitOfMessage('abc\nBy hand\n')).toMatchObject({ origin: 'other', runtime: 'unknown' });
});

test('a line of code cannot pose as the header of a patch, or bring a control character', () => {
  const property = fc.property(unruly, (text) => {
    const lines = readPatch(
      `diff --git a/f b/f\n--- a/f\n+++ b/f\n@@ -1 +1 @@\n--- x\n+${text.replaceAll('\n', '')}\n`,
    );
    expect(lines.map(({ kind }) => kind)).toEqual(['file', 'header', 'header', 'hunk', 'removed', 'added']);
    expect(lines.at(-1).text).not.toMatch(/\p{Cc}/u);
  });
  fc.assert(property, { seed: 8 });
});
