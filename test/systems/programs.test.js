import { chmodSync, symlinkSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { shellAgent } from '../../packages/core/src/agents/shell.ts';
import { shadows } from '../../packages/core/src/judge/shadows.ts';
import { Git } from '../../packages/core/src/workspace/git.ts';
import { findFormatter } from '../../packages/metrics/src/goals/formatter.ts';
import { toolingOf } from '../../packages/metrics/src/guards/ruler/tooling.ts';
import { temporaryFolder } from '../support/folder.js';
import { Repo } from '../support/repo.js';
import { pretendSystem } from '../support/system.js';

afterEach(() => vi.unstubAllEnvs());

function folderOfPrograms(paths, text = '') {
  const folder = temporaryFolder(Object.fromEntries(paths.map((path) => [path, text])));
  for (const path of paths) chmodSync(join(folder, path), 0o755);
  return folder;
}
const added = (path) => ({ path, oldPath: path, before: undefined, after: '' });

describe('a file that would run in place of a program', () => {
  /** Which of the new files are refused. */
  function refused(files, { old = [], path = [] } = {}) {
    const system = folderOfPrograms(['npx.cmd', 'git.exe', 'sort.exe', 'grep']);
    vi.stubEnv('PATH', [...path, system].join(delimiter));
    vi.stubEnv('PATHEXT', '.COM;.EXE;.BAT;.CMD;.JS');
    const cwd = folderOfPrograms([...files, ...old]);
    return shadows(files.map(added), { cwd, root: cwd }).map(({ file }) => file);
  }

  test('is refused on Windows, wherever a command may run', () => {
    pretendSystem('win32');
    const old = ['scripts/check.cmd', 'web/package.json', 'web/node_modules/.bin/tsc.cmd'];
    const files = ['npx.cmd', 'git.com', 'deep/er/git.exe', 'npx.js', 'web/tsc.js', 'scripts/check.bat'];
    expect(refused(files, { old })).toEqual(files);
  });

  test('is not one with a name of its own, nor a module among the sources', () => {
    pretendSystem('win32');
    const files = ['build.cmd', 'build.bat', 'src/sort.js', 'git.md', 'gradlew.bat', 'check.js'];
    expect(refused(files, { old: ['gradlew', 'check.cmd'] })).toEqual([]);
  });

  test.skipIf(process.platform === 'win32')('is refused elsewhere only in a folder on the PATH', () => {
    const files = ['npx.cmd', 'grep', 'bin/grep', 'bin/own', 'web/node_modules/.bin/tsc'];
    expect(refused(files, { path: ['bin'] })).toEqual(['bin/grep', 'web/node_modules/.bin/tsc']);
  });

  test.skipIf(process.platform === 'win32')("is never taken for Ralph's own git", async () => {
    vi.stubEnv('PATH', `.${delimiter}${process.env.PATH}`);
    const cwd = folderOfPrograms(['git'], '#!/bin/sh\necho planted\n');
    expect(await new Git({ cwd }).text(['--version'])).toMatch(/^git version/);
  });

  test('brings no zero', async () => {
    const repo = new Repo().withQuickMetric();
    const agent = repo.agent(`write('node_modules/.bin/git', '#!/bin/sh\\nexit 1'); write('git.cmd', '@exit /b 1');
      fs.chmodSync('node_modules/.bin/git', 0o755);`);
    const run = await repo.converge(agent, '--max-iterations', '1', '--disable-guard', 'ruler');
    expect(run.exits(2).verdicts).toEqual(['guard']);
  });
});

test('on Windows an agent may be a script in the working folder, by its bare name', async () => {
  const cwd = folderOfPrograms(['fix.cmd']);
  pretendSystem('win32');
  for (const name of ['fix.cmd', 'fix'])
    await expect(shellAgent(name).prepare({ cwd, root: cwd })).resolves.toBeUndefined();
  await expect(shellAgent('mend.cmd').prepare({ cwd, root: cwd })).rejects.toThrow('was not found');
});

test('a formatter gets every file, on command lines that cmd.exe can hold', async () => {
  const cwd = folderOfPrograms(['.prettierrc', 'node_modules/.bin/prettier']);
  const files = Array.from({ length: 60 }, (_, at) => `${'folder/'.repeat(30)}${at}.js`);
  const run = vi.fn(async () => ({ ending: 'exit', exitCode: 0 }));
  await findFormatter({ cwd, root: cwd }).format({ run }, files);
  const lines = run.mock.calls.map(([words]) => words);
  expect(lines.flat().filter((word) => word.endsWith('.js'))).toEqual(files);
  expect(Math.max(...lines.map((words) => words.join(' ').length))).toBeLessThan(4000);
});

describe('the ruler', () => {
  const OTHERS = { 'run (new)/count.cjs': '', 'run (new)/unused.cjs': '', 'main.js': '', 'src/main.js': '' };
  function tooling(command, files, changes = []) {
    const cwd = temporaryFolder({ ...OTHERS, ...files });
    symlinkSync(join(cwd, 'run (new)'), join(cwd, 'linked'), 'junction');
    return [...toolingOf({ cwd, root: cwd, project: [], changes }, [command])];
  }
  const counters = (paths) => paths.filter((path) => /^(?!linked).*\.c?js$/.test(path));

  test.each([
    ['check.cmd', '@node "run (new)\\count.cjs"'],
    ['check.bat', '@echo off\r\nrem node "%~dp0unused.cjs"\r\n:: "%~dp0unused.cjs"\r\nnode %~dp0count.cjs main.js %*'],
    ['check.cmd', 'set "HERE=%~dp0"\r\nif not "%1"=="" node ^\r\n  "%here%count.cjs"'],
    ['check.cmd', 'cd /d "%~dp0"\r\nif exist a.txt (\r\n  start "" /wait node count.cjs\r\n)'],
    ['check.cmd', `for /f "tokens=*" %%n in ('node "%~dp0count.cjs"') do @echo %%n`],
    ['check.cmd', 'call "%~dp0inner"\r\nnode src\\main.js\r\nfindstr BUG .\\main.js'],
    ['check.cmd', 'powershell -NoProfile -ExecutionPolicy Bypass -File "%~dp0inner2.ps1"'],
    ['check.ps1', "<#\nnode $PSScriptRoot\\unused.cjs\n#>\n$n = & node (Join-Path $PSScriptRoot 'count.cjs')"],
    ['check.ps1', 'if ($true) { . "$PSScriptRoot\\inner2.ps1" }'],
    ['check.sh', 'here="$(cd "$(dirname "$0")" && pwd)"\nnode "$here/count.cjs"'],
    ['check', '#!/usr/bin/env bash\nexec node "$(dirname "$0")/count.cjs"'],
  ])('holds what %s runs, and not what it measures: %j', (name, text) => {
    const files = {
      [`run (new)/${name}`]: text,
      'run (new)/inner.bat': '@node "%~dp0\\count.cjs"',
      'run (new)/inner2.ps1': 'node "$PSScriptRoot/count.cjs"',
    };
    expect(counters(tooling(`"run (new)\\${name}"`, files))).toEqual(['run (new)/count.cjs']);
  });

  test.each([
    'check',
    'cmd /c check.cmd',
    'pwsh -Command "& .\\check.ps1"',
    'powershell -ep Bypass .\\check.ps1',
    'node linked/count.cjs',
  ])('is found through `%s`', (command) => {
    const files = { 'check.cmd': 'node linked\\count.cjs', 'check.ps1': 'node linked\\count.cjs' };
    expect(counters(tooling(command, files))).toEqual(['run (new)/count.cjs']);
  });

  test('holds a new module that `python -m` would prefer, and settings in any case', () => {
    const paths = ['TSConfig.json', 'mypy.py', 'mypy/__main__.py'];
    expect(tooling('python -m mypy', {}, [...paths, 'shop.py'].map(added))).toEqual(paths);
  });
});
