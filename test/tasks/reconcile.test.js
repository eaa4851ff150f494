import { expect, test } from 'vitest';
import { reconcilePlan } from '../../packages/metrics/src/metrics/tasks/reconcile.ts';

const tick = (text, words = '') => text.replace(`[ ] ${words}`, `[x] ${words}`);
const branch = (before, after) => ({ side: 'branch', before: Buffer.from(before), after: Buffer.from(after) });
const user = (after) => ({ side: 'user', after: Buffer.from(after) });

async function reconcile(history, text, { merged = text, path = 'plan.md' } = {}) {
  const bytes = await reconcilePlan({ path, user: Buffer.from(text), merged: Buffer.from(merged), history });
  return bytes.toString().replace(/\d{4}-\d\d-\d\d: /g, '');
}

const PLAN = '## Shop\n\n- [ ] Cart\n  - in blue\n  - verify: `x`\n';
const DONE = [branch(PLAN, tick(PLAN))];

test.each(
  Object.entries({
    'a new task above it': PLAN.replace('- [ ]', '- [-] New\n$&'),
    'another heading': PLAN.replace('Shop', 'Store'),
    'a formatter': PLAN.replace('in blue', 'in\n    *blue*').replaceAll('- ', '* ').replaceAll('\n', '\r\n'),
    'the loss of a sub-item': PLAN.replace('  - in blue\n', ''),
    'the loss of its verify command': PLAN.replace('  - verify: `x`\n', ''),
    'a twin under another heading': `${PLAN}\n## Later\n\n- [ ] Cart\n`,
  }),
)('an earned tick outlasts %s', async (_, text) => {
  expect(await reconcile(DONE, text, { merged: tick(PLAN) })).toBe(tick(text, 'Cart'));
});

test.each(
  Object.entries({
    'other words': PLAN.replace('Cart', 'Basket'),
    'a second line': PLAN.replace('Cart', 'Cart\n  with wheels'),
    'another sub-item': PLAN.replace('blue', 'red'),
    'a further sub-item': `${PLAN}  - with wheels\n`,
    'another verify command': PLAN.replace('`x`', '`x*`'),
    'a further verify command': `${PLAN}  - verify: \`y\`\n`,
  }),
)('a task is open again with %s, though git merges its tick', async (_, text) => {
  expect(await reconcile(DONE, text, { merged: tick(text) })).toBe(text);
});

test.each([
  ['name the key `id`', 'name the key `_id`'],
  ['name the key id', 'name the key _id'],
  ['compute x * 2', 'compute x ** 2'],
  ['add user_id', 'add userid'],
  ['match `\\d`', 'match `d`'],
  ['Roles\n  - match `**/*.ts`', 'Roles\n  - match `*/*.ts`'],
  [
    'Roles\n  - admin\n    - reads\n  - guest\n    - deletes',
    'Roles\n  - admin\n    - deletes\n  - guest\n    - reads',
  ],
])('%j is not done by a tick on other marks or another nesting', async (was, now) => {
  const [before, after] = [was, now].map((text) => `- [ ] ${text}\n`);
  expect(await reconcile([branch(before, tick(before))], after, { merged: tick(after) })).toBe(after);
});

test('most of a section keeps its ticks under a new heading, though one task is reworded', async () => {
  const plan = '## A\n- [ ] a\n- [ ] b\n- [ ] c\n- [ ] wrte\n';
  const edited = plan.replace('A', 'B').replace('wrte', 'write');
  expect(await reconcile([branch(plan, tick(plan))], edited)).toBe(tick(edited));
});

test.each(['Rename _id to user_id in *all* files', 'It must *never\n  throw* here', 'Match *.ts in *all* folders'])(
  "Prettier's emphasis in %j is no rewording",
  async (text) => {
    const [before, after] = [text, text.replace(/\*(\w[^*]*)\*/, '_$1_')].map((each) => `- [ ] ${each}\n`);
    expect(await reconcile([branch(before, tick(before))], after)).toBe(tick(after));
  },
);

test('emphasis and escapes are no rewording', async () => {
  const before = '- [ ] Add __the *new* `a_b`__ as _id, 2 * 3\n  - *Requirements: 1.1*\n    - in blue\n';
  const after = '- [ ] Add **the _new_ `a_b`** as \\_id, 2 \\* 3\n    - _Requirements: 1.1_\n        - in **blue**\n';
  expect(await reconcile([branch(before, tick(before))], after)).toBe(tick(after));
});

