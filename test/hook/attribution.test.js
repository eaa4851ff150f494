import { expect, test } from 'vitest';
import { absorb } from '../../packages/core/src/operations/hook/absorb.ts';
import { arrivalsSince, positionOf } from '../../packages/core/src/operations/hook/arrivals.ts';
import { openRepository } from '../../packages/core/src/workspace/repository.ts';
import { snapshotCheckout } from '../../packages/core/src/workspace/trees.ts';
import { Repo } from '../support/repo.js';

const LINES = 'one\ntwo\nthree\nfour\nfive\nsix\nseven\n';
const edit = (repo, file, from, to) => repo.write({ [file]: repo.read(file).replace(from, to) });
const agent = (repo, file = 'a.txt') => edit(repo, file, 'seven', 'agent');
const AGENTS = ['-seven', '+agent'];

/** The lines that count as the agent's. The branch `other` edits a.txt, adds new.txt and removes old.txt. */
async function blamed(during, before = () => {}) {
  const repo = new Repo({ 'a.txt': LINES, 'b.txt': `b\n${LINES}`, 'old.txt': 'old\n' });
  repo.git('switch', '-qc', 'other');
  repo.git('rm', '-q', 'old.txt');
  repo.commit({ 'a.txt': LINES.replace('one', 'colleague'), 'new.txt': `new\n${LINES}` });
  repo.git('switch', '-q', 'main');
  before(repo);
  const repository = await openRepository(repo.root);
  const [start, position] = await Promise.all([snapshotCheckout(repository), positionOf(repository)]);
  during(repo);
  const now = await snapshotCheckout(repository);
  const base = await absorb(repository, start, now, await arrivalsSince(repository, position));
  return repo.git('diff', '-U0', base, now).match(/^[+-]\w+/gm) ?? [];
}

const userEdits = (repo) => edit(repo, 'a.txt', 'four', 'user');
const userCommits = (repo) => [userEdits(repo), repo.commit()];

test.each([
  ['a commit that takes in the edits of the user', (repo) => [agent(repo), repo.commit()], userEdits],
  ['a pull, and an edit of a file that it brought', (repo) => [repo.git('pull', '.', 'other'), agent(repo, 'new.txt')]],
  [
    'a pull under uncommitted edits of the same file',
    (repo) => [agent(repo), repo.git('pull', '--rebase', '--autostash', '.', 'other')],
    userEdits,
  ],
  ['a commit that is rebased', (repo) => [agent(repo), repo.commit(), repo.git('rebase', 'other')], userCommits],
  ['a commit, and then a merge', (repo) => [agent(repo), repo.commit(), repo.git('merge', '--no-edit', 'other')]],
  ['a merge that is still open', (repo) => [repo.git('merge', '--no-commit', 'other'), agent(repo)], userCommits],
  [
    'an edit inside a merge commit',
    (repo) => [repo.git('merge', '--no-commit', 'other'), agent(repo), repo.commit()],
    userCommits,
  ],
  ['a switch', (repo) => [repo.git('switch', 'other'), agent(repo)]],
  ['a cherry-pick', (repo) => [repo.git('cherry-pick', 'other'), agent(repo)], userCommits],
  [
    "a squash of the user's commit",
    (repo) => [repo.git('reset', '--soft', 'HEAD~'), agent(repo), repo.commit()],
    userCommits,
  ],
  [
    "the user's stash",
    (repo) => [repo.git('stash', 'pop'), agent(repo)],
    (repo) => [userEdits(repo), repo.write({ 'mine.txt': 'user\n' }), repo.git('stash', '-u')],
  ],
  ['its own stash', (repo) => [agent(repo), repo.git('stash'), repo.git('stash', 'pop')]],
  [
    'a commit that comes back by a merge',
    (repo) => {
      repo.git('switch', '-qc', 'side');
      agent(repo);
      repo.commit();
      repo.git('switch', '-q', 'other');
      repo.git('commit', '--allow-empty', '-qm', 'more');
      repo.git('merge', '--no-edit', 'side');
    },
  ],
  [
    'a pull with no reflog',
    (repo) => [repo.git('pull', '.', 'other'), agent(repo)],
    (repo) => [
      repo.git('config', 'core.logAllRefUpdates', 'false'),
      repo.git('reflog', 'expire', '--expire=all', '--all'),
    ],
  ],
])("only the agent's lines count after %s", async (_, during, before) => {
  expect(await blamed(during, before)).toEqual(AGENTS);
});

test('work that is left behind on another branch does not count', async () => {
  expect(await blamed((repo) => [agent(repo), repo.commit(), repo.git('switch', 'other')])).toEqual([]);
});
