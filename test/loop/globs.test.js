import { expect, test } from 'vitest';
import { matcher } from '../../packages/core/src/judge/protection.ts';
import { findCarried } from '../../packages/core/src/workspace/dependencies.ts';
import { openRepository } from '../../packages/core/src/workspace/repository.ts';
import { temporaryFolder } from '../support/folder.js';
import { Repo } from '../support/repo.js';

const NAMES = [
  '(admin)',
  '[id]',
  '[post-id]',
  '[...slug]',
  '[[...slug]]',
  '(..)photo',
  '@(a)',
  '+page',
  '{{a,b}}',
  '$id',
];

test.each(NAMES)('a glob matches the folder %s that it spells, whether or not that exists yet', (name) => {
  const file = `app/${name}/edit/page.tsx`;
  for (const root of [temporaryFolder(), temporaryFolder({ [file]: '' })]) {
    for (const glob of [
      name,
      `app/${name}`,
      `app/${name}/**`,
      `**/${name}/*/*.tsx`,
      `app/${name}/**/*.{ts,tsx}`,
      file,
    ]) {
      const matches = matcher([glob], { root, cwd: root });
      expect([matches(file), matches('app/other/edit/page.tsx')], glob).toEqual([true, false]);
    }
  }
});

test('a name that exists means nothing else, and any other is still a pattern', () => {
  const root = temporaryFolder({ 'app/(admin)/a.ts': '', 'app/[id]/a.ts': '' });
  const paths = ['app/admin/a.ts', 'app/i/a.ts', 'app/[id]/a.ts', 'app/[id]/c.ts', 'app/(admin)/a.ts'];
  const matched = (glob) => paths.filter(matcher([glob], { root, cwd: root }));
  expect(matched('app/(admin)/**')).toEqual(['app/(admin)/a.ts']);
  expect(matched('app/[id]/[ab].ts')).toEqual(['app/[id]/a.ts']);
  expect(matched('app/@(admin|i)/**')).toEqual(['app/admin/a.ts', 'app/i/a.ts']);
});

test('--carry finds such a folder, also from inside another', async () => {
  const repo = new Repo({ '.gitignore': '*.env\n', '(web)/[...all]/a': '', '(web)/a/a': '' });
  repo.write({ '(web)/[...all]/x.env': '', '(web)/a/x.env': '' });
  const repository = await openRepository(`${repo.root}/(web)`);
  expect(await findCarried(repository, ['[...all]/*.env'])).toEqual(['(web)/[...all]/x.env']);
});
