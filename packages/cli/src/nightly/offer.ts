import { join } from 'node:path';
import { remove, writeWhole } from '@ralph/core/base';
import type { Repository } from '@ralph/core/internal';
import { findPullRequest, gh, listPullRequests, type PullRequest, setDescription } from './gh.js';
import type { Remote } from './remote.js';
import { withRetries } from './retries.js';

/** Changes that are to have a pull request. */
export interface Offer {
  branch: string;
  /** Branches that offered them before, such as those that this one succeeds. */
  earlier?: readonly string[];
  /** The branch to merge into. By default the repository's. */
  base: string | undefined;
  commits: { base: string; tip: string };
  title: string;
  /** The description, given that of the open pull request if there is one. Undefined leaves that as it is. */
  describe(open: string | undefined): Promise<string | undefined> | string | undefined;
  mayOpen: boolean;
  /** GitHub asks no code owner to review a draft. */
  isReady?: boolean;
}

export type Offered = { kind: 'opened' | 'updated' | 'closed'; url: string } | { kind: 'empty' | 'waiting' };

const MARKER = /\s*<!-- ralph changes (\w+) -->/g;

/** Opens a pull request or updates the open one. Changes that a person has closed are not offered again. */
export async function offer(remote: Remote, given: Offer): Promise<Offered> {
  const { repository } = remote;
  const { branch, earlier = [], base, commits, title } = given;
  const changes = await changesId(repository, commits.base, commits.tip);
  const file = join(repository.store, `pull-request-${process.pid}.md`);
  const body = (text: string): string => {
    writeWhole(file, `${text.trimEnd()}\n\n<!-- ralph changes ${changes ?? 'none'} -->`);
    return file;
  };
  const isSame = async ({ body: text, headRefOid }: PullRequest): Promise<boolean> => {
    const marked = [...text.matchAll(MARKER)].at(-1)?.[1];
    const fork = headRefOid && (await repository.git.maybe(['merge-base', commits.base, headRefOid]));
    return marked === changes || (Boolean(fork) && (await changesId(repository, fork ?? '', headRefOid)) === changes);
  };
  // Each try looks again: a request may have worked though its answer was lost.
  const once = async (): Promise<Offered> => {
    const open = await findPullRequest(remote, branch);
    if (open) {
      const text = await given.describe(open.body.replace(MARKER, ''));
      if (text !== undefined) await setDescription(remote, open, body(text));
      return { kind: 'updated', url: open.url };
    }
    if (changes === undefined) return { kind: 'empty' };
    for (const head of [branch, ...earlier]) {
      for (const closed of await listPullRequests(remote, head, 'closed'))
        if (await isSame(closed)) return { kind: 'closed', url: closed.url };
    }
    if (!given.mayOpen) return { kind: 'waiting' };
    const where = ['--head', branch, ...(base ? ['--base', base] : [])];
    const printed = await gh(remote, [
      'pr',
      'create',
      ...(given.isReady ? [] : ['--draft']),
      ...where,
      '--title',
      title,
      '--body-file',
      body((await given.describe(undefined)) ?? ''),
    ]);
    return { kind: 'opened', url: printed.split('\n').at(-1) ?? '' };
  };
  return withRetries(remote.signal, once).finally(() => remove(file));
}

/** The same for the same changes on another base. Undefined if there are none. */
async function changesId({ git }: Repository, base: string, tip: string): Promise<string | undefined> {
  const patch = await git.bytes(['diff-tree', '-r', '-M', '-U0', '--binary', base, tip]);
  return patch.length === 0 ? undefined : (await git.text(['patch-id', '--stable'], patch)).split(' ')[0];
}
