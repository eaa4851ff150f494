import { expect, test } from 'vitest';
import { resolveSettings } from '../../packages/core/src/context/settings.ts';
import { identify } from '../../packages/core/src/goal/identity.ts';
import { combine } from '../../packages/core/src/goal/measurement.ts';
import { showFindings } from '../../packages/core/src/prompt/findings.ts';
import { writePrompt } from '../../packages/core/src/prompt/prompt.ts';

const readLine = (_, line) => `source of line ${line}`;
const show = (findings) =>
  showFindings(
    identify(
      findings.map((each) => ({ file: 'a.ts', code: 'E1', ...each })),
      0,
      readLine,
    ),
    [],
    readLine,
  );

test("a line's source stands once, and its repeated findings are counted", () => {
  const findings = ['x is null', 'y is null', 'x is null'].map((message) => ({ line: 3, message }));
  expect(show(findings).split('\n').slice(2)).toEqual([
    '- a.ts:3: E1 x is null (2 times)',
    '- a.ts:3: E1 y is null',
    '      3 | source of line 3',
  ]);
});

test('a long explanation is given once', () => {
  const detail = 'because '.repeat(40).trim();
  const text = show([1, 2].map((line) => ({ line, message: 'no overload', detail })));
  expect(text.split(detail)).toHaveLength(2);
  expect(text).toContain('a.ts:2: E1 no overload');
});

function promptFor(findings, settings, subject = 'types') {
  const measurement = combine([{ kind: 'valid', value: findings.length, findings, subject }], ['tsc'], readLine);
  return writePrompt({
    settings: resolveSettings({
      metric: { name: 'tsc', commands: ['npx tsc'], measure() {} },
      agents: [],
      runtime: 'report',
      ...settings,
    }),
    ...{ texts: [], measurement, trend: [findings.length], batch: measurement.items, causes: [], readLine },
    ...{
      drops: [],
      commits: [],
      history: [],
      unattended: { memory: '', memoryFile: 'memory.md', findingsFile: 'findings.json' },
    },
  });
}

test('a large batch comes as counts, with the command to run, in well under 60 kB', () => {
  const long = (at) => `${'é'.repeat(400)}${at}`;
  const findings = Array.from({ length: 1000 }, (_, at) => ({
    file: long(at),
    line: 1,
    code: `E${at}`,
    message: long(at),
  }));
  const prompt = promptFor(findings);
  expect(prompt).toMatch(/Run `npx tsc`[^]*findings\.json[^]*### 1000 files/);
  expect(Buffer.byteLength(prompt)).toBeLessThan(60_000);
});

test.each([
  [{}, 'note'],
  [{ bugs: 'leave' }, 'leave'],
  [{ bugs: 'fix' }, 'fix'],
  [{ assertions: 'deny' }, 'leave'],
  [{ runtime: 'frozen' }, 'note'],
  [{ bugs: 'fix', runtime: 'frozen' }, 'note'],
  [{ bugs: 'fix', runtime: 'preserve', assertions: 'deny' }, 'leave'],
])('under %o the prompt asks to %s a real bug, and for nothing that would be refused', (settings, expected) => {
  const one = [{ file: 'a.ts', line: 1, code: 'E1', message: 'null' }];
  const prompt = promptFor(one, settings);
  const asks = { note: /BUG:/, leave: /leave the finding/, fix: /mend the bug/ };
  expect(Object.keys(asks).filter((move) => asks[move].test(prompt))).toEqual([expected]);
  expect(/assert/i.test(prompt)).toBe(settings.assertions !== 'deny');
  expect(/narrow/i.test(prompt)).toBe(settings.runtime !== 'frozen');
  expect(asks.fix.test(promptFor(one, settings, 'lint'))).toBe(!settings.runtime && settings.bugs !== 'leave');
});
