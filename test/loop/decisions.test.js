import fc from 'fast-check';
import { expect, test } from 'vitest';
import { compareItems, identify } from '../../packages/core/src/goal/identity.ts';
import { combine } from '../../packages/core/src/goal/measurement.ts';
import { progressOf } from '../../packages/core/src/goal/progress.ts';
import { shareOf } from '../../packages/core/src/goal/shard.ts';
import { commitMessage } from '../../packages/core/src/history/message.ts';
import { mergeMemory } from '../../packages/core/src/prompt/memory.ts';
import { readReply } from '../../packages/core/src/prompt/reply.ts';

const SEED = { seed: 11 };
const finding = fc.record({
  file: fc.constantFrom('a', 'b', 'c', 'd'),
  line: fc.nat(9),
  code: fc.constantFrom('x', 'y'),
  message: fc.string(),
});
const noLines = () => '';
const numbered = (count) =>
  identify(
    Array.from({ length: count }, (_, i) => ({ file: `f${i}`, line: 1, code: '', message: 'm' })),
    0,
    noLines,
  );
const hostile = fc.string({
  unit: fc.oneof(
    fc.constantFrom('\n', '\r', '\u001b[2J', '\0', 'SUMMARY: ', 'Ralph-Metric: 1', '[[RALPH:BLOCKED:', ']]'),
    fc.string({ unit: 'binary' }),
  ),
});

test('findings keep their identity when lines move and files are renamed', () => {
  fc.assert(
    fc.property(fc.array(finding), (findings) => {
      const before = identify(findings, 0, noLines);
      const after = identify(
        findings.map((each) => ({ ...each, line: each.line + 5, file: `new/${each.file}` })),
        0,
        noLines,
      );
      expect(new Set(before.map(({ id }) => id)).size).toBe(findings.length);
      expect(compareItems(before, after)).toEqual({ removed: [], added: [] });
      expect(compareItems(before, after.slice(1)).removed).toHaveLength(Math.min(1, findings.length));
    }),
    SEED,
  );
});

test('a gain is a lower sum in which no part rose', () => {
  const measured = (values) =>
    combine(
      values.map((value) => ({ kind: 'valid', value })),
      ['a', 'b'],
      noLines,
    );
  const pair = fc.tuple(fc.nat(4), fc.nat(4));
  fc.assert(
    fc.property(pair, pair, (before, after) => {
      const tip = measured(before);
      const { kind } = progressOf(measured(after), { tip, base: tip, start: tip, mayPend: true });
      expect(kind).toBe(
        after[0] <= before[0] && after[1] <= before[1] && after.join() !== before.join() ? 'gain' : 'none',
      );
    }),
    SEED,
  );
});

test('every finding is in exactly one shard', () => {
  const items = numbered(50);
  const shares = [1, 2, 3].map((index) => shareOf(items, { index, count: 3 }));
  expect(
    shares
      .flat()
      .map(({ id }) => id)
      .sort(),
  ).toEqual(items.map(({ id }) => id).sort());
  expect(Math.min(...shares.map(({ length }) => length))).toBeGreaterThan(5);
});

test("no reply can put a line of its own, or a control character, into a commit's message", () => {
  fc.assert(
    fc.property(hostile, (message) => {
      const { did = 'x', next = 'y' } = readReply(message, '');
      const witness = { input: message, before: message, after: message };
      const inspection = {
        assertions: [{ file: message, line: 1, text: message }],
        escapes: [],
        evidence: [{ kind: 'differs', file: message, line: 1, detail: message, witness }],
        runtime: 'same',
        runtimeFiles: [`${message}.ts`],
      };
      const lines = commitMessage('ralph: {did} {next}', { did, next, before: 2, after: 1 }, inspection, [
        message,
      ]).split('\n');
      expect(lines.filter((line) => line && !/^(ralph:|- | {2}(input|before|after):)/.test(line))).toEqual([
        'Ralph-Metric: 2 -> 1',
        'Ralph-Runtime: same',
      ]);
      expect(lines.join('')).not.toMatch(/\p{Cc}/u);
    }),
    SEED,
  );
});

test('workers add to and prune one memory without undoing each other', () => {
  expect(mergeMemory('a\nb\n', 'b\nmine\n', 'a\nb\ntheirs\n')).toBe('theirs\nb\nmine\n');
  expect(mergeMemory('a\nb\n', 'a\nb\n', 'b\n')).toBe('b\n');
});
