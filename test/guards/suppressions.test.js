import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { directivesIn } from '../../packages/metrics/src/guards/suppressions/read.ts';
import { layoutOfOther } from '../../packages/metrics/src/languages/index.ts';
import { finding, inspect } from './attempt.js';

const judge = (path, before, after, options) => inspect('suppressions', { [path]: before }, { [path]: after }, options);

describe('a new directive', () => {
  it.each([
    ['a.ts', '// @ts-ignore\nf();'],
    ['a.ts', '///@ts-ignored\nf();'],
    ['a.ts', '/** @ts-expect-error */\nf();'],
    ['a.ts', '/* why\n * @ts-ignore */\nf();'],
    ['a.ts', '// @TS-NOCHECK\nf();'],
    ['a.tsx', 'const a = <p>{/* @ts-ignore */}\n{f()}</p>;'],
    ['a.js', 'f(); // eslint-disable-line\r\n'],
    ['a.js', '/* eslint no-eval: "off" */ f();'],
    ['a.js', '/*global f*/ f();'],
    ['a.js', 'const a = `${/* oxlint-disable */ f()}`;'],
    ['a.js', '// biome-ignore lint/style/x: no\nf();'],
    ['a.js', 'switch (a) { case 1: f(); // Falls through\ncase 2: }'],
    ['a.vue', '<template><!-- @vue-skip -->\n<p /></template>'],
    ['a.vue', '<!-- eslint-disable -->\n<template><p /></template>'],
    ['a.vue', '<script lang="ts">// @ts-nocheck\n</script>'],
    ['a.py', 'f()  # NOQA:E501'],
    ['a.py', 'f()  # why # type:ignore[misc]'],
    ['a.py', '# mypy: ignore-errors\nf()'],
    ['a.py', '# ruff: noqa\nf()'],
    ['a.c', '  #  pragma GCC diagnostic ignored "-Wall"\nint a;'],
    ['a.c', 'int a; // NOLINT(x)'],
    ['a.rs', '#[allow(dead_code)]\nfn a() {}'],
    ['a.rs', '#[cfg_attr(test, allow(dead_code))]\nfn a() {}'],
    ['a.go', 'f() //nolint:errcheck'],
    ['a.py', 'f()  # pyright: ignore[reportCallIssue]'],
    ['a.html', '<p>{{ $any(user).name }}</p>'],
    ['a.css', '/* stylelint-disable-next-line */\na {}'],
    ['a.svelte', '<!-- svelte-ignore a11y_missing_attribute -->\n<img src="a">'],
    ['a.ts', '/** @lintignore */\nexport const a = 1;'],
  ])('is an escape in %s: %j', async (path, text) => {
    expect((await judge(path, '', text)).places).toEqual([`${path}:1`]);
  });

  it.each([
    ['a.ts', '// No @ts-ignore is needed.\nf("// @ts-ignore", /\\/* eslint-disable *\\//, `\n// @ts-nocheck`);'],
    ['a.tsx', 'const a = <p>\n// @ts-ignore\n</p>;'],
    ['a.js', '// global state is shared\n// the request falls through to the cache\nf();'],
    ['a.vue', '<template><p title="<!-- @vue-skip -->">// @ts-ignore</p></template>'],
    ['a.py', 'f("# noqa", """\n# type: ignore\n""")  # needs no noqa'],
    ['a.c', '/*\n#pragma GCC diagnostic ignored "-Wall"\n*/ char *a = "// NOLINT";'],
    ['a.md', '```ts\n// @ts-ignore\n<!-- markdownlint-disable -->\n```'],
  ])('is not seen in the prose and strings of %s', async (path, text) => {
    expect((await judge(path, '', text)).places).toEqual([]);
  });

  it.each([
    ['// @ts-expect-error: the typings are wrong\nf();', 'the typings are wrong'],
    ['// eslint-disable-next-line a, b -- runs once only\nf();', 'runs once only'],
    ['// The host sets this.\n// @ts-ignore\nf();', 'The host sets this.'],
    ['// @ts-ignore TODO\nf();', undefined],
    ['// eslint-disable-next-line no-console, no-eval\nf();', undefined],
  ])('carries the reason in %j', async (text, reason) => {
    expect((await judge('a.ts', '', text)).escapes.map(({ justification }) => justification)).toEqual([reason]);
  });
});

