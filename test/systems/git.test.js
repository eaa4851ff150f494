import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Git } from '../../packages/core/src/workspace/git.ts';
import { Repo } from '../support/repo.js';

const text = fc.string({ unit: fc.constantFrom(...`'"\\$\`%!#&|;<>*~ \n\r\t-aé`.split(''), '😀') });

test('arguments stay text', async () => {
  const git = new Git({ cwd: new Repo().root });
  const property = fc.asyncProperty(text, async (value) => {
    expect(await git.list(['-c', `a.b=<${value}`, 'config', '-z', 'a.b'])).toEqual([`<${value}`]);
  });
  await fc.assert(property, { seed: 1, numRuns: 20 });
});

test('large binary input and output arrive whole, with their last line break', async () => {
  const git = new Git({ cwd: new Repo().root });
  const bytes = Buffer.alloc(3e6, '\0\xff\n', 'latin1');
  const id = await git.text(['hash-object', '-w', '--stdin'], bytes);
  expect((await git.bytes(['cat-file', 'blob', id])).equals(bytes)).toBe(true);
});

test('a git that fails gives an answer, and one that cannot start an error', async () => {
  const { root } = new Repo();
  const failed = await new Git({ cwd: root }).try(['cat-file', 'blob', 'nothing']);
  expect(failed).toMatchObject({ ok: false, stderr: expect.stringContaining('nothing') });
  await expect(new Git({ cwd: join(root, 'gone') }).try(['status'])).rejects.toMatchObject({ code: 'git-failed' });
});
