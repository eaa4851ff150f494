import { expect, test } from 'vitest';
import { BRANCH } from '../support/repo.js';
import { linted } from './linted.js';

test.skipIf(process.platform === 'win32')('the linter is held, and its list follows what salvage keeps', async () => {
  const loose = 'export const a = (b) => b == 1;\n';
  const entry = { eqeqeq: { count: 1 } };
  const repo = linted({
    'mended.js': loose,
    'moved.js': loose,
    'bare.js': `// eslint-disable-next-line eqeqeq\n${loose}`,
    'eslint-suppressions.json': JSON.stringify({ 'mended.js': entry, 'moved.js': entry }),
  });
  const agent = repo.agent(`write('mended.js', read('mended.js').replace('==', '==='));
    write('bare.js', read('moved.js'));
    write('moved.js', read('moved.js').replace(';', '; // eslint-disable-line'));`);
  const flags = ['--goal', 'suppressions', '--max-iterations', '1', '--branch', BRANCH, '--output', 'json'];
  const run = (await repo.ralph(['converge', '--agent', agent, ...flags])).exits(2);
  expect(run.iterations).toMatchObject([{ outcome: 'salvaged', before: 3, after: 2 }]);
  expect(repo.git('diff', '--name-only', 'main', BRANCH).split('\n')).toEqual([
    'eslint-suppressions.json',
    'mended.js',
  ]);
  expect(JSON.parse(repo.git('show', `${BRANCH}:eslint-suppressions.json`))).toEqual({ 'moved.js': entry });
});
