import { expect, test } from 'vitest';
import { identify } from '../../packages/core/src/goal/identity.ts';
import { showFindings } from '../../packages/core/src/prompt/findings.ts';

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
