import { oneLine } from '@ralph/core/base';
import { describeOwners, type Part, partPrefix, type Split } from '@ralph/core/internal';
import { catchUp, pushOnce } from './catch-up.js';
import { withoutSecrets } from './credentials.js';
import { describeRuns } from './description.js';
import { findPullRequest } from './gh.js';
import { type Offer, type Offered, offer } from './offer.js';
import type { Remote } from './remote.js';
import { withRetries } from './retries.js';
import { fetchState } from './shared-state.js';

const HEADS = 'refs/heads/';

/** Brings in the result branch and the parts that earlier splits pushed, with whatever people have added to them. */
export async function fetchParts(remote: Remote, name: string): Promise<void> {
  await withRetries(remote.signal, () => catchUp(remote, name));
  await withRetries(remote.signal, () => fetchState(remote, name));
  const pushed = await withRetries(remote.signal, () => remote.list([`${HEADS}${partPrefix(name)}*`]));
  for (const ref of pushed.keys()) await withRetries(remote.signal, () => catchUp(remote, ref.slice(HEADS.length)));
}

export function pushBranch(remote: Remote, branch: string, commit: string, ifThere = false): Promise<void> {
  return withRetries(remote.signal, () => pushOnce(remote, branch, commit, ifThere));
}

interface Proposing {
  base: string | undefined;
  maxOpen: number;
  report(this: void, part: Part): Promise<string>;
}

/** By branch. The parts that remove most come first, and the rest wait until fewer than `maxOpen` are open. */
export async function proposeParts(
  remote: Remote,
  split: Split,
  { base, maxOpen, report }: Proposing,
): Promise<Map<string, Offered>> {
  const gain = ({ audit }: Part): number => audit.before - (audit.after ?? audit.before);
  const offered = new Map<string, Offered>();
  let open = 0;
  for (const { branch } of [...split.parts, ...split.emptied])
    open += Number(Boolean(await withRetries(remote.signal, () => findPullRequest(remote, branch))));
  for (const part of split.parts.toSorted((a, b) => gain(b) - gain(a))) {
    const { branch, commit, owners, audit } = part;
    const text = withoutSecrets(await report(part));
    const result = await offer(remote, {
      ...{ branch, base, commits: { base: audit.base, tip: commit }, mayOpen: open < maxOpen, isReady: true },
      title: oneLine(`ralph: ${split.branch}, the part of ${describeOwners(owners)}`, 120),
      describe: describing(text),
    });
    open += Number(result.kind === 'opened');
    offered.set(branch, result);
  }
  const note = `Nothing is left in this part: its changes were merged, dropped, or joined to another part of \`${split.branch}\`. It can be closed.`;
  const describe = describing(note);
  for (const { branch, commit } of split.emptied) {
    await offer(remote, { branch, base, commits: { base: commit, tip: commit }, title: '', describe, mayOpen: false });
  }
  return offered;
}

/** A part has one report, which each split replaces. What people wrote above it stays. */
function describing(report: string): Offer['describe'] {
  return (earlier = '') => {
    const text = describeRuns(earlier, 'part', report);
    return text === earlier.trim() ? undefined : text;
  };
}