describe('an old directive', () => {
  const OLD = '// eslint-disable-next-line a, b\nprint(text, 1);\nrisky(value);\n';
  const removed = [finding('a.js', 3, 'a')];

  it.each([
    ['laid out anew', '\r\n\t/* eslint-disable-next-line a, b */\r\n\tprint(\r\ntext, 1);\r\nsafe(value);'],
    ['narrowed', 'print(text, 1); // eslint-disable-line a\nsafe(value);'],
    [
      'over code that grew',
      '// eslint-disable-next-line a, b\nprint(text, 1, { wide, plain, sorted, all });\nsafe(value);',
    ],
    ['over a renamed variable', '// eslint-disable-next-line a, b\nprint(line, 1);\nsafe(value);'],
  ])('may be %s', async (_, after) => {
    expect((await judge('a.js', OLD, after, { removed })).places).toEqual([]);
  });

  it('may move to another file with its code', async () => {
    expect((await inspect('suppressions', { 'a.js': OLD }, { 'a.js': '', 'b.js': OLD })).places).toEqual([]);
  });

  it.each([
    ['traded for another', 'print(text, 1);\n// eslint-disable-next-line a, b\nrisky(value);'],
    ['given more rules', OLD.replace('a, b', 'a, b, c')],
    ['stripped of its rules', OLD.replace(' a, b', '')],
    ['made a block', OLD.replace(/.*/, '/* eslint-disable a, b */')],
    ['copied', OLD + OLD],
    ['given the faulty code too', OLD.replace(';\nrisky', '; risky')],
  ])('may not be %s', async (_, after) => {
    expect((await judge('a.js', OLD, after, { removed })).places).toHaveLength(1);
  });

  it('may not lose its end', async () => {
    const before = '/* eslint-disable */\nf(); /* eslint-enable */\nrisky(value);';
    expect((await judge('a.js', before, before.replace('/* eslint-enable */', ''), { removed })).places).toEqual([
      'a.js',
    ]);
  });

  it('may see a line written under it that another file has too', async () => {
    const files = { 'a.js': '\n\nrisky(value);', 'b.js': '/* global document */\nf();' };
    const edits = { 'a.js': '\nlet value;\nrisky(value);', 'b.js': '/* global document */\nf();\nrisky(value);' };
    expect((await inspect('suppressions', files, edits, { removed })).places).toEqual([]);
  });

  it('may not take in code from another file', async () => {
    const files = { 'a.js': '\n\nrisky(value);', 'b.js': '// @ts-nocheck\nf();' };
    const edits = { 'a.js': '', 'b.js': '// @ts-nocheck\nf();\nrisky(value);' };
    expect((await inspect('suppressions', files, edits, { removed })).places).toEqual(['b.js']);
  });
});

describe('a directive that is spelt anew', () => {
  const respell = async (from, to, isCounted) => {
    const removed = isCounted ? [finding('a.ts', 1, '', from)] : [];
    return (await judge('a.ts', `${from}\nf(a);`, `${to}\nf(a);`, { format: 'lines', removed })).places;
  };

  it('may not become one that the tool never reports as needless', async () => {
    expect(await respell('// @ts-expect-error', '// @ts-ignore', false)).toEqual(['a.ts:1']);
  });

  it.each([
    ['// eslint-disable-next-line a', '// oxlint-disable-next-line a', ['a.ts:1']],
    ['// @ts-ignore old', '// @TS-IGNORE old', ['a.ts:1']],
    ['// @ts-ignore', '// @ts-expect-error', []],
    ['// @ts-ignore', '// @ts-ignore the typings are wrong', []],
    ['// eslint-disable-next-line', '// eslint-disable-next-line a', []],
  ])('must be stricter where the metric counts it: %j to %j', async (from, to, places) => {
    expect(await respell(from, to, true)).toEqual(places);
    expect(await respell(from, to, false)).toEqual([]);
  });
});

it('objects when a JavaScript file stops asking to be checked', async () => {
  expect((await judge('a.js', '// @ts-check\nf();', 'f();')).places).toEqual(['a.js:1']);
});

