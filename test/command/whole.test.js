import { describe, expect, test } from 'vitest';
import { temporaryFolder, writeFiles } from '../support/folder.js';
import { measure, outcome, places, replay } from '../support/readings.js';

const json = JSON.stringify;
const passing = (command, stdout = '', options = {}) => replay({ command, stdout, exitCode: 0 }, options).then(outcome);

describe('a cache', () => {
  // Like a rule that needs types, this one reads another file than the one that it reports.
  const config = `const { readFileSync } = require('node:fs');
const create = (context) => ({ Program: (node) => readFileSync('flag.txt', 'utf8') === 'bad' && context.report({ node, message: 'Bad.' }) });
module.exports = [{ files: ['a.js'], plugins: { own: { rules: { flag: { create } } } }, rules: { 'own/flag': 'error' } }];`;

  test('replays neither a zero nor a finding', async () => {
    const cwd = temporaryFolder({ 'eslint.config.js': config, 'a.js': 'f();\n', 'flag.txt': 'fine' });
    const line = 'eslint a.js --cache --cache-location node_modules/.cache/eslint/';
    await measure(cwd, line);
    writeFiles(cwd, { 'flag.txt': 'bad' });
    const baseline = await measure(cwd, line);
    expect(places(baseline)).toEqual(['a.js:1 own/flag']);
    writeFiles(cwd, { 'a.js': 'g();\n' });
    await measure(cwd, line, { baseline });
    writeFiles(cwd, { 'flag.txt': 'fine' });
    expect(outcome(await measure(cwd, line, { baseline }))).toBe(0);
  });

  test('is refused where the tool cannot run again alone, unless it is sure to be empty', async () => {
    const line = 'eslint . --cache | grep -c error';
    expect(await passing(line, '0\n')).toBe(0);
    expect(await passing(line, '0\n', { files: { '.eslintcache': '' } })).toMatch(/from a cache.* `eslint \.`/);
  });
});

describe('a command that checks only the latest change', () => {
  test.each([
    'golangci-lint run --new-from-rev=HEAD~',
    'golangci-lint run --new-from-rev HEAD',
    'golangci-lint run -n',
    'jest --onlyChanged',
    'jest --changedSince HEAD^',
    'vitest run --changed',
    'biome lint --staged',
    'turbo run lint --filter=...[HEAD^1]',
    'nx affected -t lint --base=HEAD~1',
    'npx lint-staged',
    'eslint $(git diff --name-only HEAD~3)',
    'git diff --cached --name-only | xargs eslint',
  ])('is refused: %s', async (line) => {
    expect(await passing(line, '0\n')).toMatch(/only what changed or failed last/);
  });

  test('is refused when a config says so, unless a flag fixes the revision', async () => {
    const files = { '.golangci.yml': 'issues:\n  new-from-rev: HEAD~1\n' };
    expect(await passing('golangci-lint run', '0 issues.\n', { files })).toMatch(/new-from-rev: HEAD~1/);
    expect(await passing('golangci-lint run --new-from-rev=v1.0', '0 issues.\n', { files })).toBe(0);
  });

  test.each([
    'git grep -c TODO HEAD',
    'git diff --name-only v1.0...HEAD | wc -l',
    'gofmt -w . && git diff --name-only | wc -l',
    'grep -c HEAD~ notes.txt',
  ])('is not seen in: %s', async (line) => {
    expect(await passing(line, '0\n')).toBe(0);
  });
});

describe('a command that ran nothing', () => {
  const files = {
    'package.json': json({ workspaces: ['a'], scripts: { todo: 'echo "no linter yet"' } }),
    'a/package.json': json({ name: 'a', scripts: { check: 'tsc' } }),
  };

  test.each([
    ['npm run typecheck --workspaces --if-present', ''],
    ['npm run typecheck --if-present && echo done', 'done'],
    ['npm run todo', 'no linter yet'],
    ['pnpm --filter "[main]" check', 'No projects matched the filters in "/repo"'],
    ['turbo run check --affected', ' WARNING  No tasks were executed as part of this run.'],
    ['nx run-many -t lint', ' NX   No tasks were run'],
    ['make lint', "make: Nothing to be done for 'lint'."],
  ])('is no zero: %s', async (line, stdout) => {
    expect(await passing(line, stdout, { files })).toMatch(/checked nothing, so its zero is false/);
  });

  test('is not a silent tool beside one that had nothing to do', async () => {
    expect(await passing('npm run check --workspaces --if-present', '', { files })).toBe(0);
    expect(await passing('make build lint', "make: Nothing to be done for 'build'.")).toBe(0);
  });

  test('is also a linter that may match no file, and does', async () => {
    const cwd = temporaryFolder({ 'eslint.config.js': 'module.exports = [{}];', 'src/a.js': '' });
    expect(outcome(await measure(cwd, 'eslint "lib/*.js" --no-error-on-unmatched-pattern'))).toMatch(/checked no file/);
    expect(outcome(await measure(cwd, 'eslint src --no-error-on-unmatched-pattern'))).toBe(0);
  });
});

