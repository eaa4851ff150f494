import fc from 'fast-check';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { expect, test } from 'vitest';
import { readAccount } from '../../packages/cli/src/account/account.ts';
import { commitOfMessage } from '../../packages/cli/src/account/commits.ts';
import { NO_REVIEW } from '../../packages/cli/src/account/review.ts';
import { describeRuns, REPORT_CHARACTERS } from '../../packages/cli/src/nightly/description.ts';
import { markdownReport } from '../../packages/cli/src/report/markdown.ts';
import { reviewSections } from '../../packages/cli/src/report/markdown-review.ts';
import { fit } from '../../packages/cli/src/report/markdown-sections.ts';
import { cell, code, fence } from '../../packages/cli/src/report/markdown-text.ts';
import { readPatch } from '../../packages/cli/src/text/patch.ts';
import { oneLine } from '../../packages/core/src/base/text.ts';
import { commitMessage } from '../../packages/core/src/history/message.ts';
import { EVIDENCE_KINDS, findRun, openRepository } from '../../packages/core/src/internal.ts';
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
  ' Closes: a/b#1',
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
  const account = await readAccount(repository, findRun(repository));
  const report = (maxCharacters) => markdownReport(repository, account, { maxCharacters });
  const whole = await report();
  expect(whole).toMatch(
    /× rejected[^]*Changed result[^]*price\(0\)[^]*escape[^]*cart![^]*parked[^]*\| 4 \| rejected[^]*```diff/,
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
  const short = await report(2300);
  expect(short).toMatch(/price\(0\)[^]*parked[^]*Cut to fit/);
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
      const commit = commitOfMessage({
        commit: 'abc',
        message: commitMessage(
          '{did}',
          fields,
          { assertions, escapes: [], evidence: [], runtime, runtimeFiles: [] },
          [],
        ),
      });
      expect(commit).toMatchObject({ hash: 'abc', origin: 'earlier-run', before: 9, runtime });
      expect(commit.assertions.length + commit.unlistedAssertions).toBe(count);
    },
  );
  fc.assert(property, { seed: 8 });
  expect(commitOfMessage({ commit: 'abc', message: 'By hand\n' })).toMatchObject({
    origin: 'other',
    runtime: 'unknown',
  });
});

test('a commit message gives back its evidence, and the files that no trial ran', () => {
  const property = fc.property(unruly, fc.constantFrom('a.ts', 'my dir/é:1.ts'), (text, file) => {
    const said = `x${text}`;
    const evidence = [
      { kind: 'differs', file, line: 4, detail: said, witness: { input: said, before: '', after: said } },
      ...[7, 9].map((line) => ({ kind: 'unproven', file, line, detail: said })),
    ];
    const inspection = { assertions: [], escapes: [], evidence, runtime: 'changed', runtimeFiles: [file, 'b.py'] };
    const commit = commitOfMessage({
      commit: 'abc',
      message: commitMessage('x', { before: 2, after: 1 }, inspection, []),
    });
    const line = oneLine(said);
    expect(commit.evidence).toEqual([
      { kind: 'differs', file, line: 4, detail: line, witness: { input: line, before: '', after: line } },
      ...[7, 9].map((at) => ({ kind: 'unproven', file, line: at, detail: '' })),
    ]);
    expect(commit.notRun).toEqual(['b.py']);
  });
  fc.assert(property, { seed: 8 });
});

test('300 places of each kind fit a pull request, which keeps only the latest list', () => {
  const witness = { input: 'price(10, 0)'.repeat(20), before: '0', after: '10' };
  const places = EVIDENCE_KINDS.flatMap((kind) =>
    Array.from({ length: 300 }, (_, at) => ({
      kind,
      file: `${kind}.ts`,
      line: at + 1,
      detail: 'why '.repeat(30),
      cause: `cause ${at % 100}`,
      witness,
    })),
  );
  const night = (name) =>
    fit(reviewSections({ ...NO_REVIEW, places }, false), [], REPORT_CHARACTERS - 100) + `\n### Iterations\n\n${name}`;
  const body = describeRuns(describeRuns('', 'one', night('Monday')), 'two', night('Tuesday'));
  expect(body.length).toBeLessThanOrEqual(65_536);
  expect(body).toMatch(/Tuesday[^]*Monday/);
  expect(body.match(/^\*\*\d+\. /gm).slice(0, 11)).toEqual(Array.from({ length: 11 }, (_, at) => `**${at + 1}. `));
  expect(body.split('### To review')).toHaveLength(2);
  expect(body.indexOf('**10. ')).toBeLessThan(body.indexOf('<details>'));
  expect(body).toContain('`ralph diff --review --branch NAME` has every place');
  expect(body.split('<details>')).toHaveLength(body.split('</details>').length);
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
