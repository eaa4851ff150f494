import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, test } from 'vitest';
import { fixesLint, fixLint } from '../../packages/metrics/src/codefix/lint.ts';
import { temporaryFolder, writeFiles } from '../support/folder.js';
import { measure, outcome, places, replay, toolContext } from '../support/readings.js';

const json = JSON.stringify;
const CONFIGS = {
  'eslint.config.mjs': `export default [{ rules: { 'prefer-const': 'warn', eqeqeq: 'error' } }];`,
  'biome.json': json({ formatter: { enabled: false } }),
  '.oxlintrc.json': json({ rules: { 'prefer-const': 'warn', eqeqeq: 'error' } }),
};
const SOURCE = 'let a = Math.random();\nexport const b = a == 1;\n';
const project = (files) => temporaryFolder({ ...CONFIGS, 'src/a b.js': SOURCE, ...files });

const ESLINT = ['prefer-const', 'eqeqeq'];
const BIOME = ['lint/style/useConst', 'lint/suspicious/noDoubleEquals'];
const OXLINT = ['eslint(prefer-const)', 'eslint(eqeqeq)'];

describe.each([
  ['eslint src', 'eslint', ESLINT],
  ['eslint -f json src', 'eslint', ESLINT],
  ['biome lint src', 'biome', BIOME],
  ['biome ci --colors=force src', 'biome', BIOME],
  ['biome lint --reporter=sarif src', 'sarif', BIOME],
  ['oxlint src', 'oxlint', OXLINT],
  ['oxlint src', 'oxlint', OXLINT, { CI: '1' }],
  ['oxlint src', 'oxlint', OXLINT, { AI_AGENT: 'any' }],
  ['oxlint src', 'oxlint', OXLINT, { GITHUB_ACTIONS: 'true' }],
  ...['unix', 'stylish', 'json'].map((look) => [`oxlint -f ${look} src`, 'oxlint', OXLINT]),
  ['oxlint -f sarif src', 'sarif', OXLINT],
])('%s (%#)', (line, format, [warning, error], env) => {
  test('counts errors and warnings, refuses a parse error, and reaches zero', async () => {
    const folder = project();
    const baseline = await measure(folder, line, { env });
    expect(places(baseline).sort()).toEqual([`src/a b.js:1 ${warning}`, `src/a b.js:2 ${error}`]);
    expect(baseline).toMatchObject({ value: 2, format });

    writeFiles(folder, { 'src/a b.js': 'export const = ;\n', 'src/c.js': SOURCE });
    expect(outcome(await measure(folder, line, { env, baseline }))).toMatch(
      /parse error.* Mend this first: src\/a b\.js:1/,
    );

    writeFiles(folder, { 'src/a b.js': 'export const b = 1;\n', 'src/c.js': null });
    expect(await measure(folder, line, { env, baseline })).toMatchObject({ value: 0, format, findings: [] });
  });
});

describe('ESLint', () => {
  test('a message of several lines, and an unused directive, are findings', async () => {
    const rule = `{ selector: 'DebuggerStatement', message: 'No.\\n\\nReally not' }`;
    const folder = project({
      'eslint.config.mjs': `export default [{ linterOptions: { reportUnusedDisableDirectives: 2 }, rules: { 'no-restricted-syntax': [2, ${rule}] } }];`,
      'src/a b.js': 'debugger;\n// eslint-disable-next-line eqeqeq\n',
    });
    expect(places(await measure(folder, 'eslint src'))).toEqual(['src/a b.js:1 no-restricted-syntax', 'src/a b.js:2']);
  });

  test('a config that crashes it is no zero', async () => {
    const folder = project({ 'eslint.config.mjs': 'export default [{ rules: { eqeqe: 2 } }];' });
    expect(outcome(await measure(folder, 'eslint src', { format: 'eslint' }))).toMatch(/crashed/);
  });
});

