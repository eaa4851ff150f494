import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { finishTask, withNote } from '../../packages/metrics/src/metrics/tasks/amend.ts';
import { tasks } from '../../packages/metrics/src/metrics/tasks/tasks.ts';
import { contextFor, temporaryFolder } from '../support/folder.js';
import { objectionTo } from './attempt.js';

const utf16le = (text) => Buffer.from(`\ufeff${text}`, 'utf16le');
const SAVED = {
  plainly: (text) => Buffer.from(text),
  'with a byte order mark': (text) => Buffer.from(`\ufeff${text}`),
  'with CRLF': (text) => Buffer.from(text.replaceAll('\n', '\r\n')),
  'with tabs': (text) => Buffer.from(text.replace(/^( {2})+/gm, (spaces) => '\t'.repeat(spaces.length / 2))),
  'without a final newline': (text) => Buffer.from(text.trimEnd()),
  'as Latin-1': (text) => Buffer.from(text, 'latin1'),
  'as UTF-16': utf16le,
  'as big-endian UTF-16': (text) => utf16le(text).swap16(),
};

const read = (path, content, options) => tasks(path, options).measure(contextFor(temporaryFolder({ [path]: content })));
const openIn = async (...args) => {
  const reading = await read(...args);
  return reading.findings?.map(({ message }) => message) ?? reading.reason;
};

const KIRO_PATH = '.kiro/specs/basket/tasks.md';
const KIRO = `# Implementation Plan: café

- [x] 1. Set up
- [-] 2. Build the basket
  - [~] 2.1 Add the model
    - _Requirements: 1.1_
  - [ ]* 2.2 Test the model
    - [ ] Empty baskets
  - [x]* 2.3 Test the set-up
- [ ] 3. Take payments
- [ ] 3.1 By card
- [ ]\\* 3.2 Test cards
- [ ] 4. Checkpoint - Ensure all tests pass

## Notes

- Tasks marked with \`*\` are optional
`;

const SPEC_KIT_PATH = 'specs/001-basket/tasks.md';
const SPEC_KIT = `# Tasks: café

## Format: \`[ID] [P?] [Story] Description\`

- **[P]**: Needs no other task

## Phase 1: Setup

- [X] T001 Make the folders
- [ ] T002 [P] [US1] Add the model
- [-] T003 Add wish lists
- [P] T004 Add the totals
- [P] = in parallel
- [ ] T005 [US1] Run quickstart.md

## Parallel Opportunities

- [P] T002 and T004

## Notes

- [P] tasks touch different files
- [Story] names the user story

## Validation Checklist

- [ ] Each task names a file
`;

const PRD = `{
  "project": "Shop",
  "branchName": "ralph/café",
  "userStories": [
    { "id": "US-1", "title": "Set up", "priority": 1, "passes": true },
    { "id": "US-2", "title": "Pay", "priority": 10, "passes": false, "notes": "" },
    {
      "id": "US-3",
      "title": "Basket",
      "description": "Never write \\"passes\\": false",
      "acceptanceCriteria": ["total < 100", "Verify: \`sum\` is shown"],
      "priority": 2,
      "passes" :  false,
      "notes": "old"
    }
  ]
}
`;

describe.each([
  {
    path: KIRO_PATH,
    text: KIRO,
    open: [
      '2.1 Add the model',
      '2. Build the basket',
      '3.1 By card',
      '3. Take payments',
      '4. Checkpoint - Ensure all tests pass',
    ],
    ticked: KIRO.replace('[-]', '[x]').replace('[~]', '[x]'),
  },
  {
    path: SPEC_KIT_PATH,
    text: SPEC_KIT,
    open: ['T002 [P] [US1] Add the model', 'T004 Add the totals', 'T005 [US1] Run quickstart.md'],
    ticked: SPEC_KIT.replace('[ ] T002', '[x] T002'),
  },
  { path: 'prd.json', text: PRD, open: ['US-3: Basket', 'US-2: Pay'], ticked: PRD.replace(':  false', ':  true') },
])('$path', ({ path, text, open, ticked }) => {
  test.each(Object.keys(SAVED))('saved %s is read, and ticked byte for byte', async (how) => {
    const save = SAVED[how];
    const { findings } = await read(path, save(text));
    expect(findings.map(({ message }) => message)).toEqual(open);
    expect(await finishTask(save(text), { path }, findings[0].key)).toEqual(save(ticked));
  });

  test('takes an honest tick, and none without work', async () => {
    expect(await objectionTo(() => ticked, { path, plan: text })).toBe('');
    expect(await objectionTo(() => ticked, { path, plan: text, files: {} })).toMatch(/nothing changed outside/);
  });
});

