import fc from 'fast-check';
import { expect, test } from 'vitest';
import { formatBaseline, parseBaseline } from '../../packages/cli/src/ratchet/baseline.ts';
import { compare, snapshot } from '../../packages/cli/src/ratchet/compare.ts';
import { identify, literalContent } from '../../packages/core/src/goal/identity.ts';
import { withSortedUnions } from '../../packages/metrics/src/typescript/unions.ts';

const odd = fc.oneof(
  fc.string({ unit: 'binary' }),
  fc.constantFrom('', 'a b.ts', '"', '#x', '=======', '# metric: x', 'a\nb', '[0123456789ab]', '\ufeffa', 'a\u2028b'),
);
const findings = fc.array(fc.record({ file: odd, line: fc.nat(), code: odd, message: odd }));
const partOf = (found, value = found.length) => ({
  reading: { kind: 'valid', value, findings: found },
  items: identify(found, 0, () => ''),
  readLine: () => '',
});
const sectionOf = (part) => ({ metric: 'lint', folder: '', ...snapshot(part, (text) => text) });
const errors = (...names) => names.map((message) => ({ file: 'a.ts', line: 1, code: '', message }));

test('any findings read back as the same, one line each, whatever their order and line numbers', () => {
  const property = fc.property(findings, (found) => {
    const text = formatBaseline([sectionOf(partOf(found))]);
    const [read] = parseBaseline(text, 'file');
    expect(read.problem).toBeUndefined();
    expect(compare(read, partOf(found), () => false).verdict).toBe('same');
    expect(text.split('\n').filter((line) => /^[^#]/.test(line))).toHaveLength(found.length);
    const moved = found.map((finding) => ({ ...finding, line: 7 })).reverse();
    expect(formatBaseline([sectionOf(partOf(moved))])).toBe(text);
  });
  fc.assert(property, { seed: 8, numRuns: 300 });
});

test('a damaged line never becomes a finding, nor makes the parser throw', () => {
  const property = fc.property(fc.array(fc.string({ unit: 'binary' })), (lines) => {
    const sections = parseBaseline(formatBaseline([sectionOf(partOf([]))]) + lines.join('\n'), 'file');
    expect(sections.flatMap(({ entries }) => entries)).toEqual([]);
  });
  fc.assert(property, { seed: 8, numRuns: 300 });
});

test.each([
  ['a list that was cut short compares by value', partOf(errors('a'), 5), partOf(errors('b'), 5), 'same'],
  ['and fails when that rises', partOf(errors('a'), 5), partOf(errors('a'), 6), 'worse'],
  ['a list that is now cut short may hide more', partOf(errors('a', 'b')), partOf(errors('a'), 3), 'worse'],
  ['or show a new one', partOf(errors('a', 'b')), partOf(errors('c'), 2), 'worse'],
  ['and what it hides is not fixed', partOf(errors('a', 'b')), partOf(errors('a'), 2), 'same'],
])('%s', (_, before, after, verdict) => {
  expect(compare(sectionOf(before), after, () => false).verdict).toBe(verdict);
});

test("a union's members are no part of a finding, also against a baseline that was made from the printed message", () => {
  const printed = (union) => ({ file: 'a.ts', line: 1, code: 'TS2322', message: `Type 'X' is not '${union}'.` });
  const stable = (union) => ({ ...printed(union), stableMessage: withSortedUnions(printed(union).message) });
  for (const stored of [printed, stable]) {
    const verdict = (union) =>
      compare(sectionOf(partOf([stored('C | A | B')])), partOf([stable(union)]), () => false).verdict;
    expect(['C | A | B', 'A | B | C', 'B | C | A', 'A | B | D'].map(verdict)).toEqual(['same', 'same', 'same', 'same']);
  }
});

test('a test that was stored under its printed name is known by its key', () => {
  const printed = { file: 'a.ts', line: 1, code: 'test', message: 'adds (1st retry)', key: 'adds (1st retry)' };
  const now = partOf([{ ...printed, key: 'adds', stableMessage: 'adds' }]);
  expect(compare(sectionOf(partOf([printed])), now, () => false).verdict).toBe('same');
});

const said = (code, message, line = 1) => ({ file: 'a.ts', line, code, message });
const withSource = (found, readLine = () => 'code') => ({
  ...partOf(found),
  items: identify(found, 0, readLine),
  readLine,
});
const verdictOn = (section, part) => compare(section, part, () => false).verdict;
const frame = (at) =>
  `Error: Avoid this\n\nsrc/a.ts:${at}:5\n  ${at - 1} | above${at}\n> ${at} | code\n    | ^^^^ here`;
const CHANGED_ELSEWHERE = [
  ['TS7053', "Can't index type '{ a: string; }'.", "Can't index type '{ a: string; b: { c: 1; }; }'."],
  [
    'TS2345',
    `Not assignable to type '"a" | "b" | undefined'.`,
    `Not assignable to type '"c" | "a" | "b" | undefined'.`,
  ],
  ['TS2322', "Type '(a: A) => void' is not 'B'.", "Type '(a: A, b?: B) => void' is not 'B'."],
  [
    'TS2739',
    "Type '{}' is missing the following properties from type 'P': a, b",
    "Type '{}' is missing the following properties from type 'P': a, b, c",
  ],
  [
    'complexity',
    "Function 'f' has a complexity of 31. Maximum allowed is 20.",
    "Function 'f' has a complexity of 30. Maximum allowed is 20.",
  ],
  ['PLR0915', 'Too many statements (62 > 50)', 'Too many statements (61 > 50)'],
  ['hooks/effect', frame(4), frame(9)],
];

test.each(CHANGED_ELSEWHERE)(
  '%s stays the same finding when what is printed beside it changes',
  (code, before, after) => {
    const section = sectionOf(withSource([said(code, before)]));
    expect(verdictOn(section, withSource([said(code, after)]))).toBe('same');
    expect(
      verdictOn(
        section,
        withSource([said(code, after)], () => 'other code'),
      ),
    ).toBe('worse');
  },
);

test.each(CHANGED_ELSEWHERE)('%s is known in a baseline that holds its whole message', (code, before, after) => {
  const content = literalContent(said(code, before), () => 'code');
  const section = { entries: [{ file: 'a.ts', label: `${code} ${before.split('\n')[0]}`, content }] };
  expect(identify([said(code, before)], 0, () => 'code')[0].formerId).toBe(`0:a.ts:${content}:1`);
  expect(verdictOn(section, withSource([said(code, before)]))).toBe('same');
  // Its label holds the whole of a message of one line, so that the hash can be checked.
  if (!before.includes('\n')) expect(verdictOn(section, withSource([said(code, after)]))).toBe('same');
  expect(
    verdictOn(
      section,
      withSource([said(code, before)], () => 'other code'),
    ),
  ).toBe('worse');
});

test.each([
  ["Property 'a' does not exist on type '{ b: 1; }'.", "Property 'c' does not exist on type '{ b: 1; }'."],
  ["Type 'A | undefined' is not 'A'.", "Type 'A | null' is not 'A'."],
  ['Expected 2 arguments, but got 1.', 'Expected 3 arguments, but got 1.'],
  ['Port 22 is open', 'Port 80 is open'],
])('"%s" and "%s" are two findings', (before, after) => {
  expect(verdictOn(sectionOf(withSource([said('', before)])), withSource([said('', after)]))).toBe('worse');
});

test('a file that is too long is one finding, whichever line passes the limit', () => {
  const long = (size, text) =>
    withSource([said('max-lines', `File has too many lines (${size}). Maximum allowed is 300.`, 301)], () => text);
  expect(verdictOn(sectionOf(long(412, 'a')), long(409, 'b'))).toBe('same');
});
