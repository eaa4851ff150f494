import { describe, expect, test } from 'vitest';
import { temporaryFolder } from '../support/folder.js';
import { measure, outcome, places, replay } from '../support/readings.js';

const files = { 'src/a.js': '', 'src/b.js': '', 'package.json': '{}', Makefile: '' };
const passing = (stdout, { command, ...options } = {}) =>
  replay({ stdout, command, exitCode: 0 }, { files, ...options }).then(outcome);
const UNREAD = /looks like findings/;

describe('a command that exits 0', () => {
  test.each([
    'helper  function  src/a.js:2:17',
    '  src/a.js:3:1 - warning: unused',
    'src/a.js(3,1): warning CS0168: unused',
    'src/a.js: line 3, col 1, Warning - unused',
    '[WARNING] src/a.js:[3,1] unchecked cast',
    '[warn] Main.scala:3:1 unused',
    'In src/a.js line 3:',
    'File "src/a.js", line 3, characters 1-4:',
    '::warning file=src/a.js,line=3::unused',
    'src/a.js\n  3:1  unused',
    '[{"path":"src/a.js","line":3,"text":"unused"}]',
    '<file name="src/a.js">\n<error line="3" message="unused"/>',
    'src/a.js\nsrc/b.js',
    'src/a.js:// TODO',
    '3:// TODO',
    '[warn] src/a.js',
    'WARN no licence\nWARN no author',
    'Compiled with 2 warnings',
  ])('is refused, with the lines, for %j', async (stdout) => {
    const reason = await passing(stdout);
    expect(reason).toMatch(UNREAD);
    expect(reason).toContain(stdout.split('\n').at(-1).trim().replace(/\s+/g, ' '));
  });

  test.each([
    'Checked 12 files in 0.3s: 0 errors, 0 warnings',
    '> app@1.0.0 lint\n> lint src/a.js',
    'Using package.json\n12:30:45 done',
    'src/a.js: OK\nsrc/b.js: OK',
    'src/a.js 12ms (unchanged)',
    'Listening on http://localhost.test:3000, errors go to the log',
    'warning package.json: No license field',
    'warning: the cache is cold',
    '(node:7) Warning: src/a.js has no type\n    at run (src/a.js:1:2)',
    'make: [Makefile:3: all] Error 1 (ignored)',
  ])('still reads 0 for %j', async (stdout) => {
    expect(await passing(stdout)).toBe(0);
  });

  test('is no zero in a fixed format either, unless the lines are those of another tool', async () => {
    const compact = 'src/a.js: line 3, col 1, Warning - unused';
    expect(await passing(compact, { command: 'eslint .', format: 'eslint' })).toMatch(/format eslint does not read/);
    expect(await passing(compact, { format: 'lines' })).toMatch(UNREAD);
    expect(await passing(compact, { command: 'tsc && eslint .', format: 'tsc' })).toBe(0);
    const table = '\nsrc/a.js\n  3:1  warning  Unused  no-undef\n\n✖ 1 problem (0 errors, 1 warning)';
    expect(await passing(table, { command: 'make check', format: 'tsc' })).toBe(0);
  });

  test('a known checker may list its files', async () => {
    expect(await passing('src/a.js\nsrc/b.js', { command: 'tsc --listFiles' })).toBe(0);
  });
});

describe('among findings that are read', () => {
  test.each(['src/a.js:1: unused', 'src/a.js(1,1): error TS2322: No.'])(
    'one in another layout is refused: %s',
    async (read) => {
      expect(await passing(`${read}\nsrc/b.js(2): warning: unused`)).toMatch(/looks like findings.*src\/b\.js\(2\)/);
    },
  );

  test('notes and quoted source are not findings', async () => {
    const stdout =
      'In file included from src/b.js:1:\nsrc/a.js:1:1: warning: x\n  1 | // src/b.js:2\nsrc/b.js:2:1: note: here';
    expect(await passing(stdout)).toBe(1);
  });

  test('the text below a bare position reaches the agent', async () => {
    const { findings } = await replay({ stdout: 'src/a.js:1:7\nNot assignable.' }, { files });
    expect(findings).toMatchObject([{ file: 'src/a.js', line: 1, detail: 'Not assignable.' }]);
  });

  test("git's quoted paths and binary files are read", async () => {
    const folder = temporaryFolder({ 'café 日.txt': 'BAD\n', 'plain.txt': 'BAD\n', 'z.bin': '\0BAD' });
    const reading = await measure(folder, 'git -c core.quotePath=true grep --no-index -n BAD');
    expect(places(reading)).toEqual(['café 日.txt:1', 'plain.txt:1', 'z.bin:0']);
  });
});
