import { chmodSync, existsSync, readdirSync, readlinkSync, renameSync, symlinkSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { fastForward } from '../../packages/core/src/checkout/fast-forward.ts';
import { recoverCheckout } from '../../packages/core/src/checkout/transaction.ts';
import { openRepository } from '../../packages/core/src/workspace/repository.ts';
import { bugs, Repo } from '../support/repo.js';
import { lacks } from '../support/tools.js';

vi.mock('node:fs', async (original) => {
  const fs = await original();
  return { ...fs, renameSync: vi.fn(fs.renameSync) };
});
const { renameSync: rename } = await vi.importActual('node:fs');
afterEach(() => void renameSync.mockImplementation(rename));

const FILES = { '.gitignore': '*.env\n', 'a.txt': 'a\n', 'b.txt': 'b\n', 'conf/c.txt': 'c\n' };
const isWindows = process.platform === 'win32';

/** A repository on main, with a branch `result` on which `change` is committed. */
async function withResult(change, repo = new Repo(FILES)) {
  const head = repo.git('rev-parse', 'HEAD');
  repo.git('switch', '-qc', 'result');
  const commit = repo.commit(typeof change === 'function' ? change(repo) : change);
  repo.git('switch', '-q', 'main');
  const repository = await openRepository(repo.root);
  const origin = { branch: 'main', side: { head, commit: head } };
  const apply = () => fastForward(repository, origin, commit);
  const refusal = async () => {
    const before = repo.state();
    const { kind, why } = await apply();
    expect([kind, repo.state()]).toEqual(['refused', before]);
    return why;
  };
  const leftovers = () => readdirSync(repository.gitDir).filter((name) => /^ralph-edit|\.lock$/.test(name));
  return { repo, repository, origin, commit, apply, refusal, leftovers };
}

function everyKind(repo) {
  repo.write({ conf: null, 'b.txt': null });
  return { 'a.txt': 'new\n', conf: 'a file now\n', 'b.txt/inner.txt': 'x\n', 'new/deep/d.txt': 'd\n' };
}

test('edits, new files and swaps of file and folder arrive, and other work stays as it is', async () => {
  const { repo, commit, apply, leftovers } = await withResult(everyKind);
  repo.write({ 'staged.txt': 's', 'new/mine.env': 'm', '.gitignore': '*.env\n# mine\n' });
  repo.git('add', 'staged.txt');
  expect(await apply()).toEqual({ kind: 'applied' });
  expect(repo.git('diff-files', '--name-only')).toBe('.gitignore');
  expect(repo.git('status', '--porcelain', '--ignored')).toBe('M .gitignore\nA  staged.txt\n!! new/mine.env');
  expect([repo.git('rev-parse', 'HEAD@{0}'), leftovers()]).toEqual([commit, []]);
});

test.each([
  ['an edit', { 'a.txt': 'mine' }, /your changes to a\.txt/],
  ['a deletion', { 'a.txt': null }, /your changes to a\.txt/],
  ['an untracked file', { 'new/deep/d.txt': 'mine' }, /your changes to new\/deep\/d\.txt/],
  ['an ignored file in a folder that becomes a file', { 'conf/sub/local.env': 'mine' }, /conf\/sub\/local\.env/],
  ['a file where a folder is to be', { new: 'mine' }, /remove new, which git does not hold/],
  ['a folder where a file is to be', { 'new/deep/d.txt/x.env': 'mine' }, /d\.txt\/x\.env/],
])('%s is in the way', async (_, files, why) => {
  const { repo, refusal, leftovers } = await withResult(everyKind);
  repo.write(files);
  expect(await refusal()).toMatch(why);
  expect(leftovers()).toEqual([]);
});

test('so is work that git status does not show: ignored, marked as unchanged, or only staged', async () => {
  const { repo, refusal } = await withResult({ 'a.txt': 'new\n', '.gitignore': '', 'local.env': 'theirs' });
  repo.write({ 'local.env': 'mine' });
  expect(await refusal()).toContain('local.env');
  repo.write({ 'local.env': null, 'a.txt': 'staged\n' });
  repo.git('add', 'a.txt');
  repo.write({ 'a.txt': 'a\n' });
  expect(await refusal()).toContain('what you staged of a.txt');
  repo.git('reset', '-q');
  repo.git('update-index', '--assume-unchanged', 'a.txt');
  repo.write({ 'a.txt': 'hidden\n' });
  expect(await refusal()).toContain('your changes to a.txt');
});

test.skipIf(isWindows)('links and modes arrive, and nothing is written through a link', async () => {
  const { repo, apply, refusal } = await withResult(({ root }) => {
    symlinkSync('a.txt', join(root, 'link'));
    chmodSync(join(root, 'b.txt'), 0o755);
    return { 'new/c.txt': 'new\n' };
  });
  symlinkSync('conf', join(repo.root, 'new'));
  expect(await refusal()).toContain('remove new');
  repo.write({ new: null });
  await apply();
  expect([repo.git('status', '--porcelain'), readlinkSync(join(repo.root, 'link'))]).toEqual(['', 'a.txt']);
});

test.each([
  ['merge', ['merge', '--no-commit', '--no-ff', 'other~2'], /a merge is under way/],
  ['squash merge', ['merge', '--squash', 'other~2'], /a squash merge is under way/],
  ['cherry-pick', ['cherry-pick', 'other'], /a cherry-pick is under way/],
  ['revert', ['revert', 'other'], /a revert is under way/],
  ['rebase', ['rebase', '--root', '--exec', 'false'], /a rebase is under way/],
  ['conflict', ['cherry-pick', '--no-commit', 'other'], /unresolved conflicts in b\.txt/],
  ['stay on another branch', ['switch', '-c', 'feature'], /began on main, and you are now on feature/],
  ['stay on no branch', ['switch', '--detach'], /now on a detached HEAD/],
])('nothing is applied during a %s', async (_, command, why) => {
  const { repo, refusal } = await withResult({ 'a.txt': 'new\n' });
  repo.git('switch', '-qc', 'other');
  for (const text of ['1', '2', '3']) repo.commit({ 'b.txt': text });
  repo.git('switch', '-q', 'main');
  try {
    repo.git(...command);
  } catch {
    // Git reports the state that this test is after as a failure.
  }
  expect(await refusal()).toMatch(why);
});

test('a squash that was given up is no obstacle, though git has left its message', async () => {
  const { repo, apply } = await withResult({ 'a.txt': 'new\n' });
  repo.git('switch', '-qc', 'other');
  repo.commit({ 'b.txt': 'other' });
  repo.git('switch', '-q', 'main');
  repo.git('merge', '--squash', 'other');
  repo.git('restore', '--staged', '--worktree', '.');
  repo.write({ mine: 'mine' });
  repo.git('add', 'mine');
  expect(await apply()).toEqual({ kind: 'applied' });
});

test('work that was thrown away during the run does not come back', async () => {
  const repo = new Repo(FILES);
  const taken = repo.commit({ 'scratch.txt': 'x' });
  const { origin, refusal, apply } = await withResult({ 'a.txt': 'new\n' }, repo);
  repo.git('reset', '-q', '--hard', repo.base);
  expect(await refusal()).toContain('commits that you have taken off main');
  origin.side = { head: repo.base, commit: taken };
  expect(await refusal()).toContain('undo your changes to scratch.txt');
  repo.write({ 'scratch.txt': 'x' });
  expect([await apply(), repo.git('status', '--porcelain')]).toEqual([{ kind: 'applied' }, '']);
});

test("git's lock on the index is waited for and never broken; one on the branch takes the files back", async () => {
  const { repo, apply, refusal } = await withResult(everyKind);
  repo.write({ '.git/refs/heads/main.lock': '' });
  expect(await refusal()).toContain('main.lock');
  repo.write({ '.git/refs/heads/main.lock': null, '.git/index.lock': '' });
  expect(await refusal()).toContain('index.lock');
  const applying = apply();
  setTimeout(() => repo.write({ '.git/index.lock': null }), 300);
  expect(await applying).toEqual({ kind: 'applied' });
});

/** Has the renames in and out of the checkout, and that of the index, fail wherever `code` gives one for their number. */
function sabotage(code) {
  let count = 0;
  renameSync.mockImplementation((from, to) => {
    const failure = !from.endsWith('.draft') && code(++count, to);
    if (failure) throw Object.assign(new Error(failure), { code: failure });
    rename(from, to);
  });
}

test('a failure at any step changes nothing, and a death at any step is made good by the next command', async () => {
  const { repo, repository, commit, apply, refusal, leftovers } = await withResult(everyKind);
  const before = repo.state();
  const MOVES = 8;
  for (const step of [1, 4, 5, MOVES]) {
    sabotage((count) => count === step && 'EACCES');
    expect(await refusal()).toContain('EACCES');
    expect(existsSync(join(repo.root, 'new'))).toBe(false);
  }
  const dieAt = async (step) => {
    sabotage((count) => count >= step && 'EIO');
    await expect(apply()).rejects.toThrow('EIO');
    repo.write({ '.git/index.lock': 'ralph\n' });
    sabotage(() => false);
    await recoverCheckout(repository);
    expect(leftovers()).toEqual([]);
  };
  for (const step of [2, 5, MOVES]) {
    await dieAt(step);
    expect(repo.state()).toEqual(before);
  }
  await dieAt(MOVES + 1);
  expect([repo.git('rev-parse', 'HEAD'), repo.git('status', '--porcelain')]).toEqual([commit, '']);
});

test('a file that the user edits after such a death is left to them', async () => {
  const { repo, repository, apply } = await withResult({ 'a.txt': 'new\n', 'b.txt': 'new\n' });
  sabotage((count) => count >= 4 && 'EIO');
  await expect(apply()).rejects.toThrow();
  sabotage(() => false);
  repo.write({ 'a.txt': 'mine\n' });
  await recoverCheckout(repository);
  expect([repo.read('a.txt'), repo.read('b.txt')]).toEqual(['mine\n', 'b\n']);
});

test('a checkout may lie on another disk than its git folder', async () => {
  const { repo, apply } = await withResult(everyKind);
  sabotage((_, to) => !to.endsWith('index') && 'EXDEV');
  expect([await apply(), repo.git('status', '--porcelain')]).toEqual([{ kind: 'applied' }, '']);
});

test('a sparse checkout stays sparse', async () => {
  const { repo, apply } = await withResult({ 'a.txt': 'new\n', 'conf/c.txt': 'new\n' });
  repo.git('sparse-checkout', 'set', '--cone', 'elsewhere');
  await apply();
  expect([repo.read('a.txt'), existsSync(join(repo.root, 'conf'))]).toEqual(['new\n', false]);
  expect(repo.git('status', '--porcelain')).toBe('');
});

test('line endings are converted, and a file that was committed before the rule is no obstacle', async () => {
  const repo = new Repo({ 'old.bat': 'a\r\n', 'a.txt': 'a\n' });
  repo.write({ '.gitattributes': '* text eol=crlf\n' });
  repo.git('add', '.gitattributes');
  repo.git('commit', '-qm', 'rule');
  const { apply } = await withResult({ 'old.bat': 'b\n', 'a.txt': 'b\n' }, repo);
  repo.write({ 'old.bat': 'a\r\n' });
  utimesSync(join(repo.root, 'old.bat'), 0, 0);
  expect([await apply(), repo.read('a.txt')]).toEqual([{ kind: 'applied' }, 'b\r\n']);
});

test.skipIf(lacks('git-lfs'))('an LFS file arrives with its content', async () => {
  const repo = new Repo(FILES);
  repo.git('lfs', 'install', '--local', '--skip-repo');
  repo.commit({ '.gitattributes': '*.bin filter=lfs -text\n', 'old.bin': 'old' });
  const { apply } = await withResult({ 'old.bin': 'changed', 'new/a.bin': 'added' }, repo);
  await apply();
  expect([repo.read('old.bin'), repo.read('new/a.bin')]).toEqual(['changed', 'added']);
});

test('`resume --apply` brings neither a result that began on no branch, nor the commits of another branch', async () => {
  const repo = new Repo(bugs(3)).withQuickMetric();
  const resume = async (...flags) => (await repo.ralph(['resume', '--apply', ...flags])).stderr;
  repo.git('switch', '-q', '--detach');
  await repo.converge(repo.agent('fixOne()'), '--max-iterations', '1');
  repo.git('switch', '-q', 'main');
  expect([await resume(), repo.git('rev-parse', 'main')]).toEqual([
    expect.stringContaining('began on a detached HEAD, and you are now on main'),
    repo.base,
  ]);

  await repo.converge(repo.agent('fixOne()'), '--max-iterations', '0');
  repo.git('switch', '-qc', 'feature');
  repo.commit({ 'feature.txt': 'unfinished' });
  expect(await resume()).toContain('began on main, and you are now on feature');
  repo.git('switch', '-q', 'main');
  await resume('--max-iterations', '3');
  expect([repo.counts('main'), repo.git('ls-files', 'feature.txt')]).toEqual([[2, 1, 0], '']);
});
