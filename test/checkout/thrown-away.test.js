import { join } from 'node:path';
import { expect, test } from 'vitest';
import { chooseStart, readBase } from '../../packages/core/src/history/start.ts';
import { Clone } from '../../packages/core/src/workspace/clone.ts';
import { Committer } from '../../packages/core/src/workspace/commits.ts';
import { readTemplate } from '../../packages/core/src/workspace/git-folder.ts';
import { openRepository } from '../../packages/core/src/workspace/repository.ts';
import { writeFiles } from '../support/folder.js';
import { Repo } from '../support/repo.js';

/** `run` starts as a run does, lands one commit with `files`, and tells its branch and what that holds. */
async function project() {
  const repo = new Repo({ a: 'a\n' });
  const repository = await openRepository(repo.root);
  const committer = await Committer.open(repository.git, () => {});
  const clone = new Clone(repository, await readTemplate(repository), join(repo.dir, 'clone'));
  const tools = { repository, committer, clone, inputs: [], inform: () => {} };
  const bases = [];
  const run = async (dirty, files = {}) => {
    const base = await readBase(tools, { dirty, unmeasured: () => false });
    const { branch, revision } = await chooseStart(tools, base, 'result', { fresh: false, basesOf: () => bases });
    bases.push(base.head);
    await clone.restore(revision);
    writeFiles(clone.root, files);
    const { commit } = await committer.commit((await clone.snapshot()).tree, [revision.commit], 'fix\n');
    repo.git('branch', '-f', branch, commit);
    return `${branch}: ${repo.git('grep', '-h', '', commit).replaceAll('\n', ' ')}`;
  };
  return { repo, run };
}

test.each(['include', 'ignore', 'refuse'])('discarded work leaves the result under --dirty %s', async (dirty) => {
  const { repo, run } = await project();
  repo.write({ a: 'edited\n', kept: 'kept\n', scratch: 'scratch\n' });
  await run('include', { fix: 'fix\n' });
  repo.write({ a: 'a\n', scratch: null });
  expect(await run(dirty)).toBe('result: a fix kept');
  repo.write({ other: 'other\n' });
  repo.git('add', 'other');
  repo.git('commit', '-qm', 'other');
  expect(await run(dirty)).toBe('result: a fix kept other');
  repo.write({ kept: null });
  expect(await run(dirty)).toBe('result: a fix other');
  repo.write({ scratch: 'scratch\n' });
  expect(await run('include')).toBe('result: a fix other scratch');
});

test('nor does it stay because an agent has built on it', async () => {
  const { repo, run } = await project();
  repo.write({ scratch: 'scratch\n', kept: 'kept\n' });
  await run('include', { scratch: 'mended\n' });
  repo.write({ scratch: null });
  expect(await run('include')).toBe('result-take-2: a kept');
});

test('work that was taken in and then committed is no conflict with its fix', async () => {
  const { repo, run } = await project();
  repo.write({ b: 'b\n' });
  await run('include', { b: 'mended\n' });
  repo.commit();
  expect(await run('refuse')).toBe('result: a mended');
});

test.each([
  ['reset away', (repo) => repo.git('reset', '--hard', 'HEAD~'), 'result-take-2: a'],
  ['amended away', (repo) => repo.git('rm', 'b') && repo.git('commit', '--amend', '-m', 'c'), 'result-take-2: a c'],
  ['only reworded', (repo) => repo.git('commit', '--amend', '-m', 'better'), 'result: a b c fix'],
  ['left on another branch', (repo) => repo.git('switch', '-c', 'other', 'HEAD~'), 'result-take-2: a'],
  ['also on the new branch', (repo) => repo.git('switch', '-c', 'other'), 'result: a b c fix'],
  [
    'lost with a branch that is made anew',
    (repo) => {
      repo.git('switch', '--detach', 'HEAD~');
      repo.git('branch', '-D', 'main');
      repo.git('switch', '-c', 'main');
    },
    'result-take-2: a',
  ],
  [
    'applied with the result, and reset',
    (repo) => repo.git('merge', 'result') && repo.git('reset', '--hard', 'ORIG_HEAD'),
    'result-take-2: a b c',
  ],
])('a commit that is %s', async (_, change, expected) => {
  const { repo, run } = await project();
  repo.commit({ b: 'b\n', c: 'c\n' });
  await run('refuse', { fix: 'fix\n' });
  change(repo);
  expect([await run('refuse'), await run('refuse')]).toEqual([expected, expected]);
});

test.each([
  ['a key that was added and removed', { b: 'b\nkey\n' }, 'result-take-2: a b c'],
  ['a binary file that was added and removed', { key: '\0' }, 'result-take-2: a b c'],
  ['nothing that is gone', { b: 'b\n' }, 'result: a b c fix'],
])('squashed commits that held %s', async (_, first, expected) => {
  const { repo, run } = await project();
  repo.commit(first);
  repo.commit({ b: 'b\n', c: 'c\n', key: null });
  await run('refuse', { fix: 'fix\n' });
  repo.git('reset', '--soft', repo.base);
  repo.commit();
  expect(await run('refuse')).toBe(expected);
});

test('commits that the checkout never had stay in the result', async () => {
  const { repo, run } = await project();
  repo.git('switch', '-c', 'result');
  repo.commit({ b: 'b\n' });
  repo.git('switch', 'main');
  expect(await run('refuse', { fix: 'fix\n' })).toBe('result: a b fix');
  expect(await run('refuse')).toBe('result: a b fix');
});
