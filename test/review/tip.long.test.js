import { execSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { converge } from '../../packages/core/src/index.ts';
import { TOOLS_PATH } from '../support/readings.js';
import { BRANCH, CLI, Repo } from '../support/repo.js';

const json = async (repo, ...args) => JSON.parse((await repo.ralph([...args, '--output', 'json'])).exits(0).stdout);
const reviewOf = async (repo) => (await json(repo, 'status', '--all')).review;
/** Runs the command as a person who pastes it would. */
const paste = (repo, command) =>
  execSync(`${command.replace('ralph', `node "${CLI}"`)} --reason no`, {
    cwd: repo.root,
    env: repo.env,
    stdio: 'pipe',
  });

const SOURCE = `export function count(boxes: Map<string, string[]>, key: string) {
  if (!boxes.has(key)) return 0; // TODO check

  return boxes.get(key).length; // TODO assert
}

export function fee(total: number, rate: number) {
  return total * rate; // TODO fee
}

export function name(id: number): string { // TODO widen TODO narrow
  return String(id);
}
`;
/** Each lowers the number of TODO lines. Some undo what another proved, or edit its line again. */
const EDITS = [
  ['.length; // TODO assert', '!.length;'],
  ['!boxes.has(key)) return 0; // TODO check', "key === '') return 0;"],
  ['  return total * rate; // TODO fee', '  // BUG: a rate of 0 is lost\n  return total * (rate || 1);'],
  [': string { // TODO widen TODO narrow', ': string | null {'],
];

test('after any run, drop and revert, the list is that of an audit of the same two commits', async () => {
  const property = fc.asyncProperty(
    fc.shuffledSubarray(EDITS, { minLength: 4 }),
    fc.nat(),
    fc.nat(),
    async (edits, dropped, reverted) => {
      const compilerOptions = { strict: true, noEmit: true, types: [], lib: ['es2020'] };
      const repo = new Repo({
        'package.json': '{ "name": "shop", "exports": "./src/a.ts" }',
        'tsconfig.json': JSON.stringify({ compilerOptions, include: ['src'] }),
        'src/a.ts': SOURCE,
      });
      repo.env.PATH = TOOLS_PATH;
      const metric = ['--metric', 'git grep -n TODO'];
      const steps = edits.map((edit) => `write('src/a.ts', read('src/a.ts').replace(...${JSON.stringify(edit)}))`);
      const compare = async () => {
        const kept = await reviewOf(repo);
        repo.git('switch', '-q', '--detach', BRANCH);
        const audit = JSON.parse((await repo.ralph(['audit', 'main', ...metric, '--output', 'json'])).stdout);
        repo.git('switch', '-q', 'main');
        const listOf = ({ evidence, counts, groups }) => ({
          evidence: evidence.map(({ commit: _commit, ...rest }) => rest),
          groups: groups.map(({ drop: _drop, ...rest }) => rest),
          counts,
        });
        expect(listOf(kept)).toEqual(listOf(audit));
        return kept;
      };

      (await repo.converge(repo.agent(...steps), ...metric)).exits(0);
      const { groups, counts, evidence } = await compare();
      expect(counts).toMatchObject({ proven: 0, unproven: 1, bug: 1, api: 1 });
      expect(evidence.find(({ kind }) => kind === 'bug').commit).toBe(repo.commits()[edits.indexOf(EDITS[2])]);

      const droppable = groups.filter(({ kind }) => kind === 'bug' || kind === 'api');
      const { drop, title } = droppable[dropped % droppable.length];
      paste(repo, drop);
      expect((await compare()).groups.map((group) => group.title)).not.toContain(title);

      repo.git('switch', '-q', BRANCH);
      repo.git('revert', '--no-edit', reverted % 2 ? 'HEAD' : repo.commits()[edits.indexOf(EDITS[1])]);
      repo.git('switch', '-q', 'main');
      await compare();
    },
  );
  await fc.assert(property, { seed: 22, numRuns: 2, endOnFailure: true });
}, 600_000);

test('where one commit is the whole difference, nothing is judged again, and no place is lost to a cap', async () => {
  const repo = new Repo({ 'src/a.py': 'TODO\n'.repeat(1100), 'lib.d.ts': 'export {};\n' });
  const agent = repo.agent(
    `write('src/a.py', read('src/a.py').replaceAll('TODO', 'x  # BUG: wrong')); fs.rmSync('lib.d.ts')`,
  );
  const text = ['--metric', 'git grep -n TODO', '--allow-edit', 'lib.d.ts', '--output', 'text'];
  expect((await repo.converge(agent, ...text)).exits(0).stderr).not.toContain('Reviewing');
  const { counts, groups } = await reviewOf(repo);
  expect(counts.bug).toBe(1100);
  expect(groups.find(({ kind }) => kind === 'suspicious').places).toEqual([{ file: 'lib.d.ts', line: 0 }]);
});

test('the printed drops work one after another, across a rename, odd names and UTF-16', async () => {
  const wide = (text) => Buffer.from(`\ufeff${text}`, 'utf16le');
  const repo = new Repo({ '-a.txt': 'TODO\n', 'src/two  spaces.txt': 'TODO\n', 'old.txt': 'a\nb\nTODO\nc\nd\n' });
  writeFileSync(join(repo.root, 'wide.txt'), wide('one\n'));
  repo.commit();
  const agent =
    repo.agent(`for (const file of ['-a.txt', 'src/two  spaces.txt', 'old.txt']) write(file, read(file).replace('TODO', '# BUG: in ' + file + '\\ndone'));
    fs.writeFileSync('wide.txt', Buffer.from('\\ufefftwo\\n', 'utf16le'))`);
  const run = async () => (await repo.converge(agent, '--metric', 'git grep -n TODO')).exits(0);
  await run();
  repo.git('mv', 'old.txt', 'new.txt');
  repo.commit();
  await run();
  expect((await repo.ralph(['drop', 'new.txt:3', '--reason', '…'])).exits(1).stderr).toContain('your own words');

  const { groups } = await reviewOf(repo);
  for (const { drop } of groups.filter(({ kind, title }) => kind === 'bug' || title.includes('wide')))
    paste(repo, drop);
  expect(repo.git('diff', '--stat', 'main', BRANCH)).toBe('');
  expect(await json(repo, 'status')).toMatchObject({ status: 'stalled', value: 3, review: { groups: [] } });
}, 300_000);

test('a group is dropped without its neighbours, through every commit that made it, and a note takes its code', async () => {
  const lines = (...all) => `${all.join('\n')}\n`;
  const start = lines('a(x) TODO', 'b(x)', 'c(x)', '', 'f({', '  k: 1,', '  v: y,', '})', 'g(z) TODO');
  const first = lines('a(x!) TODO', 'b(x!)', 'c(x!)', '', '// BUG: no y', 'f({', '  k: 1,', '  v: y!,', '})', 'g(z!)');
  const second = first.replace('a(x!) TODO', 'a(x!)');
  const repo = new Repo({ 'a.txt': start });
  const agent = repo.agent(...[first, second].map((text) => `write('a.txt', ${JSON.stringify(text)})`));
  (await repo.converge(agent, '--metric', 'git grep -n TODO')).exits(0);
  const tip = repo.git('rev-parse', BRANCH);
  (await repo.ralph(['drop', 'a.txt:1,3,5', '--reason', 'no'])).exits(0);
  expect(`${repo.git('show', `${BRANCH}:a.txt`)}\n`).toBe(start.replace('b(x)', 'b(x!)').replace('g(z) TODO', 'g(z!)'));
  // The note is gone, so the last line has moved up.
  (await repo.ralph(['drop', 'a.txt:10', '--at', tip, '--reason', 'no'])).exits(0);
  expect(`${repo.git('show', `${BRANCH}:a.txt`)}\n`).toBe(start.replace('b(x)', 'b(x!)'));
});

test('a refused push is made up for by the same command, a shallow clone is named, and split checks a tree once', async () => {
  const repo = new Repo({
    'src/a.txt': 'BUG\n',
    'src/b.txt': 'BUG\n',
    CODEOWNERS: 'a.txt @a\nb.txt @b\n',
  }).withQuickMetric();
  const [bare, shallow, seen] = ['bare', 'shallow', 'seen'].map((name) => join(repo.dir, name));
  repo.git('clone', '-q', '--bare', '.', bare);
  repo.git('remote', 'add', 'origin', bare);
  const check = repo.script('check', `fs.appendFileSync(path.join(DIR, 'seen'), git('write-tree'))`);
  (await repo.converge(repo.agent('fixAll()'), '--push', '--check', check)).exits(0);

  writeFileSync(seen, '');
  (await repo.ralph(['split', '--by', 'owner'])).exits(0);
  expect(readFileSync(seen, 'utf8').trim().split('\n')).toHaveLength(3);

  const drop = ['drop', 'src/a.txt:1', '--branch', BRANCH, '--reason', 'no'];
  repo.git('clone', '-q', '--depth=1', '--no-single-branch', `file://${bare}`, shallow);
  expect((await repo.ralph(drop, { cwd: shallow })).exits(1).stderr).toContain('git fetch --unshallow');

  repo.git('-C', bare, 'config', 'receive.maxInputSize', '1');
  expect((await repo.ralph([...drop, '--push'])).exits(1).stderr).toContain('same command again');
  repo.git('-C', bare, 'config', '--unset', 'receive.maxInputSize');
  (await repo.ralph([...drop, '--push'])).exits(0);
  expect(repo.git('-C', bare, 'show', `${BRANCH}:src/a.txt`)).toBe('BUG');
});

test("a guard of the user's sees each attempt, and never the whole branch", async () => {
  const repo = new Repo({ n: '2' });
  vi.stubEnv('RALPH_HOME', repo.env.RALPH_HOME);
  const valueIn = (cwd) => Number(readFileSync(join(cwd, 'n'), 'utf8'));
  const inspect = vi.fn(async () => ({}));
  await converge({
    cwd: repo.root,
    metric: { name: 'n', measure: async ({ cwd }) => ({ kind: 'valid', value: valueIn(cwd) }) },
    agents: [{ name: 'less', run: async ({ cwd }) => writeFileSync(join(cwd, 'n'), `${valueIn(cwd) - 1}`) ?? {} }],
    guards: [{ name: 'mine', inspect }],
  });
  expect(inspect.mock.calls.map(([{ changes }]) => changes[0].before + changes[0].after)).toEqual(['21', '10']);
});
