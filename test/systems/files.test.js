import * as fs from 'node:fs';
import { join } from 'node:path';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { readText, remove, writeWhole } from '../../packages/core/src/base/files.ts';
import { protection } from '../../packages/core/src/judge/protection.ts';
import { inputsOf } from '../../packages/core/src/loop/open.ts';
import { Clone } from '../../packages/core/src/workspace/clone.ts';
import { readTemplate } from '../../packages/core/src/workspace/git-folder.ts';
import { checkPathLengths } from '../../packages/core/src/workspace/long-paths.ts';
import { openRepository } from '../../packages/core/src/workspace/repository.ts';
import { tasks } from '../../packages/metrics/src/metrics/tasks/tasks.ts';
import { contextFor, temporaryFolder } from '../support/folder.js';
import { Repo } from '../support/repo.js';
import { pretendSystem } from '../support/system.js';

vi.mock('node:fs', { spy: true });
afterEach(() => vi.resetAllMocks());

const refusal = (code) => () => {
  throw Object.assign(new Error(code), { code });
};

describe('on Windows', () => {
  test('a file that a scanner has open for a moment is still written, read and removed', () => {
    const path = join(temporaryFolder({ state: 'old' }), 'state');
    pretendSystem('win32');
    fs.renameSync.mockImplementationOnce(refusal('EPERM')).mockImplementationOnce(refusal('EBUSY'));
    writeWhole(path, 'new');
    fs.readFileSync.mockImplementationOnce(refusal('EBUSY'));
    expect(readText(path)).toBe('new');
    fs.unlinkSync.mockImplementationOnce(refusal('EBUSY'));
    remove(path);
    expect(fs.existsSync(path)).toBe(false);
  });

  test('other errors are not waited out', () => {
    const path = join(temporaryFolder(), 'state');
    pretendSystem('win32');
    fs.renameSync.mockImplementationOnce(refusal('ENOSPC'));
    expect(() => writeWhole(path, '')).toThrow('ENOSPC');
  });

  test('a folder is removed whole where rmSync does nothing, and no junction is followed', () => {
    const folder = temporaryFolder({ 'Jürgen 工作/a/速.txt': '', 'store/b.js': '' });
    fs.symlinkSync(join(folder, 'store'), join(folder, 'Jürgen 工作/link'), 'junction');
    pretendSystem('win32');
    fs.rmSync.mockImplementationOnce(() => {});
    for (const name of ['Jürgen 工作', 'absent']) remove(Buffer.from(join(folder, name)));
    expect(fs.readdirSync(folder, { recursive: true })).toEqual(['store', join('store', 'b.js')]);
  });

  test('a folder that a process works in stays, empty, and all else goes', () => {
    const folder = temporaryFolder({ 'out/build/a.js': '', 'out/z/b.js': '' });
    pretendSystem('win32');
    fs.rmdirSync.mockImplementationOnce(refusal('EBUSY'));
    remove(join(folder, 'out'));
    expect(fs.readdirSync(folder, { recursive: true })).toEqual(['out', join('out', 'build')]);
  });

  test('a clone in which a process keeps a file open goes on in another folder, also in the next run', async () => {
    const repo = new Repo({ a: 'a' });
    const repository = await openRepository(repo.root);
    const [template, home] = [await readTemplate(repository), join(repo.dir, 'clone')];
    const head = { commit: repo.base, tree: repo.git('rev-parse', 'HEAD^{tree}') };
    const clone = new Clone(repository, template, home);
    await clone.restore(head);
    const log = join(clone.root, 'dev.log');
    fs.writeFileSync(log, '');
    const { renameSync, rmSync, unlinkSync } = await vi.importActual('node:fs');
    for (const [spy, real] of [
      [fs.rmSync, rmSync],
      [fs.unlinkSync, unlinkSync],
    ])
      spy.mockImplementation((path, ...rest) => (String(path) === log ? refusal('EBUSY')() : real(path, ...rest)));
    fs.renameSync.mockImplementation((from, to) => (log.startsWith(from) ? refusal('EPERM')() : renameSync(from, to)));
    await clone.restore(head);
    expect([fs.existsSync(log), fs.readdirSync(clone.root).sort()]).toEqual([true, ['.git', 'a']]);
    expect(new Clone(repository, template, home).root).toBe(clone.root);
  });

  test('a clone that is too deep is refused, and files that only it makes too long are named', async () => {
    pretendSystem('win32');
    const [root, long, longAlready] = [`C:\\${'x'.repeat(97)}`, 'a'.repeat(170), 'b'.repeat(260)];
    const repository = { root: 'C:\\shop', git: { list: async () => ['a.js', long, longAlready] } };
    const warn = vi.fn();
    await checkPathLengths(repository, { root: 'C:\\r', cwd: 'C:\\r' }, warn);
    await checkPathLengths(repository, { root, cwd: root }, warn);
    expect(warn.mock.calls).toEqual([[expect.stringMatching(`1 path .* ${long}. Save 12 characters.*RALPH_HOME`)]]);
    await expect(checkPathLengths(repository, { root, cwd: `${root}\\${long}` }, warn)).rejects.toThrow('RALPH_HOME');
  });
});

