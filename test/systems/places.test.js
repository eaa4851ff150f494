import { chmodSync, existsSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { remove } from '../../packages/core/src/base/files.ts';
import { findProgram } from '../../packages/core/src/process/environment.ts';
import { ralphHome } from '../../packages/core/src/workspace/home.ts';
import { temporaryFolder } from '../support/folder.js';

test('on Windows a .cmd shim is found before the sh script beside it, through `Path`', () => {
  const folder = temporaryFolder({ claude: '', 'claude.cmd': '' });
  for (const name of ['claude', 'claude.cmd']) chmodSync(join(folder, name), 0o755);
  expect(findProgram('claude', { Path: folder, PATHEXT: '.EXE;.CMD' }, folder, 'win32')).toBe(
    join(folder, 'claude.cmd'),
  );
  expect(findProgram('claude', { PATH: folder }, folder, 'linux')).toBe(join(folder, 'claude'));
});

test("clones go to each system's cache folder", () => {
  expect(ralphHome({ LOCALAPPDATA: 'C:\\Local' }, 'win32', 'C:\\me')).toBe('C:\\Local\\ralph');
  expect(ralphHome({}, 'darwin', '/me')).toBe('/me/Library/Caches/ralph');
  expect(ralphHome({}, 'linux', '/me')).toBe('/me/.cache/ralph');
});

test('removing a clone never deletes through a junction', () => {
  const folder = temporaryFolder({ 'store/a.js': '', 'clone/b.js': '' });
  symlinkSync(join(folder, 'store'), join(folder, 'clone/link'), 'junction');
  remove(join(folder, 'clone'));
  expect([existsSync(join(folder, 'clone')), existsSync(join(folder, 'store/a.js'))]).toEqual([false, true]);
});
