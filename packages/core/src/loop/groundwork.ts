import { RalphError } from '../base/errors.js';
import type { RunContext } from '../context/run-context.js';
import type { Groundwork } from '../goal/metric.js';
import { readLog } from '../history/log.js';
import { GROUNDWORK_TRAILER, groundworkMessage, groundworkTrailer } from '../history/message.js';
import type { Revision } from '../workspace/commits.js';

/**
 * The starting point with each groundwork of the run committed on top. One that the result branch holds since the user's
 * commit `head` is not made again. Moves no ref.
 */
export async function withGroundwork(context: RunContext, from: Revision, head: string): Promise<Revision> {
  const { settings, repository } = context;
  const wanted = [...settings.groundwork, ...settings.metric.flatMap(({ groundwork }) => groundwork ?? [])];
  if (wanted.length === 0) return from;
  const made = await readLog(repository.git, [`--grep=^${GROUNDWORK_TRAILER}`, from.commit, `^${head}`]);
  const lines = new Set(made.flatMap(({ message }) => message.split('\n')));
  let revision = from;
  for (const groundwork of wanted) {
    if (!lines.has(groundworkTrailer(groundwork.title))) revision = await commit(context, groundwork, revision);
  }
  return revision;
}

async function commit(context: RunContext, groundwork: Groundwork, parent: Revision): Promise<Revision> {
  const { logger, committer } = context;
  const { title } = groundwork;
  const clone = context.clone('judge');
  await clone.restore(parent);
  const account = await groundwork.make(context.installContext(clone, parent));
  context.signal.throwIfAborted();
  if (account === undefined) return parent;
  const { tree, excess } = await clone.snapshot();
  if (excess) throw new RalphError('setup-failed', `Could not ${title}. ${excess}`);
  if (tree === parent.tree) return parent;
  logger.inform(`The first commit is to ${title}. ${account}`);
  // No agent had a hand in it, so it is as much the user's own work as its parent is.
  return { ...(await committer.commit(tree, [parent.commit], groundworkMessage(title, account))), isOwn: parent.isOwn };
}
