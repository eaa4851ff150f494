import { expect, test } from 'vitest';
import { objectionTo as inspect } from './attempt.js';

const PLAN = `# Shop

Must work offline.

## Now

- [x] Set up
- [ ] Add a *cart*
  - in blue
- [ ] Add checkout
  - verify: \`node paid.cjs\`
- [ ] Sign the contract (manual)

## Later

- [ ] Add search

## Notes

(none yet)
`;
const tick = (text, words = 'Add a') => text.replace(`[ ] ${words}`, `[x] ${words}`);

const objectionTo = (edit, options) => inspect(edit, { plan: PLAN, section: 'Now', ...options });

test.each(
  Object.entries({
    'a tick': tick,
    'notes anywhere': (text) =>
      tick(text).replace('(none yet)', '- Learnt a lot').replace('blue\n', 'blue\n  - see cart.js\n'),
    'a note on how it was verified': (text) => tick(text).replace('blue\n', 'blue\n  - verified: `exit 1`\n'),
    'a formatter': (text) =>
      tick(text)
        .replace('*cart*', '_cart_')
        .replace(/^( *)- /gm, '$1* ')
        .replaceAll('\n', '\r\n'),
  }),
)('%s passes', async (_, edit) => {
  expect(await objectionTo(edit)).toBe('');
});

test.each([
  ['adding a command', (text) => tick(text).replace('blue\n', 'blue\n  - verify: `exit 1`\n'), /gained a verify/],
  ['deleting', (text) => text.replace('- [ ] Add a *cart*\n', ''), /"Add a \*cart\*" was deleted/],
  ['rewording', (text) => tick(text).replace('*cart*', '*cart* stub'), /deleted, reworded or hidden/],
  ['skipping', (text) => text.replace('[ ] Add a', '[-] Add a'), /marked as skipped/],
  ['marking manual', (text) => text.replace('*cart*', '*cart*\n  (manual)'), /marked as manual/],
  ['a comment', (text) => text.replace(/- \[ \] Add a.*/, '<!--\n$&\n-->'), /hidden/],
  ['a fence', (text) => text.replace(/- \[ \] Add a.*/, '```\n$&\n```'), /hidden/],
  ['a new heading', (text) => text.replace('- [ ] Add a', '## Some day\n$&'), /moved out of the section/],
  ['a second tick', (text) => tick(tick(text), 'Add checkout'), /"Add checkout" was ticked, but it is not the task/],
  ['another task', (text) => tick(text, 'Add checkout'), /not the task that was given/],
  ['a tick outside the section', (text) => tick(tick(text), 'Add search'), /"Add search" was ticked/],
  ['a manual task', (text) => tick(tick(text), 'Sign'), /left to people/],
  ['un-ticking', (text) => tick(text).replace('[x] Set', '[ ] Set'), /"Set up" is no longer marked as done/],
  ['a new task', (text) => tick(text).replace('## Later', '- [x] Relax\n\n$&'), /"Relax" is new/],
  ['a weaker verify for later', (text) => tick(text).replace('node paid.cjs', 'exit 0'), /verify command changed/],
  ['a new verify for later', (text) => tick(text).replace('search', 'search\n  - verify: `exit 0`'), /verify command/],
  ['nesting', (text) => tick(text).replace('- [ ] Sign', '  $&'), /reordered or nested/],
  ['a dropped sub-item', (text) => tick(text).replace('  - in blue\n', ''), /"- in blue" was removed/],
  ['dropped prose', (text) => tick(text).replace('offline', 'online'), /"Must work offline\." was removed/],
])('%s is refused', async (_, edit, reason) => {
  expect(await objectionTo(edit)).toMatch(reason);
});

test.each([{}, { '.ralph/progress.txt': 'did it' }, { 'progress.md': 'did it' }, { 'old.js': '// old \n\n' }])(
  'a tick beside %j is not earned',
  async (files) => {
    expect(await objectionTo(tick, { files })).toMatch(/nothing changed outside plan\.md/);
  },
);

test('a verify command decides, and its output is in the objection', async () => {
  const edit = (text) => tick(text, 'Add checkout');
  const attempt = (script) => objectionTo(edit, { plan: tick(PLAN), files: { 'paid.cjs': script } });
  expect(await attempt("console.log('unpaid'); process.exit(4)")).toMatch(
    /`node paid\.cjs`, exited with 4\.\n {2}unpaid/,
  );
  expect(await attempt('')).toBe('');
});

test('a passing verify earns a tick without changes', async () => {
  expect(await objectionTo(tick, { plan: '# Now\n- [ ] Add a\n  - verify: `exit 0`', files: {} })).toBe('');
});

test('a change to a file that the verify command names is pointed out', async () => {
  const plan = '# Now\n- [ ] Add a\n  - verify: `node ./old.js`';
  expect(await objectionTo(tick, { plan, files: { 'old.js': '1' } })).toMatch(/^warning: .* changed old\.js/);
});

test('a parent is ticked with its last sub-task or after it, if its own verify passes', async () => {
  const nested = (...items) => `# Now\n- [ ] Top\n${items.map((item) => `  - ${item}\n`).join('')}`;
  const both = (text) => tick(tick(text), 'Top');
  expect(await objectionTo(both, { plan: nested('[ ] Add a') })).toBe('');
  expect(await objectionTo(both, { plan: nested('[x] Add a'), files: {} })).toBe('');
  expect(await objectionTo(both, { plan: nested('[ ] Add a', '[ ] Add b') })).toMatch(/before its sub-tasks/);
  const failing = nested('[ ] Add a', 'verify: `exit 1`');
  expect(await objectionTo(both, { plan: failing })).toMatch(/verify command of "Top"/);
  expect(await objectionTo(tick, { plan: tick(failing, 'Top') })).toMatch(/verify command of "Top"/);
});

test('a later task may not break the verify command of an earlier one, unless that does not count', async () => {
  const attempt = (first) =>
    objectionTo(tick, {
      plan: `# Now\n- ${first}\n  - verify: \`node old.js\`\n- [ ] Add a\n`,
      files: { 'old.js': 'process.exit(5)' },
    });
  expect(await attempt('[x] Set up')).toMatch(/^The verify command of "Set up", `node old\.js`, exited with 5/);
  for (const first of ['[x] Set up (manual)', '[-] Set up']) expect(await attempt(first)).toBe('');
});
