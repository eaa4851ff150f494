import { expect, test } from 'vitest';
import { BRANCH } from '../support/repo.js';
import { Origin, SERVER, servedBy } from './origin.js';

test('a remote that someone else changed ends the run, and is left alone until --fresh starts a successor', async () => {
  const origin = new Origin();
  const meddle = `${SERVER} server('update-ref', 'refs/heads/${BRANCH}', server('commit-tree', '${BRANCH}^{tree}', '-p', '${BRANCH}', '-m', 'theirs')); fixOne();`;
  const run = await origin.converge(origin.agent('fixOne()', meddle), '--push');
  expect(run.exits(1).stderr.match(/has diverged/g)).toHaveLength(1);
  expect(origin.counts()).toEqual([2, 1]);
  const agent = origin.agent('fixAll()');
  expect((await origin.converge(agent, '--push')).exits(1).stderr).toContain('has diverged');
  expect(origin.calls).toBe(2);
  const successor = `${BRANCH}-take-2`;
  expect((await origin.converge(agent, '--push', '--fresh')).exits(0).end.commit).toBe(origin.tip(successor));
  expect(origin.gitIn(origin.bare, 'log', '-1', '--format=%s', BRANCH)).toBe('theirs');

  // Nor does it get back the commits that were taken off it.
  origin.gitIn(origin.bare, 'update-ref', `refs/heads/${successor}`, origin.base);
  expect((await origin.converge(agent, '--push')).exits(1).stderr).toContain('has diverged');
  expect(origin.tip(successor)).toBe(origin.base);
});

test('credentials are neither asked for nor shown, and the token replaces that of the checkout', async () => {
  const headers = [];
  const { repo, host } = await servedBy((request, response) => {
    headers.push(request.headersDistinct.authorization);
    response.writeHead(401, { 'WWW-Authenticate': 'Basic realm="git"' }).end();
  }, 'made-up-secret@');
  repo.git('config', `http.http://${host}/.extraheader`, 'AUTHORIZATION: basic old');
  const env = { RALPH_GITHUB_TOKEN: 'made-up-token', GITHUB_SERVER_URL: `http://${host}` };
  const run = (await repo.ralph(repo.args(repo.agent('fixAll()'), '--push'), { env })).exits(1);
  expect(run.stderr).toContain('answers no prompts');
  expect(run.stdout + run.stderr).not.toContain('made-up');
  expect(headers[0]).toEqual([`Basic ${btoa('x-access-token:made-up-token')}`]);
});
