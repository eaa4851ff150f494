import { describe, expect, test } from 'vitest';
import { findProgram } from '../../packages/core/src/process/environment.ts';
import { temporaryFolder, writeFiles } from '../support/folder.js';
import { captures, measure, outcome, places, replay } from '../support/readings.js';

const PYTHON = { 'app.py': 'import os\n\n\ndef f(x: int) -> str:\n    return x\n\n\nreveal_type(f)\nprint(zz)\n' };
const MYPY = ['app.py:5 return-value', 'app.py:9 name-defined'];
const RUFF = ['app.py:1 F401', 'app.py:8 F821', 'app.py:9 F821'];
const HIDING = /can hide other findings.* Mend this first/;

describe('lines', () => {
  test.each([
    ['mypy', MYPY],
    ['ruff', RUFF],
    ['ruff-concise', RUFF],
  ])('captured %s', async (name, expected) => {
    const reading = await replay(captures('python')[name]);
    expect([reading.format, places(reading)]).toEqual(['lines', expected]);
  });

  test.each(['mypy-syntax', 'ruff-syntax'])('captured %s is invalid', async (name) => {
    expect(outcome(await replay(captures('python')[name]))).toMatch(HIDING);
  });

  describe.each([
    ['mypy', 'mypy .', MYPY],
    ['ruff', 'ruff check --isolated --select F', RUFF],
  ])('the real %s', (program, line, expected) => {
    test.runIf(findProgram(program))('counts findings, refuses a syntax error, and reaches zero', async () => {
      const folder = temporaryFolder(PYTHON);
      expect(places(await measure(folder, line))).toEqual(expected);
      writeFiles(folder, { 'app.py': 'def (\n' });
      expect(outcome(await measure(folder, line))).toMatch(HIDING);
      writeFiles(folder, { 'app.py': 'x = 1\n' });
      expect(await measure(folder, line)).toMatchObject({ value: 0, format: 'lines' });
    });
  });

  test.runIf(findProgram('gcc'))('the real gcc: a shared header counts once, and notes not at all', async () => {
    const folder = temporaryFolder({
      'h.h': 'static inline int g(int a) { int unused; return a; }\n',
      'a.c': '#include "h.h"\nint f(void) { return g(1, 2); }\n',
      'b.c': '#include "h.h"\n',
    });
    const read = () => measure(folder, 'gcc -Wall -fsyntax-only a.c b.c');
    expect(places(await read()).sort()).toEqual(['a.c:2', 'h.h:1 -Wunused-variable']);
    for (const text of ['#include "gone.h"\n', 'int f( { int x\n']) {
      writeFiles(folder, { 'a.c': text });
      expect(outcome(await read())).toMatch(HIDING);
    }
  });

  test('a search that finds nothing is a zero, though it exits 1', async () => {
    const folder = temporaryFolder({ Makefile: 'all: # TODO\n', 'a.js': 'throw new SyntaxError(); // TODO\n' });
    const search = (word) => measure(folder, `git grep --no-index -n ${word}`);
    expect(places(await search('TODO'))).toEqual(['Makefile:1', 'a.js:1']);
    expect(outcome(await search('FIXME'))).toBe(0);
  });

  test('a search that finds something is no zero, however it prints it', async () => {
    const folder = temporaryFolder({ 'a.js': '// TODO\n' });
    expect(outcome(await measure(folder, 'git grep --no-index -h TODO'))).toMatch(/found a match/);
  });

  test('times, addresses, stack frames and prose are not findings', async () => {
    const stdout = [
      '12:30:45: started',
      '2026-01-02T12:30:45.123Z: started',
      'http://localhost:3000: refused',
      '127.0.0.1:80: refused',
      '    at run (src/a.js:1:2)',
      'In file included from a.c:1:',
      'make: *** [Makefile:3: all] Error 1',
      'src/a.go:7:2: unreachable code',
    ].join('\n');
    expect(places(await replay({ stdout }))).toEqual(['src/a.go:7']);
  });

  test('a summary that counts more than is listed is invalid', async () => {
    const { stdout } = captures('python').mypy;
    expect(outcome(await replay({ stdout: stdout.slice(stdout.indexOf('\n')) }))).toMatch(/counts 2, but .* lists 1/);
  });

  test('pytest without its summary is not counted by its tracebacks', async () => {
    expect(outcome(await replay({ command: 'python -m pytest', stdout: 'test_a.py:2: AssertionError' }))).toMatch(
      /--junitxml/,
    );
  });
});

describe('number', () => {
  test.each([
    [{ stdout: 'counting\n  12  \r\n\n', exitCode: 0 }, 12],
    [{ stdout: '0\n', exitCode: 1 }, 0],
    [{ stdout: '> count\n> grep -c x\n\n3\n\u2009ELIFECYCLE\u2009 Command failed with exit code 1.\n' }, 3],
    [{ stdout: 'a.ts(1,1): error TS2322: x\nMETRIC size=1.5\nbye\n', exitCode: 0 }, 1.5],
    [{ stdout: '3\n', exitCode: 2 }, /only at exit 0 or 1/],
    [{ stdout: '-1\n', exitCode: 0 }, /0 or more/],
    [{ stdout: 'METRIC size=NaN\n', exitCode: 0 }, /"NaN"/],
    [{ stdout: '0\n', stderr: 'Error: no\n\nNode.js v20.19.0\n' }, /crashed/],
    [{ command: 'tcs | grep -c error', stdout: '0\n', stderr: 'sh: 1: tcs: not found\n' }, /needs "tcs"/],
  ])('%j', async (printed, expected) => {
    expect(outcome(await replay(printed))).toEqual(
      expected instanceof RegExp ? expect.stringMatching(expected) : expected,
    );
  });

  test('silence is no zero', async () => {
    expect(outcome(await replay({ exitCode: 0 }, { format: 'number' }))).toMatch(/last line is no number/);
  });
});
