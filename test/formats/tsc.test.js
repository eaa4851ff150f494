import { createRequire } from 'node:module';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { withSortedUnions } from '../../packages/metrics/src/typescript/unions.ts';
import { temporaryFolder, writeFiles } from '../support/folder.js';
import { captures, measure, outcome, places, replay } from '../support/readings.js';
import { PROJECT } from '../support/repo.js';

const SYNTAX = /A syntax error .* Mend this first/;
const CONFIG = /TypeScript configuration .* Mend this first/;
const CRASH = /crashed/;
const UNKNOWN = /no format recognises/;
const json = JSON.stringify;
const SOLUTION = { 'tsconfig.json': json({ files: [], references: [{ path: 'app' }] }), 'app/tsconfig.json': '{}' };

/** The right reading of each capture, and the files that it takes to know it. */
const COMPILER = {
  'build-clean': 0,
  'build-errors': 4,
  'build-errors-pretty': 4,
  'build-missing-ref': CONFIG,
  'build-noEmit': CONFIG,
  'build-second-run': 4,
  'build-stopOnErrors': /Remove `--stopBuildOnErrors`/,
  'build-syntax-upstream': SYNTAX,
  clean: 0,
  'clean-pretty': 0,
  'config-bad-json': CONFIG,
  'config-deprecated-option': CONFIG,
  'config-missing-extends': CONFIG,
  'config-missing-types': CONFIG,
  'config-unknown-option': CONFIG,
  errors: 3,
  'errors-FORCE_COLOR': 3,
  'errors-locale-de': 3,
  'errors-pretty': 3,
  'import-broken-becomes-any': 4,
  'import-ok': 7,
  killed: CRASH,
  'no-inputs': CONFIG,
  'no-tsconfig': /no tsconfig/,
  'no-tsconfig-p': CONFIG,
  noCheck: [/sets `noCheck`/, { 'tsconfig.json': json({ compilerOptions: { noCheck: true } }) }],
  oom: CRASH,
  'solution-without-b': [/Add `-b`/, SOLUTION],
  'syntax-hides': SYNTAX,
  'syntax-hides-pretty': SYNTAX,
  'syntax-hides-xterm-414': SYNTAX,
  'ts-nocheck': 1,
};
const EXPECTED = {
  tsc6: COMPILER,
  tsc7: COMPILER,
  tsc55: {
    'build-errors': [
      /TypeScript 5.5.4 always does so/,
      {
        ...SOLUTION,
        'app/tsconfig.json': json({ references: [{ path: '../core' }] }),
        'core/tsconfig.json': '{}',
        'node_modules/typescript/package.json': json({ version: '5.5.4' }),
      },
    ],
  },
  nuxt: {
    clean: [0, SOLUTION],
    'crash-bad-config': UNKNOWN,
    'crash-oom': CRASH,
    'drop-lang-ts': 7,
    'errors-FORCE_COLOR': 9,
    'no-vue-tsc': /needs "vue-tsc"/,
    'no-vue-tsc-pnpm-dlx': /needs "vue-tsc"/,
    'npx-errors': 9,
    'npx-node20': 9,
    'pnpm-dlx-errors': 9,
    'strict-off-in-nuxt-config': 2,
    'syntax-error-ts': SYNTAX,
    'syntax-error-vue-script': SYNTAX,
    'syntax-error-vue-template': 8,
    'vue-skip': 8,
    'vue-tsc-b-errors': 9,
    'vue-tsc-noEmit': [/Add `-b`/, SOLUTION],
    'with-ts59': 9,
    'with-ts7': CRASH,
  },
};

describe.each(Object.keys(EXPECTED))('captured output of %s', (tool) => {
  test.each(Object.entries(captures(tool)))('%s', async (name, capture) => {
    const [expected, files] = [EXPECTED[tool][name]].flat();
    const wanted = expected instanceof RegExp ? expect.stringMatching(expected) : expected;
    expect(outcome(await replay(capture, { files }))).toEqual(wanted);
  });
});

test('plain and pretty output give the same findings, with continuation lines as detail', async () => {
  const { errors, 'errors-pretty': pretty } = captures('tsc6');
  const { findings, format, guidance } = await replay(errors);
  expect(findings[1]).toEqual({
    file: 'src/a.ts',
    line: 2,
    column: 14,
    code: 'TS2322',
    message: "Type 'number | undefined' is not assignable to type 'number'.",
    detail: "Type 'undefined' is not assignable to type 'number'.",
  });
  expect((await replay(pretty)).findings).toEqual(findings);
  expect([format, guidance]).toEqual(['tsc', expect.stringMatching(/upstream[^]*true type/)]);
});

test('pretty output that was cut disagrees with its summary', async () => {
  const { stdout } = captures('tsc7')['errors-pretty'];
  expect(outcome(await replay({ stdout: stdout.slice(stdout.indexOf('\n')) }))).toMatch(/counts 3, but .* lists 2/);
});