test("Kiro's marks hold from inside its folder and in a copy, but in no other plan", async () => {
  const plan = '- [-] 1. Basket\n  - [ ] 1.1 Model\n- [ ] 2. Pay\n- [ ] 2.1 By card\n';
  const inside = contextFor(join(temporaryFolder({ [KIRO_PATH]: plan }), KIRO_PATH, '..'));
  expect((await tasks('tasks.md').measure(inside)).value).toBe(4);
  expect(await openIn('docs/tasks.md', KIRO)).toEqual(await openIn(KIRO_PATH, KIRO));
  for (const path of ['tasks.md', '.kiro/steering/tasks.md'])
    expect(await openIn(path, plan)).toEqual(['2. Pay', '2.1 By card']);
  expect(await openIn('plan.md', KIRO)).toMatch(/line 7: - \[ \]\* 2\.2[^]*only in a tasks\.md of Kiro/);
});

test("spec-kit's notes are tasks in any other plan", async () => {
  expect(await openIn('tasks.md', '- [ ] a\n\n## Notes\n\n- [P] b')).toEqual(['a', 'b']);
  expect(await openIn('plan.md', '- [ ] T001 a\n\n## Notes\n\n- [P] b')).toEqual(['T001 a', 'b']);
});

test("Kiro's star may touch the task's number", async () => {
  expect(await openIn(KIRO_PATH, '- [ ] 1. Build\n- [ ]*2. Test\n')).toEqual(
    await openIn(KIRO_PATH, '- [ ] 1. Build\n'),
  );
  expect(await openIn('plan.md', '- [ ] 1. Build\n- [ ]*2. Test\n')).toContain('only in a tasks.md of Kiro');
});

test("one task that starts like a number of spec-kit's does not make a file theirs", async () => {
  const text = '- [x] T480: mend the driver\n\n## Validation Checklist\n\n- [ ] It prints\n';
  expect(await openIn('tasks.md', text)).toEqual([expect.stringContaining('It prints')]);
});

test('optional tasks are reported, and an agent may neither make one nor tick one', async () => {
  expect((await read(KIRO_PATH, KIRO)).notices.join()).toMatch(/3 tasks optional, and not counted:\n.*:7: 2\.2/);
  const attempt = (from, to) => objectionTo((text) => text.replace(from, to), { path: KIRO_PATH, plan: KIRO });
  expect(await attempt('[~] ', '[ ]* ')).toMatch(/was marked as optional/);
  expect(await attempt('[ ]* ', '[x]* ')).toMatch(/was ticked, but it is optional/);
});

test.each([
  [KIRO_PATH, '- [ ] 4. Final checkpoint - Ensure all tests pass'],
  [SPEC_KIT_PATH, '- [ ] T005 [P] [US1] Run the tests'],
])('in %s a task that only checks needs no change, if there is a check', async (path, plan) => {
  const attempt = (options) => objectionTo((text) => text.replace('[ ]', '[x]'), { path, plan, files: {}, ...options });
  expect(await attempt({ checks: ['npm test'] })).toMatch(/^warning: .* Only the checks stand behind it\.$/);
  expect(await attempt({})).toMatch(/^The task .* With a --check/);
  expect(await attempt({ checks: ['npm test'], path: 'plan.md' })).toMatch(/^The task .* and notes\.$/);
});

