import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { BRANCH, bugs } from '../support/repo.js';
import { Origin } from './origin.js';

const refsOf = (origin) => origin.gitIn(origin.bare, 'for-each-ref', '--format=%(refname)');

test('an ignored plan is not pushed, by the run that reads it or by a later command', async () => {
  const origin = new Origin({ '.gitignore': 'plan.md\n' });
  origin.write({ 'plan.md': '- [ ] one\n' });
  const agent = origin.agent(`write('one', 'done'); write('plan.md', '- [x] one\\n')`);
  expect((await origin.converge(agent, '--tasks', 'plan.md', '--push')).exits(1).stderr).toMatch(
    /ignores:\n +plan\.md/,
  );
  expect(origin.calls).toBe(0);
  (await origin.converge(agent, '--tasks', 'plan.md')).exits(0);
  expect((await origin.ralph(['drop', BRANCH, '--reason', 'no', '--push'])).exits(1).stderr).toMatch(/ignores/);
  expect(refsOf(origin)).toBe('refs/heads/main');
});

test('an ignored file does not seed a memory that is pushed', async () => {
  const origin = new Origin({ ...bugs(1), '.gitignore': 'notes.md\n' });
  origin.write({ 'notes.md': 'private\n' });
  const run = await origin.converge(origin.agent('fixAll()'), '--memory', 'notes.md', '--push');
  expect([run.exits(1).stderr, refsOf(origin)]).toEqual([expect.stringMatching(/notes\.md/), 'refs/heads/main']);
});

test('uncommitted work that holds a key is not pushed', async () => {
  const origin = new Origin(bugs(1));
  origin.write({ 'notes.txt': 'madeup-0123' });
  const args = origin.args(origin.agent('fixAll()'), '--dirty', 'include', '--push');
  expect((await origin.ralph(args, { env: { PAY_KEY: 'madeup-0123' } })).exits(1).stderr).toMatch(/key:\n +notes\.txt/);
  expect(refsOf(origin)).toBe('refs/heads/main');
});

test('a commit whose large files cannot be uploaded is not pushed', async () => {
  const origin = new Origin({ ...bugs(1), '.gitattributes': '*.bin filter=lfs\n' });
  origin.install('git-lfs', `write(path.join(DIR, 'lfs'), process.argv.slice(2).join(' ')); process.exit(2)`);
  origin.git('config', 'filter.lfs.clean', 'cat');
  expect((await origin.converge(origin.agent('fixAll()'), '--push')).exits(1).stderr).toMatch(/git lfs push origin/);
  expect(readFileSync(join(origin.dir, 'lfs'), 'utf8')).toBe(`push -- origin ${origin.git('rev-parse', BRANCH)}`);
  expect(origin.tip()).toBe('');
});

/** A night fixes two bugs in two commits. A reviewer takes the work in their own way, and deletes the branch. */
async function reviewed(review, { isSameClone = false } = {}) {
  const origin = new Origin(bugs(2));
  const agent = origin.agent('fixOne()');
  const night = () => (isSameClone ? origin.converge(agent, '--push') : origin.night(agent));
  (await night()).exits(0);
  const desk = join(origin.dir, 'desk');
  origin.git('clone', '-q', origin.url, desk);
  const git = (...args) => origin.gitIn(desk, '-c', 'user.name=Reviewer', '-c', 'user.email=r@example.com', ...args);
  git('switch', '-q', BRANCH);
  review(git);
  git('push', '-q', 'origin', 'main', `:${BRANCH}`);
  origin.git('pull', '-q', 'origin', 'main');
  return { origin, night };
}

const squash =
  (...message) =>
  (git) => {
    git('revert', '--no-edit', 'HEAD~');
    git('switch', '-q', 'main');
    git('merge', '--squash', BRANCH);
    git('commit', ...message);
  };

test.each([
  ["git's message", squash('--no-edit'), {}, /^Revert "ralph/],
  ['a message of its own, in the clone that made the branch', squash('-m', 'Fixes'), { isSameClone: true }, /left out/],
])('under --push alone, a revert survives a squash with %s', async (_, review, options, reason) => {
  const { origin, night } = await reviewed(review, options);
  for (const run of [await night(), await night()])
    expect(run.exits(3).end.parked).toMatchObject([
      { finding: { file: 'src/f10.txt' }, tried: [{ agent: 'Reviewer', detail: expect.stringMatching(reason) }] },
    ]);
  expect(origin.calls).toBe(2);
});

test('picking one commit refuses none of the others', async () => {
  const { night } = await reviewed((git) => git('switch', '-q', 'main') + git('cherry-pick', BRANCH));
  (await night()).exits(0);
});
