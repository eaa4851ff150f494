import { expect, test } from 'vitest';
import { Origin } from '../nightly/origin.js';
import { BRANCH } from '../support/repo.js';

const TEAMS = ['closes', 'merges', 'reverts', 'squashes'];

test('a week of nights from fresh clones: no refused change is back, no kept work is lost, and the count is right', async () => {
  const files = Object.fromEntries(TEAMS.map((team) => [`src/${team}.txt`, `BUG first\nBUG second\n`]));
  const origin = new Origin({
    ...files,
    CODEOWNERS: TEAMS.map((team) => `/src/${team}.txt @${team}\n`).join(''),
  }).withGh();
  const fixes = (line) =>
    origin.agent(`for (const file of buggy()) write(file, read(file).replace(/BUG (${line})/g, 'ok $1'))`);
  const split = async (...flags) => {
    const args = ['split', '--by', 'owner', '--pr', '--metric', origin.metric, '--branch', BRANCH, '--output', 'json'];
    const { parts } = JSON.parse((await origin.ralph([...args, ...flags], { cwd: origin.checkout() })).exits(0).stdout);
    return Object.fromEntries(parts.map((part) => [part.owners.join().slice(1), part]));
  };
  const take = (how, { branch }) => {
    origin.git('fetch', '-q', 'origin');
    origin.git('merge', '-q', how, '--no-edit', `origin/${branch}`);
    if (how === '--squash') origin.git('commit', '-q', '--no-edit');
    origin.git('push', '-q', 'origin', 'main');
    origin.close(branch);
  };
  const offers = (parts) =>
    Object.fromEntries(Object.entries(parts).map(([team, { pullRequest }]) => [team, pullRequest.kind]));

  // Monday: half the work, and a cap on what is open.
  (await origin.night(fixes('first'), ['--max-iterations=1'])).exits(2);
  const monday = await split('--max-open=3');
  expect(Object.values(offers(monday)).sort((a, b) => a.localeCompare(b))).toEqual([
    'opened',
    'opened',
    'opened',
    'waiting',
  ]);
  expect(origin.gh.pulls[0].body).toMatch(/closes\.txt/);
  expect(origin.gh.pulls[0].body).not.toMatch(/merges\.txt/);

  // Tuesday: the night does more on the next lines, while Monday's part is squashed. The base moves too.
  const second = origin.agent(`for (const team of ['merges', 'reverts', 'squashes']) fix('src/' + team + '.txt')`);
  (await origin.night(second, ['--max-iterations=1'])).exits(2);
  take('--squash', monday.squashes);
  origin.close(monday.closes.branch);
  origin.advance({ 'README.md': 'moved on\n' });
  const tuesday = await split();
  expect(offers(tuesday)).toEqual({ closes: 'closed', merges: 'updated', reverts: 'updated', squashes: 'opened' });
  origin.gitIn(origin.bare, 'merge-base', '--is-ancestor', monday.merges.commit, tuesday.merges.commit);

  // Wednesday: two parts are merged, and one of them is reverted on main.
  take('--no-ff', tuesday.merges);
  take('--no-ff', tuesday.reverts);
  origin.git('revert', '-n', '-m', '1', 'HEAD');
  origin.git(
    'commit',
    '-qm',
    `Revert the part\n\nThis reverts commit ${origin.git('rev-parse', 'HEAD')}.\n\nIt broke billing.`,
  );
  origin.git('push', '-q', 'origin', 'main');

  // Thursday: an agent that fixes all it sees, asked or not. Then a reviewer drops a line from a clone of their own.
  const thursday = (await origin.night(fixes('first|second'))).exits(3);
  expect(thursday.end).toMatchObject({
    branch: BRANCH,
    value: 2,
    parked: Array(2).fill({ tried: [{ detail: expect.stringContaining('billing') }] }),
  });
  const dropping = [
    'drop',
    'src/closes.txt:2',
    '--reason',
    'not ours',
    '--push',
    '--metric',
    origin.metric,
    '--branch',
    BRANCH,
  ];
  (await origin.ralph(dropping, { cwd: origin.checkout() })).exits(0);

  // Friday: nothing is left for an agent, and the closed part is as it was.
  const friday = (await origin.night(fixes('first|second'))).exits(3);
  expect([friday.end.value, friday.end.parked.length, friday.iterations]).toEqual([3, 3, []]);
  expect(offers(await split())).toEqual({ closes: 'closed', squashes: 'updated' });
  expect(TEAMS.map((team) => origin.gitIn(origin.bare, 'show', `${BRANCH}:src/${team}.txt`))).toEqual([
    'ok first\nBUG second',
    'ok first\nok second',
    'BUG first\nBUG second',
    'ok first\nok second',
  ]);
});
