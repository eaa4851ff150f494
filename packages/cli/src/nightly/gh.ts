import { RalphError } from '@ralph/core';
import { messageOf, parseJson } from '@ralph/core/base';
import { findProgram, gitEnvironment, spawnCommand, succeeded } from '@ralph/core/internal';
import * as z from 'zod';
import { badInput } from '../base/errors.js';
import { ghCredentials } from './credentials.js';
import type { Remote } from './remote.js';
import { explain } from './retries.js';

const TIMEOUT_MS = 60_000;
const NO_ACCESS = /auth login|GH_TOKEN|HTTP 40[13]|not accessible|resolve to a Repository|known GitHub host/i;
const NOT_PERMITTED =
  '\nThe default token of GitHub Actions needs `pull-requests: write`, and the repository setting "Allow GitHub Actions to create and approve pull requests".';

const pullRequestSchema = z.object({
  number: z.number(),
  url: z.string().default(''),
  body: z.string().default(''),
  headRefOid: z.string().default(''),
  isCrossRepository: z.boolean().default(false),
});

export type PullRequest = z.infer<typeof pullRequestSchema>;

export function requireGh(): void {
  if (findProgram('gh')) return;
  throw badInput('--pr needs gh, the GitHub CLI, on PATH. Install it, or use --push alone.');
}

/** Fails now for what would surely fail at the end. Any other fault may be over by then. */
export async function requireAccess(remote: Remote, branch: string): Promise<void> {
  await findPullRequest(remote, branch).catch((cause: unknown) => {
    if (!NO_ACCESS.test(messageOf(cause))) return;
    const remedy = 'Run `gh auth login`, or set GH_TOKEN to a token for this repository.';
    throw badInput(`--pr cannot reach the repository. ${messageOf(cause)}\n${remedy}`, {
      cause,
    });
  });
}

export async function findPullRequest(remote: Remote, branch: string): Promise<PullRequest | undefined> {
  return (await listPullRequests(remote, branch, 'open'))[0];
}

/** To gh, a merged one is closed too. Those of forks, which may have a branch of the same name, are left out. */
export async function listPullRequests(
  remote: Remote,
  branch: string,
  state: 'open' | 'closed',
): Promise<PullRequest[]> {
  const fields = Object.keys(pullRequestSchema.shape).join(',');
  const output = await gh(remote, ['pr', 'list', '--head', branch, '--state', state, '--json', fields]);
  const { data } = z.array(pullRequestSchema).safeParse(parseJson(output || '[]'));
  if (!data) throw new RalphError('git-failed', '`gh pr list` printed no list of pull requests. Upgrade gh.');
  return data.filter(({ isCrossRepository }) => !isCrossRepository);
}

/** Not `gh pr edit`, which before gh 2.82.1 fails on a query about projects that GitHub has retired. */
export async function setDescription(remote: Remote, { number, url }: PullRequest, file: string): Promise<void> {
  const [, host, path = '{owner}/{repo}'] = /^https?:\/\/([^/]+)\/([^/]+\/[^/]+)\/pull\//.exec(url) ?? [];
  const where = host ? ['--hostname', host] : [];
  await gh(remote, ['api', '-X', 'PATCH', `repos/${path}/pulls/${number}`, '-F', `body=@${file}`, ...where]);
}

/** Gives the output. */
export async function gh(remote: Remote, args: readonly string[]): Promise<string> {
  const { root, git } = remote.repository;
  // Left to itself, gh prefers a remote named upstream.
  const GH_REPO = repositoryAt(await git.text(['remote', 'get-url', '--push', '--', remote.name]));
  const plain = { GH_PROMPT_DISABLED: '1', NO_COLOR: '1', CLICOLOR_FORCE: undefined, GH_FORCE_TTY: undefined };
  const result = await spawnCommand(['gh', ...args], {
    cwd: root,
    env: { GH_REPO, ...gitEnvironment(), ...ghCredentials(), ...plain },
    timeoutMs: TIMEOUT_MS,
    keep: 'whole',
    signal: remote.signal,
  });
  if (succeeded(result)) return result.stdout.trim();
  const hint = /not permitted|not accessible/.test(result.stderr) ? NOT_PERMITTED : '';
  throw new RalphError('git-failed', `${explain(`gh ${args[0] === 'pr' ? `pr ${args[1]}` : args[0]}`, result)}${hint}`);
}

/** `HOST/OWNER/NAME`, or without the host where that is an alias of ssh. */
export function repositoryAt(url: string): string | undefined {
  const [, host, path] = /^(?:\w+:\/\/)?(?:[^/]*@)?([\w.-]{2,})(?::\d+\/|[:/])([\w.-]+\/[\w.-]+)\/?$/.exec(url) ?? [];
  if (!host || !path || host.startsWith('.')) return undefined;
  return `${/\.[a-z]+$/i.test(host) ? `${host}/` : ''}${path.replace(/\.git$/, '')}`;
}