describe('Biome', () => {
  const many = Object.fromEntries(Array.from({ length: 15 }, (_, i) => [`src/f${i}.js`, SOURCE]));

  test('every finding is listed, not only the first 20', async () => {
    const reading = await measure(project(many), 'biome lint src');
    expect([reading.value, reading.findings.length]).toEqual([32, 32]);
  });

  test('a parse error behind the listed ones is seen', async () => {
    const folder = project({ ...many, 'src/z.js': 'export const = ;' });
    expect(outcome(await measure(folder, 'biome lint --max-diagnostics 0 src'))).toMatch(/parse error/);
  });

  test('behind a script that cannot be read, the value is still that of the summary', async () => {
    const folder = project({
      ...many,
      'lint.cjs': `require('child_process').spawnSync('biome lint src', { shell: true, stdio: 'inherit' });`,
    });
    const reading = await measure(folder, 'node lint.cjs');
    expect([reading.value, reading.findings.length]).toEqual([32, 20]);
    expect(reading.notices).toEqual([expect.stringContaining('--max-diagnostics=none')]);
  });

  test('checking no file is no zero', async () => {
    const folder = project({ 'biome.json': json({ files: { includes: ['nothing'] } }) });
    expect(outcome(await measure(folder, 'biome lint --no-errors-on-unmatched src'))).toMatch(/checked no file/);
  });
});

test('two linters with findings in one command are refused, unless --format chooses', async () => {
  const [folder, line] = [project(), 'oxlint -A eqeqeq src && biome lint src'];
  expect(outcome(await measure(folder, line))).toMatch(/both biome and oxlint. Pass each tool as its own --metric/);
  expect(await measure(folder, line, { format: 'biome' })).toMatchObject({
    value: 2,
    notices: [expect.stringContaining('also runs oxlint')],
  });
});

describe('SARIF', () => {
  const at = (artifactLocation) => [{ physicalLocation: { artifactLocation, region: { startLine: 3 } } }];
  const result = (ruleId, more) => ({ ruleId, message: { text: 'm' }, ...more });
  const read = (run, cwd) => replay({ stdout: json({ version: '2.1.0', runs: [run] }) }, { cwd });

  test('only open errors and warnings count, wherever their location is written', async () => {
    const cwd = temporaryFolder();
    const reading = await read(
      {
        tool: { driver: { rules: [{ id: 'quiet', defaultConfiguration: { level: 'note' } }] } },
        originalUriBaseIds: { SRC: { uri: `${pathToFileURL(cwd).href}/src/` } },
        artifacts: [{ location: { uri: 'lib/c%20d.c' } }],
        results: [
          result('base', { locations: at({ uri: 'a%20b.c', uriBaseId: 'SRC' }) }),
          result('index', { level: 'error', locations: at({ index: 0 }) }),
          result('quiet'),
          result('passed', { kind: 'pass' }),
          result('suppressed', { suppressions: [{ kind: 'inSource' }] }),
        ],
      },
      cwd,
    );
    expect(places(reading)).toEqual(['src/a b.c:3 base', 'lib/c d.c:3 index']);
  });

  test('a run that did not finish is invalid', async () => {
    expect(outcome(await read({ results: [result('a')], invocations: [{ executionSuccessful: false }] }))).toMatch(
      /did not finish/,
    );
    expect(outcome(await read({ results: null }))).toMatch(/without results/);
  });
});

describe('safe fixes', () => {
  test.each([
    ['eslint', 'eslint --format json "s*/*.js"'],
    ['biome', 'biome ci --error-on-warnings src'],
    ['oxlint', 'oxlint --fix-dangerously src'],
  ])("%s mends only what is safe, in the metric's own files", async (format, lint) => {
    const files = { ...CONFIGS, 'package.json': json({ scripts: { lint } }), 'src/a b.js': SOURCE, 'other.js': SOURCE };
    const folder = temporaryFolder(
      Object.fromEntries(Object.entries(files).map(([path, text]) => [`my app/${path}`, text])),
    );
    const metrics = [{ name: 'lint', commands: ['cd "my app" && npm run lint'], format }];
    await fixLint({ ...toolContext(folder), metrics, scratch: temporaryFolder(), report() {} });
    expect(readFileSync(join(folder, 'my app/src/a b.js'), 'utf8')).toBe(SOURCE.replace('let', 'const'));
    expect(readFileSync(join(folder, 'my app/other.js'), 'utf8')).toBe(SOURCE);
  });

  test('only linters have them', () => {
    expect(['eslint', 'biome', 'oxlint', 'tsc', 'lines', undefined].filter(fixesLint)).toEqual([
      'eslint',
      'biome',
      'oxlint',
    ]);
  });
});
