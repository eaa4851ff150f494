import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Backlog } from '../../packages/core/src/goal/backlog.ts';
import { LARGE, SMALL } from '../../packages/core/src/goal/batch-size.ts';
import { identify } from '../../packages/core/src/goal/identity.ts';

/** Findings in files of these sizes. */
const inFiles = (...counts) =>
  identify(
    counts.flatMap((count, file) =>
      Array.from({ length: count }, (_, line) => ({ file: `f${1000 + file}`, line, code: '', message: 'm' })),
    ),
    0,
    () => '',
  );
const numbered = (count) => inFiles(...Array(count).fill(1));
const backlogOf = (options) =>
  new Backlog({ rungs: 1, retries: 2, workers: 1, size: LARGE, ordered: false, ...options });
const failure = (kind = 'failed') => ({ kind, try: { agent: 'a', reason: kind, detail: '' } });

/** Plays a run. For each batch, `agent` gives the findings that it fixes, or a kind of failure. */
function play(findings, agent, options) {
  const backlog = backlogOf(options);
  const [batches, parked] = [[], []];
  let open = findings;
  for (let batch; (batch = backlog.take(open, [], 0)) && batches.length < 3000; ) {
    batches.push(batch);
    const did = agent(batch);
    if (Array.isArray(did)) open = open.filter((item) => !did.includes(item));
    const landed = { kind: 'landed', open: new Set(open.map(({ id }) => id)) };
    const defeats = backlog.settle(batch, Array.isArray(did) ? landed : failure(did));
    parked.push(...defeats.map(({ item }) => ({ item, batch })));
    open = open.filter((item) => !defeats.some((defeat) => defeat.item === item));
  }
  expect(open).toEqual([]);
  return { batches, parked, sizes: batches.map(({ items }) => items.length) };
}

const upTo = (most) => (batch) => (batch.items.length <= most ? batch.items : 'failed');

test('a capable agent gets everything in one call, and a weaker one 300 in the next', () => {
  expect(play(numbered(5000), upTo(5000)).sizes).toEqual([5000]);
  const backlog = backlogOf();
  const sizes = [1, 2, 3, 4].map(() => {
    const batch = backlog.take(numbered(5100), [], 0);
    backlog.settle(batch, failure());
    return batch.items.length;
  });
  expect(sizes).toEqual([5100, 300, 60, 15]);
});

test('causes that several areas share go first and alone, and what they leave takes one round', () => {
  const [backlog, all] = [backlogOf({ workers: 4 }), inFiles(...Array(40).fill(10))];
  const causes = [{ cause: { file: 'shared' }, items: all.filter(({ line }) => line < 3) }];
  const first = backlog.take(all, causes, 0);
  expect([first.isShared, first.items.length, backlog.take(all, causes, 0)]).toEqual([true, 120, undefined]);
  const rest = all.filter(({ line }) => line > 0);
  backlog.settle(first, { kind: 'landed', open: new Set(rest.map(({ id }) => id)) });
  expect([1, 2, 3, 4].map(() => backlog.take(rest, causes, 0).items.length)).toEqual([90, 90, 90, 90]);
});

test('a cause within one area delays nobody, and areas follow the imports and not the names', () => {
  const all = inFiles(...Array(20).fill(10));
  const odd = all.filter(({ file }) => Number(file.slice(1)) % 2 === 1);
  const imports = new Map(all.map(({ file }) => [file, [`f${Number(file.slice(1)) + 2}`]]));
  const causes = [{ cause: { file: 'f1001' }, items: odd }];
  const backlog = backlogOf({ workers: 2 });
  const [, second] = [1, 2].map(() => backlog.take(all, causes, 0, imports));
  expect([second.isShared, second.items]).toEqual([undefined, odd]);
});

test('an agent that manages only 15 gets that few on its third call, and is seldom given more again', () => {
  const { sizes } = play(numbered(300), upTo(15));
  expect(sizes.slice(0, 3)).toEqual([300, 60, 15]);
  expect(sizes.filter((size) => size > 15).length).toBeLessThanOrEqual(4);
});

test('whatever an agent manages, all is fixed and nothing is parked', () => {
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 400 }), fc.integer({ min: 1, max: 100 }), (count, most) => {
      expect(play(numbered(count), upTo(most)).parked).toEqual([]);
    }),
    { seed: 11, numRuns: 40 },
  );
});

test('an agent that manages four or more is given that few before six failures stall the run', () => {
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 400 }), fc.integer({ min: 4, max: 20 }), (count, most) => {
      expect(
        Math.min(
          ...play(numbered(count), upTo(most))
            .sizes.filter((size) => size <= 300)
            .slice(0, 6),
        ),
      ).toBeLessThanOrEqual(most);
    }),
    { seed: 11, numRuns: 60, examples: [[40, 10]] },
  );
});

test('a batch of which little was fixed is followed by a small one, and a chance failure is soon made up for', () => {
  expect(play(numbered(300), ({ items }) => items.slice(0, 10)).sizes[1]).toBeLessThanOrEqual(20);
  let calls = 0;
  expect(play(numbered(900), ({ items }) => (calls++ === 0 ? 'failed' : items)).sizes.length).toBeLessThanOrEqual(6);
});

test('BLOCKED on a large batch parks only the finding that is to blame', () => {
  const all = numbered(300);
  const { parked } = play(all, ({ items }) => (items.includes(all[7]) ? 'blocked' : items));
  expect(parked.map(({ item }) => item)).toEqual([all[7]]);
});

