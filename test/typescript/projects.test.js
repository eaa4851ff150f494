import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { describe, expect, test } from 'vitest';
import { pathFrom } from '../../packages/core/src/base/files.ts';
import { chooseCompiler, compilerFor } from '../../packages/metrics/src/typescript/compiler.ts';
import { ownerOf, projectsOf } from '../../packages/metrics/src/typescript/projects.ts';
import { programOf } from '../../packages/metrics/src/typescript/workspace.ts';
import { contextFor, temporaryFolder, writeFiles } from '../support/folder.js';

const ts = await compilerFor({ cwd: '', root: '' });
const config = (rest = {}) => JSON.stringify({ compilerOptions: { lib: ['es5'], types: [] }, ...rest });

describe('the compiler', () => {
  test("is the project's own where that has the classic API", async () => {
    const cwd = temporaryFolder({ 'node_modules/.keep': '' });
    const installed = fileURLToPath(new URL('../node_modules/typescript5', import.meta.url));
    symlinkSync(installed, join(cwd, 'node_modules/typescript'), 'junction');
    chooseCompiler({ cwd, root: cwd }, 'anew');
    expect((await compilerFor({ cwd, root: cwd })).version).toBe('5.9.3');
  });

  test.each(['7.1.2', '4.9.5', '5.9.0'])('is ours where version %s cannot be used', async (version) => {
    const cwd = temporaryFolder({
      'node_modules/typescript/package.json': JSON.stringify({ name: 'typescript', version }),
      'node_modules/typescript/lib/typescript.js': 'throw new Error("broken")',
    });
    chooseCompiler({ cwd, root: cwd }, 'anew');
    expect(await compilerFor({ cwd, root: cwd })).toBe(ts);
  });
});

describe('the projects', () => {
  const files = {
    'package.json': JSON.stringify({ scripts: { check: 'cd packages/b && tsc --noImplicitOverride' } }),
    'pnpm-workspace.yaml': "packages:\n  - 'packages/*' # all\n  - '!packages/old'\nother:\n  - tools\n",
    'tsconfig.json': config({ files: [], references: [{ path: './.nuxt/tsconfig.app.json' }] }),
    '.nuxt/tsconfig.app.json': config({ include: ['../app'] }),
    'app/a.ts': '',
    'packages/a/tsconfig.json': config(),
    'packages/a/a.ts': '',
    ...Object.fromEntries(['a', 'b', 'old'].map((name) => [`packages/${name}/package.json`, '{}'])),
    'packages/b/tsconfig.json': config({ files: ['b.ts'], references: [{ path: '../a' }] }),
    'packages/b/b.ts': '',
    'packages/old/tsconfig.json': config(),
    'tools/tsconfig.json': config(),
  };
  const found = (commands, project = []) => {
    const cwd = temporaryFolder(files);
    const projects = projectsOf(ts, contextFor(cwd, { project }), commands);
    return { cwd, projects, configs: projects.map((it) => pathFrom(cwd, it.config)) };
  };

  test.each([
    ['tsc -p tools', ['tools/tsconfig.json']],
    ['npx tsc -b packages/a tools --verbose', ['packages/a/tsconfig.json', 'tools/tsconfig.json']],
    ['pnpm dlx nuxt typecheck', ['.nuxt/tsconfig.app.json', 'tsconfig.json']],
    ['npm run check', ['packages/a/tsconfig.json', 'packages/b/tsconfig.json']],
    ['./check', ['packages/a/tsconfig.json', 'packages/b/tsconfig.json', '.nuxt/tsconfig.app.json', 'tsconfig.json']],
  ])('of `%s` are found, upstream first', (command, expected) => {
    expect(found([command]).configs).toEqual(expected);
  });

  test('that the user names win, and keep the flags of the command', () => {
    const { configs, projects } = found(['tsc -p packages/a', 'tsc -p tools --noImplicitOverride'], ['tools']);
    expect(configs).toEqual(['tools/tsconfig.json']);
    expect(projects[0].parsed.options.noImplicitOverride).toBe(true);
  });

  test('own the files that they list or hold', () => {
    const { cwd, projects } = found([]);
    const owner = (file) => ownerOf(projects, join(cwd, file))?.config;
    expect(pathFrom(cwd, owner('app/a.ts'))).toBe('.nuxt/tsconfig.app.json');
    expect(pathFrom(cwd, owner('packages/b/imported.ts'))).toBe('packages/b/tsconfig.json');
    expect(owner('elsewhere.ts')).toBeUndefined();
  });
});

test('a program follows the disk and overrides, and is reused while its files are the same', () => {
  const cwd = temporaryFolder({ 'tsconfig.json': config(), 'a.ts': "import { b } from './b'; b.toFixed();" });
  const [project] = projectsOf(ts, contextFor(cwd));
  const codes = (program) => program.getSemanticDiagnostics().map(({ code }) => code);
  const first = programOf(ts, project);
  expect(codes(first)).toEqual([2307]);

  writeFiles(cwd, { 'b.ts': 'export const b = 111;' });
  expect(codes(programOf(ts, project))).toEqual([]);
  writeFiles(cwd, { 'b.ts': "export const b = '1';" });
  expect(codes(programOf(ts, project))).toEqual([2339]);
  expect(programOf(ts, project, new Map([[join(cwd, 'b.ts'), undefined]]))).toBe(first);
  expect(codes(programOf(ts, project, new Map([[join(cwd, 'new/c.ts'), 'nothing;']])))).toEqual([2339, 2304]);
});
