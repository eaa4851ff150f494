import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { addNote, tickTask } from '../../packages/metrics/src/metrics/tasks/edit.ts';
import { parsePlan } from '../../packages/metrics/src/metrics/tasks/plan.ts';
import { tasks } from '../../packages/metrics/src/metrics/tasks/tasks.ts';
import { contextFor, temporaryFolder, writeFiles } from '../support/folder.js';

const PLAN = '# Plan: shop\n\n## Tasks\n\n- [x] Set up\n- [ ] a\n- [ ] b\n\n## Notes\n';
const SOURCE = { path: 'plan.md' };
const utf16le = (text) => Buffer.from(`\ufeff${text}`, 'utf16le');
const ENCODINGS = {
  utf8: (text) => Buffer.from(text),
  bom: (text) => Buffer.from(`\ufeff${text}`),
  crlf: (text) => Buffer.from(text.replaceAll('\n', '\r\n')),
  cr: (text) => Buffer.from(text.replaceAll('\n', '\r')),
  latin1: (text) => Buffer.from(text, 'latin1'),
  utf16le,
  utf16be: (text) => utf16le(text).swap16(),
};

const read = (content, options) =>
  tasks('plan.md', options).measure(contextFor(temporaryFolder({ 'plan.md': content })));
const openIn = async (content, options) => {
  const reading = await read(content, options);
  return reading.findings?.map(({ message }) => message) ?? reading.reason;
};

test.each(Object.keys(ENCODINGS))('a plan saved as %s is read, ticked and noted byte for byte', async (name) => {
  const save = ENCODINGS[name];
  const text = `${PLAN}- café\n`;
  expect((await read(save(text))).findings).toMatchObject([
    { file: 'plan.md', line: 6, message: 'a' },
    { file: 'plan.md', line: 7, message: 'b' },
  ]);
  expect(tickTask(save(text), 7)).toEqual(save(text.replace('[ ] b', '[x] b')));
  const noted = text.replace('## Notes\n', '## Notes\n- 2026-03-04: hi\n');
  expect(addNote(save(text), 'hi', new Date(2026, 2, 4, 23, 59))).toEqual(save(noted));
});

test.each(
  Object.entries({
    'any bullet': '* [ ] a\n+ [ ] b\n* [X] c',
    numbers: '1. [ ] a\n2) [ ] b',
    'tabs and no-break spaces': '-\t[ ]\ta\n- [\u00a0]\u00a0b',
    'unknown marks': '- [~] a\n- [✔️] b',
    'a quote': '> - [ ] a\n> - [ ] b',
    'a fence': '- [ ] a\n\n````md\n```\n- [ ] no\n- [] no\n````\n- [ ] b',
    'indented code': 'Example:\n\n    - [ ] no\n\n- [ ] a\n- [ ] b',
    comments: '<!--\n- [ ] no\n- [] no\n-->\n- [ ] a\n<!-- - [ ] no -->\n- [ ] b',
    'front matter': '---\nnote: |\n  - [ ] no\n---\n- [ ] a\n- [ ] b',
    'rules that are no front matter': '---\n- [ ] a\n---\n- [ ] b',
    'links and dates': '- [x](url)\n- [ ] a\n- [2026-01-02] note\n- [1]: url\n- [](url)\n- [ ] b',
    'a plain parent': '- Group\n  - [ ] a\n  - [ ] b',
    details: '<details>\n<summary>More</summary>\n\n- [ ] a\n- [ ] b\n\n</details>',
    'a skipped parent': '- [-] no\n  - [ ] no\n- [ ] a\n- [ ] b',
    'manual tasks': '- [ ] Sign (Manual)\n  - [ ] no\n- [ ] a\n  - [ ] (manual) look\n- [ ] b',
    'a ticked parent': '- [x] b\n  - [ ] a',
  }),
)('%s', async (_, text) => {
  expect(await openIn(text)).toEqual(['a', 'b']);
});

test('sub-tasks come before their parent', async () => {
  expect(await openIn('- [ ] d\n  - [ ] b\n    - [ ] a\n  - [ ] c\n- [ ] e')).toEqual(['a', 'b', 'c', 'd', 'e']);
});

