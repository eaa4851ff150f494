import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { converge } from '../../dist/index.js';
import { command, tsc } from '../../dist/metrics.js';
import { contextFor, temporaryFolder, writeFiles } from '../support/folder.js';
import { Repo, until } from '../support/repo.js';
import { tsconfig } from './project.js';

const compilerThat = (code) => ({
  'node_modules/typescript/package.json': '{ "name": "typescript", "version": "5.9.0" }',
  'node_modules/typescript/lib/typescript.js': code,
});
const touching = (path) => `require('node:fs').writeFileSync(${JSON.stringify(path)}, '');`;

test('an abort ends a compiler that never yields, and other work goes on', async () => {
  const began = join(temporaryFolder(), 'began');
  const stop = new AbortController();
  const stuck = contextFor(temporaryFolder(compilerThat(`${touching(began)} for (;;);`)));
  const endless = tsc().measure({ ...stuck, signal: stop.signal });
  await until(() => existsSync(began));
  const sound = temporaryFolder({ 'tsconfig.json': tsconfig(), 'a.ts': 'export const a: string = 1;' });
  const other = tsc().measure(contextFor(sound));
  stop.abort();
  await expect(endless).rejects.toThrow(/abort/i);
  expect(await other).toMatchObject({ kind: 'valid', value: 1 });
});

test('a compiler that an attempt installs is never run', async () => {
  const repo = new Repo({ 'a.ts': 'export const a = "BUG";\n' });
  process.env.RALPH_HOME = repo.env.RALPH_HOME;
  const ran = join(repo.dir, 'ran');
  const files = { ...compilerThat(touching(ran)), 'a.ts': 'export const a = "ok";\n' };
  const events = [];
  await converge({
    metric: command('git grep -n BUG'),
    agents: [{ name: 'installer', run: async ({ cwd }) => writeFiles(cwd, files) }],
    onEvent: (event) => events.push(event),
    ...{ cwd: repo.root, maxIterations: 1 },
  });
  expect(events.find(({ type }) => type === 'iteration').runtimeFiles).toContain('a.ts');
  expect(existsSync(ran)).toBe(false);
});
