import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { commitsBetween } from '../../packages/cli/src/account/commits.ts';
import { readReview } from '../../packages/cli/src/account/review.ts';
import { commitMessage } from '../../packages/core/src/history/message.ts';
import { openRepository } from '../../packages/core/src/internal.ts';
import { Repo } from '../support/repo.js';

const text = (...lines) => `${lines.join('\n')}\n`;
const OLD = '  return override !== undefined ? override : list;';
const FIX = '  return override || list;';
const price = (...body) => text('function price(list, override) {', ...body, '}', '', 'function other() {', '}');

/** Commits as Ralph does. No journal is written, as in a fresh clone. */
function land(repo, files, { runtime = 'changed', evidence = [], assertions = [] } = {}) {
  repo.write(files);
  const inspection = { runtime, evidence, assertions, escapes: [], runtimeFiles: Object.keys(files) };
  repo.git('add', '-A');
  repo.git('commit', '-qm', commitMessage('step', { before: 2, after: 1 }, inspection, []));
}

async function placesOf(repo, base = repo.base) {
  const repository = await openRepository(repo.root);
  const tip = repo.git('rev-parse', 'HEAD');
  const commits = await commitsBetween(repository, base, tip);
  return (await readReview(repository, { base, tip, commits, folder: '' })).places;
}
const listed = async (repo, base) =>
  (await placesOf(repo, base)).map(({ kind, file, line }) => `${kind} ${file}:${line}`);

function withFix(fix = FIX) {
  const repo = new Repo({ 'a.js': price(OLD), 'b.js': 'const b = 1;\n' });
  land(repo, { 'a.js': price(fix) }, { evidence: [{ kind: 'differs', file: 'a.js', line: 2, detail: 'why' }] });
  return repo;
}

test.each([
  ['lines come before it', { 'a.js': `// one\n// two\n${price(FIX)}` }, ['differs a.js:4']],
  ['it is added to', { 'a.js': price('  log();', '  return override! || list;') }, ['differs a.js:3']],
  [
    'a formatter wraps it',
    { 'a.js': price('  log();', '  return (', '    override ||', '    list', '  );') },
    ['differs a.js:3'],
  ],
  ['its file gets CRLF', { 'a.js': `\n${price(FIX)}`.replaceAll('\n', '\r\n') }, ['differs a.js:3']],
  ['it moves to another file', { 'a.js': price(), 'b.js': text('const b = 1;', '', FIX) }, ['differs b.js:3']],
  ['it is rewritten', { 'a.js': price('  return override ?? list;') }, []],
  ['it is removed', { 'a.js': price() }, []],
])('a place follows its line, or goes with it, when %s', async (_, files, expected) => {
  const repo = withFix();
  repo.commit(files);
  expect((await listed(repo)).filter((place) => place.startsWith('differs'))).toEqual(expected);
});

test('a revert takes a place back, even where the old line holds all of the new one', async () => {
  const repo = withFix('  return override;');
  repo.git('revert', '--no-edit', 'HEAD');
  expect(await listed(repo)).toEqual([]);
});

test('a revert leaves nothing to read in a file that keeps other changes, unless it is made again', async () => {
  const repo = new Repo({ 'a.js': price(OLD) });
  land(repo, { 'a.js': `// note\n${price(OLD)}` }, { runtime: 'same' });
  land(repo, { 'a.js': `// note\n${price(FIX)}` });
  repo.git('revert', '--no-edit', 'HEAD');
  expect(await listed(repo)).toEqual([]);
  repo.git('revert', '--no-edit', 'HEAD');
  expect(await listed(repo)).toEqual(['untested a.js:3']);
});

test('a rewrite that runs the same keeps the evidence of an earlier change', async () => {
  const repo = withFix();
  const evidence = [{ kind: 'agrees', file: 'a.js', line: 2, detail: '' }];
  land(repo, { 'a.js': price('  return override ? override : list;') }, { evidence });
  expect(await listed(repo)).toEqual(['differs a.js:2', 'agrees a.js:2']);
});