test.each([
  '- [] c',
  '-[ ] c',
  '- [  ] c',
  '- [ x] c',
  '- [ ]c',
  '- [ ]',
  '[ ] c',
  '• [ ] c',
  '- \\[ \\] c',
  '### [ ] c',
  '- ☐ c',
  '        - [ ] c',
  '1.[ ] c',
  '\u200b- [ ] c',
  '\u001b[32m- [ ] c',
])('the near miss "%s" is reported with its line', async (line) => {
  expect(await openIn(`- [x] a\n- [x] b\n${line}\n`)).toMatch(/^plan\.md .*\n {2}line 3: /);
});

test.each(['```', '<!--', '<details>'])('tasks swallowed by an open %s are reported', async (opener) => {
  expect(await openIn(`- [x] a\n\n${opener}\n- [ ] b\n`)).toMatch(/line 4: - \[ \] b/);
});

test.each([
  ['', /^plan\.md has no tasks/],
  ['# Plan\n\nProse.', /^plan\.md has no tasks/],
  [null, /^plan\.md does not exist/],
  ['- [ ] a\n'.repeat(140_000), /^plan\.md is larger than the limit of 1 MB/],
  [Buffer.concat([Buffer.from('- [x] a\n'), Buffer.from('- [ ] b', 'utf16le')]), /Save it as UTF-8/],
  [`- [x] a\n${'- '.repeat(5000)}[ ] b`, /nested too deeply at line 2/],
])('a file that is no plan is invalid, never zero (%#)', async (content, reason) => {
  expect(await openIn(content)).toMatch(reason);
});

test('skipped, manual and unverifiable tasks are reported', async () => {
  const { value, notices } = await read('- [-] a\n- [ ] b (manual)\n- [ ] Explain `(manual)`\n  - verify: by eye');
  expect(value).toBe(1);
  expect(notices.join('\n')).toMatch(/skipped[^]*plan\.md:1: a[^]*manual[^]*plan\.md:2[^]*will not run[^]*plan\.md:3/);
});

test('a ticked task counts until its verify command passes, and a shared command runs once', async () => {
  const task = (text) => `- [x] ${text}\n  - verify: \`node proof.cjs\`\n`;
  const proof = "require('fs').appendFileSync('calls', '.'); process.exit(2)";
  const context = contextFor(temporaryFolder({ 'plan.md': `${task('a')}${task('b')}- [ ] c`, 'proof.cjs': proof }));
  const baseline = await tasks('plan.md').measure(context);
  expect(baseline.findings.map(({ code, message }) => `${code} ${message}`)).toEqual([
    'verify a',
    'verify b',
    'task c',
  ]);
  expect(baseline.notices[0]).toMatch(/counts as open.*"a", `node proof\.cjs`, exited with 2/);
  expect(readFileSync(join(context.cwd, 'calls'), 'utf8')).toBe('.');
  expect((await tasks('plan.md').measure({ ...context, baseline })).value).toBe(3);
  writeFiles(context.cwd, { 'proof.cjs': '' });
  expect((await tasks('plan.md').measure({ ...context, baseline })).value).toBe(1);
});

test('a section holds its subsections, and nothing outside it matters', async () => {
  const text = '- [] odd\n## 🚀 Phase 1: Start\n- [ ] a\n### More\n- [ ] b\n## Phase 10\n- [ ] c\n## Notes\n';
  for (const section of ['phase 1', '## Phase 1: Start']) expect(await openIn(text, { section })).toEqual(['a', 'b']);
  expect(await openIn(text, { section: 'Phase' })).toMatch(/^plan\.md has no section "Phase"\..* Its headings are/);
  expect(await openIn(text, { section: 'Noets' })).toMatch(/Did you mean "Notes"/);
  expect(await openIn(text, { section: 'Notes' })).toMatch(/no tasks in the section "Notes"/);
});