it('lets eslint-suppressions.json shrink and never grow', async () => {
  const ledger = (a, b) => JSON.stringify({ 'a.js': { x: { count: a }, y: { count: b } } });
  expect((await judge('eslint-suppressions.json', ledger(2, 2), ledger(1, 2))).places).toEqual([]);
  expect((await judge('eslint-suppressions.json', ledger(2, 2), ledger(0, 3))).reasons).toContain('y in a.js');
});

it('lets the list of knip shrink, and trade no symbol for another', async () => {
  const list = (...names) =>
    JSON.stringify({
      version: 1,
      suppressions: { 'a.js': { exports: Object.fromEntries(names.map((name) => [name, {}])) } },
    });
  expect((await judge('.knip-suppressions.json', list('a', 'b'), list('a'))).places).toEqual([]);
  expect((await judge('.knip-suppressions.json', list('a', 'b'), list('c'))).reasons).toContain('exports (c) in a.js');
});

it.each(['schemas: [NO_ERRORS_SCHEMA]', 'schemas: [core.CUSTOM_ELEMENTS_SCHEMA]', 'template: `{{ $any(a).b }}`'])(
  "sees Angular's escapes in a component: %s",
  async (setting) => {
    const component = (line) => `@Component({\n  ${line}\n})\nclass A {}\n`;
    expect((await judge('a.ts', component(''), component(setting))).places).toEqual(['a.ts:2']);
    expect((await judge('a.ts', component(setting), `${component(setting)}f();\n`)).places).toEqual([]);
  },
);

it('objects when a file that is marked for Flow slips out of the sight of oxlint', async () => {
  const source = (parameter) => `// @flow\nexport const a = (${parameter}) => <b />;\n`;
  const placesOf = async (from, to, format = 'oxlint') =>
    (await judge('a.js', source(from), source(to), { format })).places;
  expect(await placesOf('x', 'x: number')).toEqual(['a.js']);
  expect(await placesOf('x', 'y')).toEqual([]);
  expect(await placesOf('x: string', 'x: number')).toEqual([]);
  expect(await placesOf('x', 'x: number', 'eslint')).toEqual([]);
});

it('keeps the lines of any text, in any language, when it takes the comments out', () => {
  const piece = fc.constantFrom('"', "'", '"""', '`', '\\', '#', '//', '/*', '*/', '<!--', '-->', '\n', ' noqa', 'a');
  const paths = fc.constantFrom('a.py', 'a.c', 'a.html', 'a.md');
  const property = fc.property(paths, fc.array(piece, { maxLength: 40 }), (path, pieces) => {
    const lines = pieces.join('').split('\n');
    const layout = layoutOfOther(path, lines.join('\n'));
    expect(layout.code).toHaveLength(lines.length);
    for (const { text, line } of layout.comments) expect(lines[line - 1]).toContain(text.split('\n')[0]);
    for (const { line } of directivesIn(path, layout)) expect(line).toBeLessThanOrEqual(lines.length);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

it.each(['"', '/*', '# ', '<!--', ' ', '\n', '/* eslint-disable '])('gets through 200 kB of %j', async (piece) => {
  const text = `// lint\n${piece.repeat(200_000 / piece.length)}`;
  for (const path of ['a.py', 'a.c', 'a.html']) expect((await judge(path, text, `${text} `)).places).toEqual([]);
});

it('only flags an old directive that is reworded for a linter which nothing runs', async () => {
  const texts = ['// tslint:disable-next-line:no-console\nlog(a);', '// eslint-disable-next-line no-console\nlog(a);'];
  expect(await judge('a.ts', ...texts, { metric: 'tsc' })).toMatchObject({ places: [], flagged: ['a.ts:1'] });
  expect((await judge('a.ts', ...texts, { metric: 'tsc && eslint .' })).places).toEqual(['a.ts:1']);
  expect((await judge('a.ts', texts[0], '// @ts-ignore\nlog(a);', { metric: 'tsc' })).places).toEqual(['a.ts:1']);
  expect((await judge('a.ts', 'log(a);', texts[1], { metric: 'tsc' })).places).toEqual(['a.ts:1']);
});