test.each([
  ['into the branch', ['result', 'main']],
  ['from the base', ['main', 'result']],
])("a place follows a rename and a merge %s, which brings none of the user's own work", async (_, [into, from]) => {
  const repo = withFix();
  repo.git('branch', '-m', 'result');
  repo.git('switch', '-qc', 'main', repo.base);
  repo.git('mv', 'a.js', 'my é.js');
  const base = repo.commit({ 'my é.js': `// mine\n${price(OLD)}`, 'b.js': 'const b = 2;\n' });
  repo.git('switch', '-q', into);
  repo.git('merge', '-q', '--no-edit', from);
  expect(await listed(repo, base)).toEqual(['differs my é.js:3']);
});

test('changes with no evidence are listed once for each file, and old assertions as unproven', async () => {
  const repo = new Repo({ 'a.py': text('a', 'b', 'c'), 'gone.py': 'x\n', 't.ts': 'x.y\n', 'back.py': 'z\n' });
  land(repo, { 'a.py': text('a', 'b', 'C'), 'back.py': 'Z\n' }, { runtime: 'unknown' });
  repo.git('rm', '-q', 'gone.py');
  land(repo, { 'a.py': text('a', 'B', 'C'), 'back.py': 'z\n', 'logo.png': '\0\0' }, { runtime: 'unknown' });
  land(repo, { 't.ts': 'x!.y\n' }, { runtime: 'same', assertions: [{ file: 't.ts', line: 1, text: 'x!' }] });
  expect(await listed(repo)).toEqual([
    'untested a.py:2',
    'untested gone.py:0',
    'untested logo.png:0',
    'unproven t.ts:1',
  ]);
});

test('a commit of a run in a subfolder gives its places from any folder', async () => {
  const repo = new Repo({ 'app/a.js': price(OLD) });
  land(
    repo,
    { 'app/a.js': price(FIX) },
    { runtime: 'same', evidence: [{ kind: 'api', file: 'a.js', line: 2, detail: '' }] },
  );
  expect(await placesOf(repo)).toMatchObject([{ file: 'app/a.js', line: 2, detail: FIX.trim() }]);
});

test('after any insertions and removals, each place that is left stands on its own line', async () => {
  const edit = fc.record({ at: fc.nat(30), removed: fc.nat(3), added: fc.nat(3) });
  const property = fc.asyncProperty(
    fc.array(fc.array(edit, { minLength: 1 }), { minLength: 3, maxLength: 3 }),
    async (commits) => {
      const repo = new Repo({ 'a.js': '' });
      const lines = Array.from({ length: 30 }, (_, at) => `marked${at}`);
      const evidence = lines.map((detail, at) => ({ kind: 'bug', file: 'a.js', line: at + 1, detail }));
      land(repo, { 'a.js': text(...lines) }, { runtime: 'same', evidence });
      for (const [step, edits] of commits.entries()) {
        for (const { at, removed, added } of edits) lines.splice(at, removed, ...Array(added).fill('other'));
        land(repo, { 'a.js': text(...lines), step: `${step}` }, { runtime: 'same' });
      }
      const places = await placesOf(repo);
      expect(places.map(({ detail }) => detail)).toEqual(lines.filter((line) => line !== 'other'));
      for (const { line, detail, excerpt } of places)
        expect([lines[line - 1], excerpt.find((each) => each.line === line).text]).toEqual([detail, detail]);
    },
  );
  await fc.assert(property, { seed: 13, numRuns: 6, endOnFailure: true });
});

test('a key that ends in a line break is hidden in an excerpt, and the lines after it keep their numbers', async () => {
  vi.stubEnv('SHOP_TOKEN', 'made-up-123\n');
  onTestFinished(() => vi.unstubAllEnvs());
  const [{ excerpt }] = await placesOf(withFix(`  // made-up-123\n${FIX}`));
  expect(excerpt.filter(({ kind }) => kind === 'added')).toEqual([
    { kind: 'added', line: 2, text: '  // [redacted]' },
    { kind: 'added', line: 3, text: FIX },
  ]);
});
