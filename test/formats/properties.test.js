import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { FORMATS } from '../../packages/metrics/src/contracts/names.ts';
import { temporaryFolder } from '../support/folder.js';
import { PRINTERS } from '../support/printers.js';
import { outcome, replay } from '../support/readings.js';

const word = fc.stringMatching(/^[a-zé日][\w'"<&#%:.-]{0,8}$/u);
const finding = fc.record({
  file: fc.stringMatching(/^(src\/|@a\/b-c\/)?[a-zé][a-z_]{0,6}\.(ts|vue|py)$/u),
  line: fc.integer({ min: 1, max: 99_999 }),
  message: fc.array(word, { minLength: 1, maxLength: 5 }).map((words) => `It ${words.join(' ')} here`),
});
const findings = fc.uniqueArray(finding, {
  minLength: 1,
  maxLength: 8,
  selector: ({ file, line }) => `${file}:${line}`,
});
const holds = (numRuns, ...parts) => fc.assert(fc.asyncProperty(...parts), { seed: 7, numRuns });

describe.each(Object.entries(PRINTERS))('%s', (format, print) => {
  test('is detected, and gives back what was printed, in any colours and line endings', async () => {
    const cwd = temporaryFolder();
    await holds(60, findings, fc.constantFrom('\n', '\r\n', '\u001b[0m\n\u001b[31m'), async (all, ending) => {
      const stdout = `\n> app@1.0.0 check\n> tool\n\n${print(all)}`.replaceAll('\n', ending);
      expect(await replay({ stdout }, { cwd })).toMatchObject({ format, value: all.length, findings: all });
    });
  });

  test('reads 10,000 findings', async () => {
    const all = Array.from({ length: 10_000 }, (_, i) => ({
      file: `src/f${i % 999}.ts`,
      line: i + 1,
      message: `m ${i}`,
    }));
    expect(outcome(await replay({ stdout: print(all) }, { format }))).toBe(all.length);
  });
});

// Plain tsc and `lines` have no summary: for them only the ending of the command shows a cut.
test.each(Object.keys(PRINTERS).filter((name) => name !== 'tsc' && name !== 'lines'))(
  '%s never reads lower for being cut',
  async (format) => {
    const cwd = temporaryFolder();
    await holds(100, findings, fc.nat(), async (all, at) => {
      const whole = PRINTERS[format](all);
      const reading = await replay({ stdout: whole.slice(0, at % whole.length) }, { cwd, format });
      expect(reading.kind === 'invalid' ? all.length : reading.value).toBe(all.length);
    });
  },
);

test('any mix of damaged outputs gives a sound reading, and a failing exit never a zero', async () => {
  const folders = [
    temporaryFolder(),
    temporaryFolder({ 'package.json': '{ "workspaces": ["*"] }', 'src/package.json': '{ "name": "a" }' }),
  ];
  const sample = [{ file: 'src/a.ts', line: 1, message: 'wrong' }];
  const lines = Object.values(PRINTERS).flatMap((print) => print(sample).split('\n'));
  const more = [
    '▶ a',
    '  ✖ b (1ms)',
    '✖ failing tests:',
    'test at a:1:1',
    'ℹ cancelled 0',
    'src check: ',
    '> a@1 x',
    ' --> a:1:1',
    'file://%:1: x',
  ];
  const spliced = fc
    .tuple(fc.constantFrom(...lines, ...more), fc.nat(80), fc.string({ unit: 'binary', maxLength: 3 }))
    .map(([line, at, junk]) => line.slice(0, at) + junk + line.slice(at));
  const output = fc.array(fc.oneof(fc.constantFrom(...lines, ...more), spliced), { maxLength: 60, size: 'max' });
  await holds(
    1000,
    output,
    fc.constantFrom(undefined, ...FORMATS),
    fc.constantFrom(...folders),
    async (rows, format, cwd) => {
      const reading = await replay({ stdout: rows.join('\n'), exitCode: 2 }, { cwd, format });
      if (reading.kind === 'invalid') {
        expect(reading.reason).toMatch(/^[^\p{Cc}]{20,1000}$/u);
        return;
      }
      expect(reading.value).toBeGreaterThanOrEqual(Math.max(1, reading.findings.length));
      for (const { file, line } of reading.findings) expect([file.includes('\\'), line >= 0]).toEqual([false, true]);
    },
  );
});

// A pattern that backtracks would need hours for these, and so run into the limit on every test.
test('one huge line of any kind is read to its end', async () => {
  const cwd = temporaryFolder();
  const starts = [
    '',
    'a.ts:1: error: expected ',
    '   ,-[',
    ' FAIL  ',
    'FAIL ',
    ' ✓ ',
    'not ok 1 - ',
    '  --> ',
    '  at ',
    '  1:1  error  ',
    '1 ERROR "',
    'FAILED a::',
    '== ',
    'a.go:1: ',
    'test ',
  ];
  for (const unit of [' ', '1', 'a', ':1', '(1', ' > ', 'a(', '━', '/', '\n']) {
    const huge = starts.map((start) => `${start}${unit.repeat(unit === '\n' ? 1000 : 100_000)}!`).join('\n');
    const stdout = `TAP version 13\n⎯⎯ Failed Tests ⎯⎯\n${huge}\n# cancelled 0\nFound 0 warnings and 0 errors.`;
    for (const format of FORMATS) expect((await replay({ stdout }, { cwd, format })).kind).toMatch(/^(in)?valid$/);
  }
});
