import fc from 'fast-check';
import { expect, test } from 'vitest';
import { formatBaseline, parseBaseline } from '../../packages/cli/src/ratchet/baseline.ts';
import { compare, snapshot } from '../../packages/cli/src/ratchet/compare.ts';
import { identify } from '../../packages/core/src/goal/identity.ts';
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

test("a union's order is no part of a finding, also against a baseline that was made from the printed message", () => {
  const printed = (union) => ({ file: 'a.ts', line: 1, code: 'TS2322', message: `Type 'X' is not '${union}'.` });
  const stable = (union) => ({ ...printed(union), stableMessage: withSortedUnions(printed(union).message) });
  for (const stored of [printed, stable]) {
    const verdict = (union) =>
      compare(sectionOf(partOf([stored('C | A | B')])), partOf([stable(union)]), () => false).verdict;
    expect(['C | A | B', 'A | B | C', 'B | C | A', 'A | B | D'].map(verdict)).toEqual([
      'same',
      'same',
      'same',
      'worse',
    ]);
  }
});

test('a test that was stored under its printed name is known by its key', () => {
  const printed = { file: 'a.ts', line: 1, code: 'test', message: 'adds (1st retry)', key: 'adds (1st retry)' };
  const now = partOf([{ ...printed, key: 'adds', stableMessage: 'adds' }]);
  expect(compare(sectionOf(partOf([printed])), now, () => false).verdict).toBe('same');
});