test('a task file is known as git spells it, however it was named', async () => {
  const cwd = temporaryFolder({ 'docs/plan.md': '- [ ] Write\n' });
  // Where the file system tells case apart, a link stands in for one that does not.
  if (!fs.existsSync(join(cwd, 'DOCS'))) fs.symlinkSync(join(cwd, 'docs'), join(cwd, 'DOCS'));
  const metric = tasks('DOCS/plan.md');
  expect(inputsOf({ root: cwd, cwd }, { metric: [metric] }).map(({ path }) => path)).toEqual(['docs/plan.md']);
  expect((await metric.measure(contextFor(cwd))).findings.map(({ file }) => file)).toEqual(['docs/plan.md']);
});

describe('a protected path', () => {
  const FILES = { 'src/a.txt': '', 'src/[id]/b.txt': '', 'docs/plan.md': '', 'café.txt': '' };
  const protectedIn = (cwd, settings) =>
    Object.keys(FILES).filter(protection({ root: cwd, cwd }, { protect: [], allowEdit: [], metric: [], ...settings }));

  test('may be in another case where the file system ignores case', () => {
    const cwd = temporaryFolder({ ...FILES, '.git/HEAD': '' });
    const protect = ['SRC\\A.txt', '*.MD'];
    if (!fs.existsSync(join(cwd, '.GIT'))) expect(protectedIn(cwd, { protect })).toEqual([]);
    fs.mkdirSync(join(cwd, '.GIT'), { recursive: true });
    expect(protectedIn(cwd, { protect })).toEqual(['src/a.txt', 'docs/plan.md']);
    expect(protectedIn(cwd, { protect, allowEdit: ['Docs'] })).toEqual(['src/a.txt']);
  });

  test('may lead through a link, be absolute, or spell an accent as macOS does', () => {
    const cwd = temporaryFolder(FILES);
    fs.symlinkSync(join(cwd, 'src/[id]'), join(cwd, 'page'), 'junction');
    fs.symlinkSync(join(cwd, 'docs'), join(cwd, 'notes'), 'junction');
    for (const glob of ['page', 'page/', 'page/*.txt', './page/b.txt'])
      expect(protectedIn(cwd, { protect: [glob] }), glob).toEqual(['src/[id]/b.txt']);
    expect(protectedIn(cwd, { protect: [join(cwd, 'src/*.txt')] })).toEqual(['src/a.txt']);
    expect(protectedIn(cwd, { protect: ['café.txt'.normalize('NFD')] })).toEqual(['café.txt']);
    for (const option of ['plan', 'prompt'])
      expect(protectedIn(cwd, { [option]: 'notes/plan.md' })).toEqual(['docs/plan.md']);
  });
});