test.each([
  ['- [ ] a\n  - verify: `x`', ['x']],
  ['- [ ] a\n  **Verify:** ``echo `x` y`` passes', ['echo `x` y']],
  ['- [ ] a (verify: `x` and `y`)\n  - More\n    - verify: `z`', ['x', 'y', 'z']],
  ['- [ ] a\n  - verify:\n    ```sh\n    x\n    y\n    ```', ['x\ny']],
  ['- [ ] a\n  - [ ] b\n    - verify: `x`', []],
  ['- [ ] a\n  <!-- verify: `x` -->\n  ```\n  verify: `y`\n  ```', []],
])('the verify commands of %j', async (text, commands) => {
  expect((await parsePlan(text, SOURCE)).tasks[0].verify).toEqual(commands);
});

test('a finding carries its sub-items, and keeps its key when lines move and its twin is ticked', async () => {
  const [, second] = (await read('## Shop\n- [ ] a\n- [ ] a\n  - in blue\n  - verify: `x`')).findings;
  expect(second.detail).toMatch(/in blue[^]*Shop[^]*must pass: x/);
  expect((await read('Intro\n\n- [x] a\n  - note\n- [ ] a\nnote')).findings[0].key).toBe(second.key);
});

test('title, counts and notes', async () => {
  expect(await parsePlan(`${PLAN}- one\n- [-] c\n* two\n# Other\n- three`, SOURCE)).toMatchObject({
    title: 'shop',
    counts: { done: 1, open: 2, skipped: 1, manual: 0, total: 4 },
    notes: ['one', 'two'],
  });
});

test('a note gets a section of its own, not one in an example', () => {
  const text = '- [ ] a\n```\n## Notes\n```';
  const noted = addNote(Buffer.from(text), 'é\n- [ ] b', new Date(2026, 0, 2));
  expect(noted.toString()).toBe(`${text}\n\n## Notes\n- 2026-01-02: é - [ ] b\n`);
});

const BLOCKS = [
  ['- [ ] t\n', 1],
  ['1. [/] t\n   - [ ] u\n\n     text\n   - [x] v\n', 2],
  ['* [x] t\n', 0],
  [`\n# h\n\`\`\`\n${'- [ ] no\n\n'.repeat(130)}\`\`\`\n`, 0],
  ['\n<!--\n- [ ] no\n\n-->\n', 0],
  ['\nHeading\n---\n', 0],
  [`- [ ] t\n${'  - [ ] u\n'.repeat(210)}`, 211],
  ['\n'.repeat(190), 0],
];

test('a long plan counts as the sum of its blocks, and each tick counts', async () => {
  const property = fc.asyncProperty(fc.array(fc.constantFrom(...BLOCKS), { minLength: 1 }), async (blocks) => {
    const text = blocks.map(([block]) => block).join('');
    const { open } = await parsePlan(text, SOURCE);
    expect(open.length).toBe(blocks.reduce((sum, [, count]) => sum + count, 0));
    const ticked = open.reduce((bytes, { line }) => tickTask(bytes, line), Buffer.from(text));
    expect((await parsePlan(new TextDecoder().decode(ticked), SOURCE)).counts.open).toBe(0);
  });
  await fc.assert(property, { seed: 1, numRuns: 15 });
});

test('in any text, tasks lie on lines with boxes, and a note adds none', async () => {
  const part = fc.constantFrom(
    '- ',
    '1. ',
    '[ ] ',
    '[x] ',
    '[',
    ']',
    '\n',
    '\r',
    '  ',
    '\t',
    '> ',
    '```',
    '<!--',
    '-->',
    '# ',
    'a',
    '---',
    'verify: `',
    '\ufeff',
  );
  const texts = fc.array(part, { size: 'medium' }).map((parts) => parts.join(''));
  const property = fc.asyncProperty(texts, texts, async (text, note) => {
    const plan = await parsePlan(text, SOURCE);
    for (const task of plan.tasks) expect(text.split(/\r\n?|\n/)[task.line - 1]).toContain(task.text);
    const noted = await parsePlan(addNote(Buffer.from(text), note).toString(), SOURCE);
    expect(noted.counts).toEqual(plan.counts);
  });
  await fc.assert(property, { seed: 1, numRuns: 400 });
});

test.each([
  ['-\u00a0[ ] b', 'a no-break space, U+00A0'],
  ['\u200b- [ ] b', 'an invisible character, U+200B'],
])('a near miss names the character that cannot be seen: %j', async (line, cause) => {
  expect(await openIn(`- [ ] a\n\n${line}\n`)).toContain(cause);
});
