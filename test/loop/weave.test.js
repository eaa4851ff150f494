import { expect, test } from 'vitest';
import { weave } from '../../packages/core/src/change/weave.ts';
import { openRepository } from '../../packages/core/src/workspace/repository.ts';
import { Repo } from '../support/repo.js';

/** The files after both sides' edits of `base`, and the names of those that hold edits of both. */
async function woven(base, leading, yielding) {
  const repo = new Repo(base);
  const trees = [leading, yielding].map((edits) => {
    repo.git('checkout', '-q', '--detach', repo.base);
    return `${repo.commit(edits)}^{tree}`;
  });
  const [own, other] = trees.map((name) => repo.git('rev-parse', name));
  const { tree, mixed } = await weave(await openRepository(repo.root), `${repo.base}^{tree}`, own, other);
  const paths = repo.git('ls-tree', '-r', '--name-only', tree).split('\n');
  const texts = paths.filter((path) => path.startsWith('f')).map((path) => [path, repo.git('show', `${tree}:${path}`)]);
  return { files: Object.fromEntries(texts), mixed: [...mixed.keys()] };
}

const lines = (words) => `${words.split(' ').join('\n')}\n`;

test.each([
  ['edits of neighbouring lines both stay', 'a B c', 'a b C', 'a B C'],
  ['the leading side has its way with a line that both edit', 'a B c', 'a X c d', 'a B c d'],
  ['two additions at one place both stay', 'a b c one', 'a b c two', 'a b c one two'],
  ['an addition that both make stands once', 'A b c new', 'a b c new', 'A b c new'],
  ['an addition among lines that were replaced goes', 'X Y Z', 'a new b c', 'X Y Z'],
  ['of a run of lines that were only added to, one is lost', 'a b? c', 'a! b! c!', 'a! b? c!'],
])('%s', async (_, leading, yielding, both) => {
  const { files, mixed } = await woven({ f: lines('a b c') }, { f: lines(leading) }, { f: lines(yielding) });
  expect(files).toEqual({ f: lines(both).trim() });
  expect(mixed).toEqual(['f']);
});

test('an edit follows a rename by the other side, and a file that cannot be mixed stays as the leading side has it', async () => {
  const text = lines('one two three four five six');
  const { files } = await woven(
    { 'f.js': text, 'f-gone': 'old\n' },
    { 'f.js': text.replace('one', '1'), 'f-gone': null, 'f-new': 'leading\n' },
    { 'f.js': null, 'f.ts': text.replace('two', '2'), 'f-gone': 'edited\n', 'f-new': 'yielding\n', 'f-own': 'own\n' },
  );
  expect(files).toEqual({ 'f.ts': '1\n2\nthree\nfour\nfive\nsix', 'f-new': 'leading', 'f-own': 'own' });
});

test('two edits of a binary file are never mixed', async () => {
  const binary = (words) => ({ f: Buffer.concat([Buffer.alloc(30, 0xff), Buffer.from(`\0\n${lines(words)}`)]) });
  const { files, mixed } = await woven(binary('a b c'), binary('A b c'), binary('a b C'));
  expect(files.f).toMatch(/\nA\nb\nc$/);
  expect(mixed).toEqual([]);
});