test.each([
  ['among new tasks under a new heading', '## Pay\n- [ ] pay\n- [ ] test\n', false],
  ['alone under a new heading', '## Cart\n- [ ] cart\n## Later\n- [ ] test\n', true],
  ['in its renamed section, beside a new task', '## Basket\n- [ ] cart\n- [ ] test\n- [ ] pay\n', true],
  ['under its extended heading, beside a reworded task', '## Cart: v2\n- [ ] a cart\n- [ ] test\n', true],
  ['beside a new task under an old heading', '## Docs\n- [ ] docs\n- [ ] pay\n- [ ] test\n', true],
])('the words of a done task %s', async (_, text, isDone) => {
  const plan = '## Cart\n- [ ] cart\n- [ ] test\n## Docs\n- [ ] docs\n';
  expect(await reconcile([branch(plan, tick(plan, 'test'))], text)).toBe(isDone ? tick(text, 'test') : text);
});

test('a tick does not pass to a twin, or to the same words under another task', async () => {
  const twins = '## A\n- [ ] Test it\n## B\n- [ ] Test it\n';
  const second = '## B\n- [ ] Test it\n';
  expect(await reconcile([branch(twins, tick(twins))], second)).toBe(second);
  expect(await reconcile([branch(twins, twins.replace(second, tick(second)))], second)).toBe(tick(second));
  const nested = '- [ ] Cart\n  - [ ] Test it\n';
  const renamed = nested.replace('Cart', 'Search');
  expect(await reconcile([branch(nested, tick(nested, 'Test'))], renamed)).toBe(renamed);
});

test('a restored task is still done, unless a new task may have taken its place meanwhile', async () => {
  const [both, rest, reworded] = ['- [ ] a\n- [ ] b\n', '- [ ] b\n', '- [ ] A\n- [ ] b\n'];
  const after = (text) => [branch(both, tick(both)), user(text), branch(text, tick(text))];
  expect(await reconcile(after(rest), both, { merged: tick(rest) })).toBe(tick(tick(both)));
  expect(await reconcile(after(reworded), both, { merged: tick(reworded) })).toBe(both);
});

test('a tick is gone once it is dropped from the branch, or the user has held it and cleared it', async () => {
  const merged = tick(PLAN);
  expect(await reconcile([...DONE, branch(merged, PLAN)], PLAN)).toBe(PLAN);
  expect(await reconcile([...DONE, user(merged), user(PLAN)], PLAN, { merged })).toBe(PLAN);
  expect(await reconcile([user(merged), user(PLAN), ...DONE], PLAN)).toBe(merged);
});

test('notes stay in place where git can merge them, and else go under Notes', async () => {
  const noted = `${tick(PLAN)}  - see cart.js\n`;
  const [history, intro] = [[branch(PLAN, noted)], 'Read the spec.\n\n'];
  expect(await reconcile(history, intro + PLAN, { merged: intro + noted })).toBe(intro + noted);
  const rebuilt = `${intro}${tick(PLAN)}\n## Notes\n- see cart.js\n`;
  expect(await reconcile(history, intro + PLAN)).toBe(rebuilt);
  expect(await reconcile(history, intro + PLAN, { merged: noted })).toBe(rebuilt);
  expect(await reconcile([...history, user(noted)], tick(PLAN), { merged: noted })).toBe(tick(PLAN));
});

test('a task that someone adds on the branch stays, but one that they skip there does not stay skipped', async () => {
  const [plan, added, skipped] = ['- [ ] a\n', '- [ ] a\n- [ ] b\n', '- [-] a\n'];
  expect(await reconcile([branch(plan, added)], plan, { merged: added })).toBe(added);
  expect(await reconcile([branch(plan, skipped)], plan, { merged: skipped })).toBe(plan);
});

test('a task that Kiro shows as in progress gets its tick', async () => {
  const [history, path] = [[branch('- [ ] 1. a\n', '- [x] 1. a\n')], '.kiro/specs/shop/tasks.md'];
  expect(await reconcile(history, '- [-] 1. a\n', { path })).toBe('- [x] 1. a\n');
});

test('a story keeps its tick and notes under a new priority, but not under a new criterion', async () => {
  const prd = (fields) =>
    JSON.stringify({ userStories: [{ title: 'Cart', acceptanceCriteria: ['adds'], passes: false, ...fields }] });
  const history = [branch(prd({ notes: '' }), prd({ passes: true, notes: 'see cart.js' }))];
  const after = (fields) => reconcile(history, prd({ ...fields, notes: '' }), { path: 'prd.json' });
  expect(await after({ priority: 2 })).toBe(prd({ priority: 2, passes: true, notes: 'see cart.js' }));
  const acceptanceCriteria = ['adds', 'removes'];
  expect(await after({ acceptanceCriteria })).toBe(prd({ acceptanceCriteria, notes: 'see cart.js' }));
});
