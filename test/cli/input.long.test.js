import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readConfigFile } from '../../packages/cli/src/config/file.ts';
import { parseLegacyConfig } from '../../packages/cli/src/config/legacy.ts';
import { configSchema } from '../../packages/cli/src/config/schema.ts';
import { adviseOnMisuse } from '../../packages/cli/src/misuse.ts';
import { temporaryFolder, writeFiles } from '../support/folder.js';
import { BRANCH, bugs, Repo } from '../support/repo.js';

const configOf = (content) => readConfigFile(join(temporaryFolder({ 'config.toml': content }), 'config.toml'));

test.each([
  [['--max-iteration', '3'], /Did you mean --max-iterations/],
  [['--check', 'npm', 'test'], /in quotes: --check .npm test.\n/],
  [['--max-time', '90'], /--max-time must be a duration with a unit/],
  [['--workers', '0'], /--workers.*1 or more/],
  [['--shard', '4/3'], /--shard.*I\/N/],
  [['--format', 'tcs'], /Did you mean tsc/],
  [['--metric', 'no-such-tool'], /no-such-tool/],
  [['--agent', 'cluade'], /Did you mean claude/],
  [['--plan', 'missing.md'], /missing\.md does not exist/],
  [['--branch', 'a..b'], /not a valid branch name/],
  [['--branch', 'main'], /checked out/],
  [['--commit-template', '{what}'], /unknown placeholder/],
  [['--disable-guard', 'rular'], /Did you mean ruler/],
  [['--max-cost', '5'], /does not report its cost/],
  [['--pause'], /needs a terminal/],
])('%j exits 1 before any agent, with the remedy and no stack', async (flags, message) => {
  const repo = new Repo(bugs(1));
  const { stderr } = (await repo.converge(repo.agent('fixAll()'), ...flags)).exits(1);
  expect(stderr).toMatch(message);
  expect(stderr).not.toMatch(/\n +at /);
  expect([repo.calls, repo.git('branch', '--list', BRANCH)]).toEqual([0, '']);
});

test.each([
  ["unknown option '--noEmit'", ['converge', '--metric', 'npx', 'tsc', '--noEmit', '--apply'], /.npx tsc --noEmit.$/],
  ["unknown option '--aply'", ['converge', '--metric', 'npx tsc', '--aply'], /--help/],
  ["unknown option '--metric'", ['--metric', 'tsc'], /follow a command/],
  ['too many arguments', ['converge', 'npx tsc', '--apply'], /ralph converge --metric .npx tsc.$/],
  ['too many arguments', ['converge', 'plan.md'], /--tasks plan.md$/],
  ['too many arguments', ['log', '3'], /ralph log --iteration 3$/],
  ['too many arguments', ['clean', 'all'], /--help/],
])('%s in %j gets its remedy', (complaint, args, advice) => {
  expect(adviseOnMisuse(complaint, args)).toMatch(advice);
});

test('no repository, and no commit', async () => {
  const repo = new Repo();
  const cwd = join(repo.dir, 'empty');
  mkdirSync(cwd);
  expect((await repo.ralph(repo.args('codefix'), { cwd })).exits(1).stderr).toContain('git init');
  repo.git('init', '-q', cwd);
  expect((await repo.ralph(repo.args('codefix'), { cwd })).exits(1).stderr).toContain('no commit');
});

test('flags beat the config, which holds from a subfolder too', async () => {
  const repo = new Repo(bugs(3));
  repo.commit({
    '.ralph/config.toml': `metric = '${repo.metric}'\nagent = ['${repo.agent('fixOne()')}']\nmax-iterations = 1\noutput = "json"\n`,
  });
  expect((await repo.ralph(['converge'], { cwd: join(repo.root, 'src') })).exits(2).end.value).toBe(2);
  expect((await repo.ralph(['converge', '--max-iterations', '2'])).exits(0).end.start).toBe(2);
});

test('doctor reads the baseline and calls no agent; a problem makes it exit 1', async () => {
  const repo = new Repo();
  const healthy = await repo.ralph(['doctor', '--metric', repo.metric, '--agent', repo.agent('fixAll()')]);
  expect(healthy.exits(0).stdout).toMatch(/ok +baseline +reads 3 \(lines\)/);
  expect([repo.calls, repo.git('branch', '--list', 'ralph/*')]).toEqual([0, '']);
  repo.write({ '.ralph/config.toml': 'metrik = "x"' });
  expect((await repo.ralph(['doctor'])).exits(1).stdout).toMatch(/problem +config .*Did you mean metric/);
});

test('a config reads the same however it was saved', () => {
  const clean = 'max-iterations = 3\ncheck = ["npm test"]\nmax-time = "1h30m"\ndirty = "include"\n';
  const forms = [
    `\ufeff${clean}`,
    clean.replaceAll('\n', '\r\n'),
    Buffer.from(`\ufeff${clean}`, 'utf16le'),
    clean.replaceAll(' = ', '\u00a0=\t').replaceAll('\n', '  \n  '),
    'Max_Iterations = "3"\nchecks = "npm test "\nmaxTime = "90 M"\nDIRTY = "Include"',
  ];
  for (const form of [clean, ...forms])
    expect(configOf(form)).toEqual({ maxIterations: 3, check: ['npm test'], maxTime: 5_400_000, dirty: 'include' });
});

test.each([
  ['max-time = 90', /max-time in .* with a unit/],
  ['metric = “tsc”', /config.toml:1[^]*curly quotes/],
  ['plan = "docs\\plan.md"', /single quotes/],
  ['metric = npx tsc', /Text goes in quotes/],
  ['sandbox = "yes"', /true or false/],
  ['[agent-args]\nclod = ["-x"]', /agent-args in/],
])('the config %j names its cause', (content, message) => {
  expect(() => configOf(content)).toThrow(message);
});

test('any config gives values or a clear error, and any duration reads as its sum', () => {
  const folder = temporaryFolder();
  const piece = fc.oneof(
    fc.constantFrom('metric', 'max-time', '__proto__', '=', '"', '[', ']', '\n', '1', 'true'),
    fc.string({ unit: 'binary', maxLength: 3 }),
  );
  const readsOrExplains = (text) => {
    writeFiles(folder, { 'config.toml': text });
    expect(parseLegacyConfig(text).checks).toEqual([]);
    try {
      readConfigFile(join(folder, 'config.toml'));
    } catch (error) {
      expect(error.code).toBe('invalid-option');
    }
  };
  fc.assert(fc.property(fc.string({ unit: piece }), readsOrExplains), { seed: 3, numRuns: 300 });
  fc.assert(
    fc.property(
      fc.nat(99),
      fc.nat(99),
      (h, s) => configSchema.parse({ maxTime: `${h}h${s}s` }).maxTime === (h * 3600 + s) * 1000,
    ),
    { seed: 3 },
  );
});

test("ralph-loop's config gives its checks in order, and its reminders", () => {
  const text =
    'lint=eslint . --rule a=b\r\nsource_extensions=ts\r\n[Reminders]\r\n# style\r\nUse tabs\r\n Build = make \r\n[other]\r\nno\r\n';
  expect(parseLegacyConfig(text)).toEqual({
    checks: ['make', 'eslint . --rule a=b'],
    reminders: ['# style', 'Use tabs'],
  });
});