test('the tasks that nx skips are named, and its exit code is no crash', async () => {
  const stdout =
    'a.ts(1,1): error TS7006: No.\n\nTasks not run because their dependencies failed or --nx-bail=true:\n\n- app:check\n\nFailed tasks:\n\n- lib:check\n';
  expect(outcome(await replay({ command: 'nx run-many -t check', stdout, exitCode: 130 }))).toMatch(
    /skipped app:check because/,
  );
});

test('Gradle may fail by its tests, and by nothing else', async () => {
  const report = '<testsuite><testcase name="adds"><failure/></testcase></testsuite>';
  const failing = (task, cause) =>
    replay({
      command: './gradlew test',
      stdout: report,
      stderr: `Execution failed for task '${task}'.\n> ${cause}\n`,
    }).then(outcome);
  expect(await failing(':a:test', 'There were failing tests. See the report at: x')).toBe(1);
  expect(await failing(':b:compileJava', 'Compilation failed; see the compiler output below.')).toMatch(
    /failed in :b:compileJava/,
  );
});

test('a file that a SARIF report warns of may be in the baseline, and no other may join it', async () => {
  const files = { 'a.py': '', 'b.py': '' };
  const warning = (file) => ({
    level: 'warning',
    message: { text: `Syntax error at line ${file}:1:\n \`(\` was unexpected` },
  });
  const read = (names, baseline) => {
    const stdout = json({ runs: [{ results: [], invocations: [{ toolExecutionNotifications: names.map(warning) }] }] });
    return replay({ stdout, exitCode: 0 }, { files, baseline });
  };
  const baseline = await read(['a.py']);
  expect(baseline.notices).toEqual([expect.stringMatching(/only a part of 1 file \(a\.py\)/)]);
  expect(outcome(await read(['a.py'], baseline))).toBe(0);
  expect(outcome(await read(['a.py', 'b.py'], baseline))).toMatch(/Mend this first: b\.py/);
});

test('oxlint: neither the warnings under --quiet nor its remarks on suppressions are findings', async () => {
  const cwd = temporaryFolder({
    '.oxlintrc.json': json({ rules: { 'no-debugger': 'error', 'no-console': 'warn' } }),
    'oxlint-suppressions.json': json({ 'gone.js': { 'no-debugger': { count: 1 } } }),
    'gone.js': 'export {};\n',
    'a.js': 'debugger;\nconsole.log(1);\n',
  });
  for (const look of ['default', 'json', 'github', 'stylish', 'agent']) {
    const reading = await measure(cwd, `oxlint --quiet -f ${look}`);
    expect([look, outcome(reading), places(reading)]).toEqual([look, 1, ['a.js:1 eslint(no-debugger)']]);
  }
  expect((await measure(cwd, 'oxlint --silent -f default')).findings).toHaveLength(2);
  writeFiles(cwd, { 'a.js': 'console.log(1);\n' });
  expect(outcome(await measure(cwd, 'oxlint --quiet -f default'))).toMatch(/--prune-suppressions/);
  writeFiles(cwd, { 'oxlint-suppressions.json': null });
  expect(outcome(await measure(cwd, 'oxlint --quiet -f default'))).toBe(0);
});

test.each(['tsc | grep -c TS7006', 'tsc | grep TS7006 || true'])('a filter hides no syntax error: %s', async (line) => {
  const cwd = temporaryFolder({
    'tsconfig.json': json({ compilerOptions: { strict: true, noEmit: true, types: [] } }),
    'a.ts': 'export const f = (x) => x;\n',
  });
  const baseline = await measure(cwd, line);
  expect([baseline.value, baseline.notices]).toEqual([1, undefined]);
  writeFiles(cwd, { 'b.ts': '}\n' });
  expect(outcome(await measure(cwd, line, { baseline }))).toMatch(/A syntax error/);
});
