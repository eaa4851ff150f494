import { chmodSync, existsSync, lstatSync, mkdirSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { withHooks, withoutHooks } from '../../packages/cli/src/hook/settings.ts';
import { writeFiles } from '../support/folder.js';
import { Repo } from '../support/repo.js';

const FILE = '.claude/settings.local.json';
const entry = (command) => ({ hooks: [{ type: 'command', command }] });
const OURS = entry("/bin/node '/R&D/dist/ralph.js' hook --host claude");
const THEIRS = entry('npm test && ralph hook');
const ENTRIES = { Start: OURS, Stop: OURS };
const SETTINGS = { model: 'opus', hooks: { Stop: [THEIRS] } };
const pretty = (step) => `${JSON.stringify(SETTINGS, null, step)}\n`;
const parse = (text) => JSON.parse(text.replace(/\/\/.*|\/\*.*?\*\//g, '').replace(/,(?=\s*[\]}])/g, ''));

test.each([
  ['on one line', JSON.stringify(SETTINGS)],
  ['with tabs and CRLF', pretty('\t').replaceAll('\n', '\r\n')],
  ['with a comment on every line', `/* mine */\n${pretty(4).replaceAll('\n', ' // a, note\n')}`],
  ['with trailing commas', pretty(2).replace(/([\]}"])\n(?= *[\]}])/g, '$1,\n')],
])('settings %s get the hook, and come back to the byte', (_, text) => {
  const installed = withHooks(text, ENTRIES, FILE);
  expect(parse(installed)).toEqual({ model: 'opus', hooks: { Stop: [THEIRS, OURS], Start: [OURS] } });
  expect(/[^\r]\n/.test(installed)).toBe(/[^\r]\n/.test(text));
  expect(withHooks(installed, ENTRIES, FILE)).toBe(installed);
  expect(withoutHooks(installed, FILE)).toBe(text);
});

test.each(['', '// nothing yet', '{}', '{ // nothing yet\n}', '{"hooks":{"Stop":[]}}'])('%j gets the hook', (text) => {
  const installed = withHooks(text, ENTRIES, FILE);
  expect(parse(installed)).toEqual({ hooks: { Start: [OURS], Stop: [OURS] } });
  const rest = withoutHooks(installed, FILE);
  expect([parse(rest), rest.includes('nothing yet')]).toEqual([{}, text.includes('nothing yet')]);
});

test('an entry from another folder is replaced, and a hook that shares its group stays', () => {
  const old = entry("& 'C:\\node.exe' 'C:\\it''s\\ralph.js' hook --host claude");
  const text = JSON.stringify({ hooks: { Stop: [{ hooks: [...old.hooks, ...THEIRS.hooks] }] } });
  expect(parse(withHooks(text, { Stop: OURS }, FILE))).toEqual({ hooks: { Stop: [THEIRS, OURS] } });
});

test.each([
  ['{\n"model": "opus"\n"theme": 1 }', 'line 3 is not valid JSON'],
  ['[]', 'no JSON object'],
  ['{"hooks":[]}', '`hooks` is not an object'],
  ['{"hooks":{"Stop":{}}}', 'hooks.Stop is not a list'],
])('%j is refused', (text, why) => {
  expect(() => withHooks(text, ENTRIES, FILE)).toThrow(why);
});

test.each([
  ['copilot', '.github/hooks/ralph.json'],
  ['pi', '.pi/extensions/ralph-hook.js'],
])('a new file for %s is hidden from git, and goes with the hook', async (host, file) => {
  const repo = new Repo();
  const before = [repo.state(), repo.read('.git/info/exclude')];
  (await repo.ralph(['hook', 'install', host])).exits(0);
  expect([existsSync(join(repo.root, file)), repo.git('status', '--short')]).toEqual([true, '']);
  (await repo.ralph(['hook', 'uninstall', host])).exits(0);
  expect([repo.state(), repo.read('.git/info/exclude')]).toEqual(before);
  expect(existsSync(join(repo.root, file.split('/')[0]))).toBe(false);
});

test.skipIf(process.platform === 'win32')('a link, its mode and a byte order mark stay', async () => {
  const repo = new Repo();
  const [real, link] = [join(repo.dir, 'dotfile'), join(repo.root, FILE)];
  writeFiles(repo.dir, { dotfile: `\uFEFF${pretty(2)}` });
  chmodSync(real, 0o600);
  mkdirSync(join(repo.root, '.claude'));
  symlinkSync(real, link);
  (await repo.ralph(['hook', 'install', 'claude'])).exits(0);
  expect(repo.read(FILE)).toMatch(/^\uFEFF\{[^]*"opus"[^]*UserPromptSubmit/);
  expect([lstatSync(link).isSymbolicLink(), statSync(real).mode & 0o777]).toEqual([true, 0o600]);
});

test('comments get a warning where the host would pass over the file', async () => {
  const repo = new Repo({ [FILE]: '// mine\n{}', '.gemini/settings.json': '// mine\n{}' });
  expect((await repo.ralph(['hook', 'install', 'claude'])).exits(0).stderr).toContain('only plain JSON');
  expect((await repo.ralph(['hook', 'install', 'gemini'])).exits(0).stderr).toBe('');
});

test('a file in another encoding is left as it is', async () => {
  const repo = new Repo({ [FILE]: Buffer.from('{"name":"Zoë"}', 'latin1') });
  const before = repo.state();
  expect((await repo.ralph(['hook', 'install', 'claude'])).exits(1).stderr).toContain('UTF-8');
  expect(repo.state()).toEqual(before);
});
