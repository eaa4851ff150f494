import { expect, test } from 'vitest';
import { withoutCommands } from '../../packages/core/src/history/defuse.ts';
import { commitMessage, readMessage } from '../../packages/core/src/history/message.ts';
import { isAutomation } from '../../packages/core/src/judge/automation.ts';
import { disarmPlan } from '../../packages/metrics/src/metrics/tasks/disarm.ts';

const messageWith = (text, template = '{did}') =>
  commitMessage(
    template,
    { did: text, next: '', before: 1, after: 0, agent: 'a', iteration: 1 },
    { assertions: [{ file: 'a.ts', line: 1, text }], escapes: [], evidence: [], runtime: 'same', runtimeFiles: [] },
    [text],
  );

const COMMANDS = [
  'fixes #12',
  'Closes: owner/repo#3',
  'resolved GH-4',
  'closing https://example.com/a/b/issues/5',
  'Implements ENG-7',
  '[skip ci]',
  '[CI SKIP]',
  '[no ci]',
  '[skip actions]',
  '***NO_CI***',
  'skip-checks: true',
];

test.each([...COMMANDS, 'cc @someone', '(@org/team)'])('%s is no order in a commit, and reads back whole', (text) => {
  const message = messageWith(text);
  expect(message).not.toContain(text);
  expect(readMessage(message)).toMatchObject({ summary: text, assertions: [{ text }] });
});

test.each(COMMANDS)('%s is no order in a pull request', (text) => {
  expect(withoutCommands(text)).not.toContain(text);
});

test("the user's template may give orders, but an agent cannot complete one", () => {
  expect(messageWith('tidy', '{did} [skip ci] fixes #1')).toContain('tidy [skip ci] fixes #1');
  expect(messageWith('#12', 'fix {did}')).not.toContain('#12');
});

test('ordinary words stay as they are', () => {
  const text = 'fix this.#size for dev@example.com in src/@types/a.ts, and skip [0]';
  expect(messageWith(text).split('\n')[0]).toBe(text);
});

test('workflows, hooks and settings are told from ordinary files', () => {
  const run = [
    '.github/workflows/ci.yml',
    '.GitHub/actions/a/index.js',
    '.github',
    '.gitlab-ci.yml',
    'web/.husky/pre-push',
  ];
  const more = ['lefthook.yml', '.pre-commit-config.yaml', '.claude/settings.json', '.mcp.json', 'opencode.jsonc'];
  const plain = ['.github/CODEOWNERS', 'src/hooks/use.ts', 'src/workflows/ci.yml', 'AGENTS.md', 'src/opencode.ts'];
  expect([...run, ...more, ...plain].filter(isAutomation)).toEqual([...run, ...more]);
});

test("only an agent's verify labels are reworded, even one that copies the user's", async () => {
  const plan = (box, note) => `- [${box}] é\n  - verify: \`one\`\n${note}- [ ] b\n  - verify: \`two\`\n`;
  const notes = '  - verify: `two`\n  - **Verify:**\n    ```\n    three\n    ```\n';
  const disarm = (note) => disarmPlan('plan.md', Buffer.from(plan(' ', '')), Buffer.from(plan('x', note)));
  expect(String(await disarm(notes))).toBe(plan('x', notes.replaceAll('erify', 'erified')));
  expect(await disarm('  - a note\n')).toBeUndefined();
});
