import { chmodSync, existsSync, mkdirSync, readFileSync, rmSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { Clone } from '../../packages/core/src/workspace/clone.ts';
import { readTemplate } from '../../packages/core/src/workspace/git-folder.ts';
import { lacksHistory } from '../../packages/core/src/workspace/partial.ts';
import { openRepository } from '../../packages/core/src/workspace/repository.ts';
import { temporaryFolder, writeFiles } from '../support/folder.js';
import { Repo } from '../support/repo.js';

async function cloneOf(repo) {
  const repository = await openRepository(repo.root);
  const clone = new Clone(repository, await readTemplate(repository), join(repo.dir, 'clone'));
  const head = { commit: repo.git('rev-parse', 'HEAD'), tree: repo.git('rev-parse', 'HEAD^{tree}') };
  await clone.restore(head);
  return { clone, head, at: (path) => join(clone.root, path) };
}

const isWritable = (path) => (statSync(path).mode & 0o200) !== 0;

test.skipIf(process.platform === 'win32')(
  'what an agent made read-only is writable again, but not through a link',
  async () => {
    const { clone, head, at } = await cloneOf(new Repo({ 'src/a': 'a', 'lib/b': 'b' }));
    for (const path of ['src/a', 'src']) chmodSync(at(path), statSync(at(path)).mode & ~0o222);
    await clone.snapshot();
    const outside = temporaryFolder({ b: 'b' });
    chmodSync(join(outside, 'b'), 0o444);
    rmSync(at('lib'), { recursive: true });
    symlinkSync(outside, at('lib'));
    await clone.restore(head);
    expect([at('src'), at('src/a'), join(outside, 'b')].map(isWritable)).toEqual([true, true, false]);
  },
);

test('a clone that cannot be restored is made anew, and forgets its install', async () => {
  const { clone, head, at } = await cloneOf(new Repo({ a: 'a' }));
  clone.supplies = { ...clone.supplies, fingerprint: 'x', installed: ['node_modules'] };
  writeFiles(clone.root, { a: 'edited', 'node_modules/x': '' });
  // Git can write no index while this is there.
  mkdirSync(`${clone.files.index}.lock`);
  await clone.restore(head);
  expect([readFileSync(at('a'), 'utf8'), existsSync(at('node_modules'))]).toEqual(['a', false]);
  expect(clone.supplies).toMatchObject({ fingerprint: '', installed: [] });
});

test.each([
  ['eol=lf', 'a\r\nb\r\n'],
  ['eol=crlf', 'a\r\nb\n'],
])('a file that was committed before the rule %s is no edit, and no obstacle to a merge', async (rule, text) => {
  const repo = new Repo({ 'run.bat': text, a: 'a' });
  repo.write({ '.gitattributes': `* text ${rule}\n` });
  repo.git('add', '.gitattributes');
  repo.git('commit', '-qm', 'rule');
  const { clone, head } = await cloneOf(repo);
  expect(await clone.files.edits()).toEqual([]);
  writeFiles(clone.root, { a: null, 'a/b': 'b' });
  expect(repo.git('diff', '--name-only', 'HEAD', (await clone.snapshot()).tree)).toBe('a\na/b');
  const theirs = repo.commit({ 'run.bat': 'new\n' });
  expect(await clone.merge(head.commit, head, theirs)).toBe(repo.git('rev-parse', 'HEAD^{tree}'));
});

test('a partial clone is known by the old files that it lacks', async () => {
  const repo = new Repo({ a: 'old' });
  repo.commit({ a: 'new' });
  repo.git('config', 'uploadpack.allowFilter', 'true');
  repo.git('clone', '-q', '--filter=blob:none', pathToFileURL(repo.root).href, '../partial');
  const lacks = async (name) => lacksHistory(await openRepository(join(repo.dir, name)));
  expect([await lacks('repo'), await lacks('partial')]).toEqual([false, true]);
  repo.git('-C', '../partial', 'show', 'HEAD~:a');
  expect(await lacks('partial')).toBe(false);
});
