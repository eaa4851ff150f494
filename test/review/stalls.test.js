import { expect, test } from 'vitest';
import { commitOfMessage } from '../../packages/cli/src/account/commits.ts';
import { NO_REVIEW } from '../../packages/cli/src/account/review.ts';
import { describeBranch, suggestions } from '../../packages/cli/src/account/wording.ts';
import { summarize } from '../../packages/cli/src/display/summary.ts';
import { applyPolicy } from '../../packages/core/src/goal/policy.ts';

const parked = (line, reason, detail = '') => ({
  finding: { file: 'a.ts', line, code: 'E', message: 'wrong' },
  tried: [{ agent: 'claude', reason, detail }],
});

const stalled = (overrides) => ({
  ...{ status: 'stalled', detail: '', value: 3, durationMs: 0, branch: 'as-left', isLast: true, canResume: true },
  ...{ commits: [], iterations: [], parked: [], flaky: [], unjudged: [], review: NO_REVIEW },
  start: { value: 3, target: 0, branch: 'ralph/x', agents: ['claude'] },
  usage: { inputTokens: null, outputTokens: null, costUsd: null, contextFill: null },
  ...overrides,
});

const commands = (account) => suggestions(stalled(account)).map(({ command }) => command);

test('the summary says why findings are parked, and a shared reason once', () => {
  const account = stalled({
    parked: [parked(1, 'left', 'Ask Ann.'), parked(2, 'left', 'Ask Ann.'), parked(3, 'left', 'Ask Bo.')],
  });
  const text = summarize(account).flat(2).join('');
  expect(text.match(/a\.ts:\d|Ask \w+/g)).toEqual(['a.ts:1', 'Ask Ann', 'a.ts:2', 'a.ts:3', 'Ask Bo']);
});

test.each([
  ['no-edit', ['ralph resume --agent <agent>', 'ralph resume --retry-parked']],
  ['agent-failed', ['ralph resume', 'ralph resume --agent <agent>']],
  ['dropped', ['ralph resume --retry-parked']],
])('after %s, only what can help is suggested', (reason, expected) => {
  expect(commands({ parked: [parked(1, reason)] })).toEqual(expected);
});

test('a stall points to the last attempt that was refused', () => {
  const iterations = ['guard', 'check', 'no-edit'].map((reason, at) => ({ iteration: at + 1, reason }));
  expect(commands({ iterations })).toEqual(
    expect.arrayContaining(['ralph log --iteration 2', 'ralph diff --iteration 2']),
  );
  expect(commands({ iterations, status: 'limit' })).toEqual(['ralph log', 'ralph resume']);
});

test('a refused escape names the flag that allows it', () => {
  const reports = new Map([['types', { escapes: [{ file: 'a.ts', reason: 'An any.', instead: 'Type it.' }] }]]);
  const { objections } = applyPolicy(reports, [], { assertions: 'report', runtime: 'report', escapes: 0 });
  expect(objections).toMatchObject([{ instead: expect.stringMatching(/^Type it\. .*--allow-escapes/) }]);
});

test("a drop is not taken for a stranger's commit", () => {
  const commits = [
    { commit: '1', message: 'ralph: drop 2\n\nRalph-Drop: 2\n' },
    { commit: '3', message: 'Tidy up\n' },
  ].map(commitOfMessage);
  expect(describeBranch(stalled({ commits }))).toBe('holds 2 commits (1 by `ralph drop`, 1 not made by Ralph).');
});
