import { commitMessage, dependencyNote, whatIsLeft, withSource } from '../history/message.js';
import type { Accepted } from '../judge/judge.js';
import type { Run } from './run.js';

/** What a commit says of its work. */
export interface Account {
  /** What was done, and then what each repair of it did. */
  steps: readonly string[];
  next: string | undefined;
  agent: string;
  iteration: number;
  /** For a commit that is taken over from another branch: its id. Its subject is the first step, as it stands. */
  source?: string;
}

/** Commits what the judge has kept, and returns the commit. Call it inside `run.serially`. */
export async function land(run: Run, verdict: Accepted, account: Account): Promise<string> {
  const { committer, settings } = run.context;
  const { attempt, inspection, dependencies } = verdict;
  const { steps, agent, iteration, source } = account;
  const [before, after] = [run.tip.measurement.value, attempt.measurement.value];
  const next = account.next ?? whatIsLeft(after, settings.target);
  const notes = [...steps.slice(1).map((step) => `Then: ${step}`), ...dependencies.map(dependencyNote)];
  const fields = { did: steps[0] ?? '', next, before, after, agent, iteration };
  const body = commitMessage(source ? '{did}' : settings.commitTemplate, fields, inspection, notes);
  const message = source ? withSource(body, source) : body;
  const { commit } = await committer.commit(attempt.tree, [run.tip.commit], message);
  await run.advance({ ...attempt, commit }, message.split('\n', 1)[0] ?? '', inspection.escapes.length);
  return commit;
}