test("whatever the compiler's parser rejects is a syntax error", async () => {
  const ts = createRequire(join(PROJECT, 'packages/metrics/package.json'))('typescript');
  const tokens =
    `class interface type enum function const import export from new super this is asserts try catch case await
    a #a @ 0x 08 1_ 1n . ?. , : ; = => < > </ ( ) [ ] { } | ! ? ... ' \` \\ /* / ☃`.split(/\s+/);
  const source = fc.array(fc.constantFrom(...tokens), { minLength: 1, maxLength: 6 }).map((words) => words.join(' '));
  const codes = new Set(
    fc
      .sample(fc.tuple(fc.constantFrom('a.ts', 'a.tsx'), source), { seed: 1, numRuns: 10_000 })
      .flatMap(([name, text]) => ts.createSourceFile(name, text, ts.ScriptTarget.Latest).parseDiagnostics)
      .map(({ code }) => code),
  );
  expect(codes.size).toBeGreaterThan(30);
  const cwd = temporaryFolder();
  for (const code of codes) {
    expect(outcome(await replay({ stdout: `a.ts(1,1): error TS${code}: No.` }, { cwd })), `TS${code}`).toMatch(SYNTAX);
  }
});

describe('the real compiler', () => {
  const config = (compilerOptions, more) =>
    json({ compilerOptions: { strict: true, noEmit: true, lib: ['es5'], types: [], ...compilerOptions }, ...more });
  const SOURCE = `export const f = (x) => 'b.ts(1,2): error TS1005: quoted';\nexport const n: number = '';\n`;
  const project = (files) => temporaryFolder({ 'tsconfig.json': config(), 'app/(shop)/a b.ts': SOURCE, ...files });

  test.each([
    ['5', `node "${join(PROJECT, 'test/node_modules/typescript5/bin/tsc')}" --pretty --locale ja`],
    ['6', `node "${join(PROJECT, 'packages/metrics/node_modules/typescript/bin/tsc')}" -b`],
    ['7', 'tsc --pretty'],
  ])('TypeScript %s is read, whatever its source lines and paths hold', async (_, line) => {
    expect(places(await measure(project(), line))).toEqual([
      'app/(shop)/a b.ts:1 TS7006',
      'app/(shop)/a b.ts:2 TS2322',
    ]);
  });

  test('TypeScript syntax in a JavaScript file hides the type errors', async () => {
    const folder = project({ 'tsconfig.json': config({ allowJs: true }), 'b.js': 'let a: string;' });
    expect(outcome(await measure(folder, 'tsc'))).toMatch(/syntax error .* b.js:1: TS8010/);
  });

  test("the checker's own 1xxx errors hide nothing, and count", async () => {
    expect(outcome(await measure(project({ 'b.ts': 'export const o = { a: 1, a: 2 };' }), 'tsc'))).toBe(3);
  });

  test('a zero is false under noCheck in an extended config, also after a real baseline', async () => {
    const folder = project({ 'package.json': json({ scripts: { types: 'tsc' } }) });
    const baseline = await measure(folder, 'npm run types');
    writeFiles(folder, {
      'base.json': '\ufeff{ // off\n"compilerOptions": { "noCheck": true, } }',
      'tsconfig.json': config({}, { extends: './base' }),
    });
    expect(outcome(await measure(folder, 'npm run types', { baseline }))).toMatch(/checked nothing.*`noCheck`/);
    expect(outcome(await measure(folder, 'tsc --noCheck false', { baseline }))).toBe(2);
  });

  test.each(['--noCheck', '--listFilesOnly', '--showConfig', '-v'])('a zero is false under %s', async (flag) => {
    expect(outcome(await measure(project(), `tsc ${flag}`))).toContain(`passes \`${flag}\``);
  });

  test('messages hold no path of the clone', async () => {
    const folder = temporaryFolder({ 'tsconfig.json': config(), 'a.ts': "export * from './b.js';", 'b.js': '' });
    const { findings } = await measure(folder, 'tsc');
    expect(findings).toMatchObject([{ code: 'TS7016', message: expect.stringContaining("'b.js' implicitly") }]);
  });
});

test.each([
  [`Type '"b" | "a | z" | null' is not 'D | C'.`, `Type '"a | z" | "b" | null' is not 'C | D'.`],
  [`Type 'Map<B | A, (Y | X)[]> | Box' is bad.`, `Type 'Box | Map<A | B, (X | Y)[]>' is bad.`],
  [
    `Type '{ z: B | A; a?: 2 | 1; }' and '(x: D | C) => F | E'.`,
    `Type '{ z: A | B; a?: 1 | 2; }' and '(x: C | D) => E | F'.`,
  ],
  [`Type '"x" | "it's" | ... 7 more ... | "a"' isn't 'T'.`, `Type 'one of 10 types' isn't 'T'.`],
  [`Type '{ a: B | A; b: Array<...' is cut.`, `Type '{ a: A | B; b: Array<...' is cut.`],
  [`Type 'A | null' is not 'B'.`, undefined],
])('the unions of %s are sorted', (message, sorted) => {
  expect(withSortedUnions(message)).toBe(sorted);
});

test('a finding with a union carries its sorted form', async () => {
  const { findings } = await replay({ stdout: "a.ts(1,1): error TS2322: Type 'B | A'." });
  expect(findings).toMatchObject([{ message: "Type 'B | A'.", stableMessage: "Type 'A | B'." }]);
});