test('findings that always fail are each parked alone, after the whole ladder', () => {
  const kinds = fc.constantFrom('failed', 'declined', 'blocked', 'overflow');
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 40 }), fc.integer({ min: 1, max: 3 }), kinds, (count, rungs, kind) => {
      const { parked } = play(numbered(count), () => kind, { rungs });
      expect(parked.map(({ batch }) => [batch.items.length, batch.rung])).toEqual(Array(count).fill([1, rungs - 1]));
    }),
    { seed: 11 },
  );
});

test.each([
  ['blocked', [12, 4]],
  ['declined', [12, 4, 4, 4]],
])('four findings that were passed over and then %s are parked together', (kind, expected) => {
  const all = numbered(12);
  const { sizes, parked } = play(all, ({ items }) => (items.length > 4 ? all.slice(4) : kind));
  expect([sizes, parked.length]).toEqual([expected, 4]);
});

test('findings that were passed over and then broke a check are still told apart', () => {
  const all = numbered(12);
  const agent = ({ items }) => (items.length > 4 ? all.slice(4) : items.includes(all[0]) ? 'failed' : items);
  expect(play(all, agent).parked.map(({ item }) => item)).toEqual([all[0]]);
});

test('findings that are left climb at once, and reach the next agent together and with their reasons', () => {
  const [backlog, all] = [backlogOf({ rungs: 2, size: 2 }), numbered(4)];
  const reason = (detail) => ({ agent: 'a', reason: 'left', detail });
  for (const at of [0, 2]) {
    const batch = backlog.take([...new Set([all[0], ...all.slice(at)])], [], 0);
    const landed = { kind: 'landed', open: new Set([all[at].id]) };
    expect(backlog.settle(batch, landed, new Map([[all[at], reason(`why ${at}`)]]))).toEqual([]);
  }
  const top = backlog.take([all[0], all[2]], [], 0);
  expect(top).toMatchObject({ rung: 1, items: [all[0], all[2]], history: [{ detail: 'why 0' }, { detail: 'why 2' }] });
  expect(backlog.settle(top, failure('declined'), new Map([[all[2], reason('no')]]))).toMatchObject([
    { item: all[2], history: [{ detail: 'why 2' }, { detail: 'no' }] },
  ]);
});

test('every worker gets a fair share at once, however the findings lie in files', () => {
  const files = fc.array(fc.integer({ min: 1, max: 150 }), { minLength: 1, maxLength: 12 });
  fc.assert(
    fc.property(files, (counts) => {
      const all = inFiles(...counts);
      fc.pre(all.length >= 100 && all.length <= 900);
      const backlog = backlogOf({ workers: 4 });
      const batches = [1, 2, 3, 4].map(() => backlog.take(all, [], 0)?.items ?? []);
      expect(new Set(batches.flat()).size).toBe(all.length);
      expect(Math.min(...batches.map(({ length }) => length))).toBeGreaterThan(0);
      expect(Math.max(...batches.map(({ length }) => length))).toBeLessThanOrEqual(all.length * 0.4);
    }),
    { seed: 11 },
  );
});

test('what large batches leave behind waits for them all, and then takes one call', () => {
  const [backlog, all] = [backlogOf({ workers: 2 }), numbered(200)];
  const [first, second] = [backlog.take(all, [], 0), backlog.take(all, [], 0)];
  const landed = (open) => ({ kind: 'landed', open: new Set(open.map(({ id }) => id)) });
  backlog.settle(first, landed(all.slice(60)));
  expect(backlog.take(all.slice(60), [], 0)).toBeUndefined();
  const rest = all.slice(95, 105);
  backlog.settle(second, landed(rest));
  expect(backlog.take(rest, [], 0).items).toEqual(rest);
});

test("the user's size is kept after failures, and a failed batch waits behind the untried", () => {
  const all = numbered(60);
  let calls = 0;
  const { batches } = play(all, ({ items }) => (calls++ === 0 ? 'failed' : items), { size: 20 });
  expect(batches.map(({ items }) => items)).toEqual([
    all.slice(0, 20),
    all.slice(20, 40),
    all.slice(40),
    all.slice(0, 20),
  ]);
});

test('after an overflow the halves come before larger batches', () => {
  expect(play(numbered(12), () => 'overflow').sizes.slice(0, 5)).toEqual([12, 6, 3, 2, 1]);
});

test('a cause comes first and whole, with the rest of its files before other files', () => {
  const items = inFiles(4, 12, 3);
  const causes = [{ cause: {}, items: items.slice(4, 12) }];
  const take = (size) => backlogOf({ size }).take(items, causes, 0).items;
  expect(take(13)).toEqual(items.slice(4, 16));
  expect(take(5)).toEqual(items.slice(4, 9));
  expect(take(SMALL).slice(0, 8)).toEqual(causes[0].items);
});

test('a batch is on offer just when one can be taken, and asking changes none', () => {
  const fates = fc.array(fc.constantFrom('landed', 'failed', 'overflow', 'conflict', 'busy'), { maxLength: 20 });
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 150 }), fates, (count, all) => {
      const [asked, unasked] = [backlogOf({ workers: 3 }), backlogOf({ workers: 3 })];
      let open = numbered(count);
      for (const fate of all) {
        const isOffered = asked.offers(open, 0);
        const [batch, twin] = [asked.take(open, [], 0), unasked.take(open, [], 0)];
        expect([isOffered, batch]).toEqual([twin !== undefined, twin]);
        if (!batch || fate === 'busy') continue;
        if (fate === 'landed') open = open.filter((item) => !batch.items.slice(0, 5).includes(item));
        const settlement = { ...failure(fate), open: new Set(open.map(({ id }) => id)) };
        if (fate === 'conflict') delete settlement.try;
        asked.settle(batch, settlement);
        unasked.settle(twin, settlement);
      }
    }),
    { seed: 7, numRuns: 40 },
  );
});
