import type { Metric } from '../goal/metric.js';
import type { Repository } from './repository.js';
import { type Difference, readBlobs } from './trees.js';

/** A file that a metric takes from the user's checkout. The path starts at the root. */
export interface Input {
  path: string;
  reconcile: Metric['reconcile'];
}

/** Each input that both sides changed since `ground`, as its metric merges it. The arguments are commits. */
export async function reconcileInputs(
  { git }: Repository,
  inputs: readonly Input[],
  sides: readonly [ground: string, branch: string, user: string],
): Promise<Difference[]> {
  const differences: Difference[] = [];
  for (const { path, reconcile } of inputs) {
    const names = sides.map((commit) => `${commit}:${path}`);
    const blobs = await readBlobs(git, [...new Set(names)]);
    const [ground, branch, user] = names.map((name) => blobs.get(name));
    if (!reconcile || !ground || !branch || !user || ground.equals(branch) || ground.equals(user)) continue;
    const id = await git.text(['hash-object', '-w', '--stdin'], await reconcile(ground, branch, user));
    const [mode = ''] = (await git.text(['ls-tree', '--full-tree', sides[2], '--', path])).split(' ');
    differences.push({ after: { path, mode, id } });
  }
  return differences;
}