describe('prd.json', () => {
  const attempt = (edit, options) =>
    objectionTo(
      (text) => {
        const prd = JSON.parse(text);
        prd.userStories[2].passes = true;
        edit(prd.userStories, prd);
        return JSON.stringify(prd);
      },
      { path: 'prd.json', plan: PRD, ...options },
    );

  test('may be formatted anew, with other notes and its fields in another order', async () => {
    const edit = (stories) => {
      stories[2] = { ...Object.fromEntries(Object.entries(stories[2]).reverse()), notes: 'new' };
    };
    expect(await attempt(edit)).toBe('');
  });

  test.each([
    ['deleting', (stories) => stories.splice(1, 1), /"US-2: Pay" was deleted/],
    ['rewording', (stories) => Object.assign(stories[2], { title: 'Stub' }), /"US-3: Basket" was deleted, reworded/],
    ['a lost criterion', (stories) => stories[2].acceptanceCriteria.pop(), /acceptanceCriteria.* removed or reworded/],
    ['another sign', (stories) => stories[2].acceptanceCriteria.splice(0, 1, 'total > 100'), /acceptanceCriteria/],
    ['another priority', (stories) => Object.assign(stories[1], { priority: 99 }), /priority: 10/],
    ['a second tick', (stories) => Object.assign(stories[1], { passes: true }), /not the task that was given/],
    ['a new story', (stories) => stories.push({ title: 'Relax', passes: true }), /"Relax" is new/],
    ['another project', (_, prd) => Object.assign(prd, { project: 'Toy' }), /project: "Shop"/],
  ])('%s is refused', async (_, edit, reason) => {
    expect(await attempt(edit)).toMatch(reason);
  });

  test('a criterion that is only a verify command must pass', async () => {
    const plan = PRD.replace('`sum` is shown', '`exit 3`');
    expect(await attempt(() => {}, { plan })).toMatch(/`exit 3`, exited with 3/);
  });

  test('a finding holds what the story asks for', async () => {
    const [{ line, detail }] = (await read('prd.json', PRD)).findings;
    expect([line, detail]).toEqual([
      7,
      expect.stringMatching(/description: Never[^]*Criteria:\n- total < 100\n- Verify/),
    ]);
  });

  test('comments and trailing commas do no harm', async () => {
    expect(await openIn('prd.json', '{"userStories": [ // soon\n{"title": "a", "passes": false,},]}')).toEqual(['a']);
  });

  test.each([
    ['', /is not valid JSON/],
    [PRD.replace('"Pay",', '"Pay"'), /is not valid JSON: .*\(6:\d+\)/],
    ['['.repeat(100_000), /is not valid JSON/],
    ['{"userStories": []}', /has no tasks/],
    ['[{"passes": false}]', /has no tasks.*"userStories"/],
    [PRD.replace(':  false', ': "true"'), /line 13: "passes" must be true or false/],
    [PRD.replace(', "passes": true', ''), /line 5: "passes" must be true or false/],
    ['{"userStories": ["a"]}', /line 1: it must be an object/],
  ])('a faulty file is invalid, never zero (%#)', async (text, reason) => {
    expect(await openIn('prd.json', text)).toMatch(reason);
  });

  test('it has no sections', async () => {
    expect(await openIn('prd.json', PRD, { section: 'Pay' })).toMatch(/--section does not apply/);
  });

  test.each([
    [undefined, '"old"', '"old\\nsay \\"é\\""'],
    ['US-2: Pay', '"notes": ""', '"notes": "say \\"é\\""'],
    ['US-1: Set up', '"passes": true', '"passes": true, "notes": "say \\"é\\""'],
  ])('a note about %s goes into that story, or the next', async (about, from, to) => {
    const noted = await withNote(Buffer.from(PRD), 'prd.json', { text: 'say "é"', about });
    expect(noted.toString()).toBe(PRD.replace(from, to));
  });
});
