import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { findProgram } from '../../packages/core/src/process/environment.ts';
import { BRANCH, bugs } from '../support/repo.js';
import { Origin } from './origin.js';

/** The part of GitHub's API that pull requests need. gh reaches it as its proxy, so that no request goes elsewhere. */
async function github() {
  const pulls = [];
  const owner = { id: 'U', login: 'shop' };
  const repository = { id: 'R', name: 'app', owner, viewerPermission: 'WRITE', defaultBranchRef: { name: 'main' } };
  const graphql = ({ query, variables: { input, state = ['OPEN'], headBranch, headRefName } }) => {
    if (query.includes('createPullRequest')) {
      const number = pulls.length + 1;
      pulls.push({
        ...input,
        id: `P${number}`,
        number,
        state: 'OPEN',
        url: `http://github.localhost/shop/app/pull/${number}`,
      });
      return { createPullRequest: { pullRequest: { id: `P${number}`, url: pulls.at(-1).url } } };
    }
    const nodes = pulls.filter(
      (pull) => pull.headRefName === (headBranch ?? headRefName) && state.includes(pull.state),
    );
    return { repository: query.includes('pullRequests') ? { pullRequests: { nodes, pageInfo: {} } } : repository };
  };
  const answer = async (request, response) => {
    const body = JSON.parse((await text(request)) || '{}');
    const pull = request.method === 'PATCH' && pulls[/\/repos\/shop\/app\/pulls\/(\d+)$/.exec(request.url)?.[1] - 1];
    const result = pull ? Object.assign(pull, body) : request.url.endsWith('/graphql') && { data: graphql(body) };
    response.writeHead(result ? 200 : 404, { 'content-type': 'application/json' }).end(JSON.stringify(result || {}));
  };
  const server = createServer((request, response) => void answer(request, response));
  await new Promise((listening) => server.listen(0, '127.0.0.1', listening));
  onTestFinished(() => void server.close());
  const proxy = `http://127.0.0.1:${server.address().port}`;
  const env = { HTTP_PROXY: proxy, HTTPS_PROXY: proxy, GH_TOKEN: 'made-up-token', GH_HOST: 'github.localhost' };
  return {
    pulls,
    env: { ...env, GH_REPO: 'github.localhost/shop/app', GH_NO_UPDATE_NOTIFIER: '1', DO_NOT_TRACK: '1' },
  };
}

test.runIf(process.env.RALPH_TEST_ALL || findProgram('gh'))(
  'the real gh opens a draft, updates it, and opens no other for changes that were closed',
  async () => {
    const [origin, { pulls, env }] = [new Origin(bugs(2)), await github()];
    const night = () => origin.night(origin.agent('fixOne()'), ['--pr', '--max-iterations=1'], env);
    (await night()).exits(2);
    expect(pulls).toMatchObject([{ headRefName: BRANCH, baseRefName: 'main', draft: true }]);
    (await night()).exits(0);
    expect(pulls[0].body.match(/<!-- ralph run /g)).toHaveLength(2);
    pulls[0].state = 'CLOSED';
    origin.advance({ 'README.md': 'moved on\n' });
    expect((await night()).exits(0).stderr).toContain(`closed in ${pulls[0].url}`);
    expect(pulls).toHaveLength(1);
  },
);
