// One turn of the user's own agent, in their checkout.
import { statSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import { listFolder, readText, remove, writeWhole } from '../../base/files.js';
import { digest } from '../../base/text.js';
import type { RunOptions } from '../../context/options.js';
import type { Inspection } from '../../goal/policy.js';
import { lock } from '../../journal/lock.js';
import { formatStored, parseIfWhole } from '../../journal/stored.js';
import { requireGuardsRan } from '../../judge/judge.js';
import type { Repository } from '../../workspace/repository.js';
import { scratchIn, withoutFilters } from '../../workspace/scratch.js';
import { snapshotCheckout } from '../../workspace/trees.js';
import { auditTrees } from '../audit-trees.js';
import { absorb } from './absorb.js';
import { arrivalsSince, positionOf, positionSchema } from './arrivals.js';

const turnSchema = z.object({
  /** Whose settings began the turn. Copilot runs the hooks of Claude Code's beside its own. */
  host: z.string(),
  tree: z.string(),
  position: positionSchema,
  /** The objections that the agent has heard, and how often it was sent back. */
  told: z.array(z.string()),
  rounds: z.number(),
  /** The files when the agent last stopped, and whether it was let go. */
  last: z.object({ tree: z.string(), ended: z.boolean() }).optional(),
});

export type Turn = z.infer<typeof turnSchema>;

export type TurnVerdict = { kind: 'passed' } | { kind: 'sent back' | 'let go'; objections: Inspection['objections'] };

/** An agent that answers each objection with a new one must still come to an end. */
const MOST_ROUNDS = 3;
const FORGOTTEN_MS = 3 * 86_400_000;

/** Each linked worktree has its own, and git removes it with the worktree. */
export function hookFolder({ gitDir }: Repository): string {
  return join(gitDir, 'ralph', 'hook');
}

/**
 * Lends out a repository whose store is the session's own folder, so that no snapshot of the user's files enters theirs.
 * Does nothing while another call for the same session and host is at work.
 */
export async function withSession<T>(
  repository: Repository,
  { id, host }: { id: string; host: string },
  use: (session: Repository) => Promise<T>,
): Promise<T | undefined> {
  const sessions = join(hookFolder(repository), 'sessions');
  for (const folder of listFolder(sessions).map((name) => join(sessions, name))) {
    const used = statSync(folder, { throwIfNoEntry: false })?.mtimeMs;
    if (used !== undefined && Date.now() - used > FORGOTTEN_MS) remove(folder);
  }
  const session = scratchIn(await withoutFilters(repository), join(sessions, digest(id)));
  const locking = await lock(session, host, 'hook');
  if (locking.kind === 'busy') return undefined;
  try {
    return await use(session);
  } finally {
    locking.release();
  }
}

export function readTurn(session: Repository): Turn | undefined {
  return parseIfWhole(readText(turnPath(session)), turnSchema, turnPath(session));
}

export async function beginTurn(session: Repository, host: string): Promise<void> {
  // If the snapshot fails, an earlier one must not stand in for it: the user's edits since then would be judged.
  forgetTurn(session);
  const [tree, position] = await Promise.all([snapshotCheckout(session), positionOf(session)]);
  writeWhole(turnPath(session), formatStored({ host, tree, position, told: [], rounds: 0 } satisfies Turn));
}

export function forgetTurn(session: Repository): void {
  remove(turnPath(session));
}

interface Stop {
  /** Whether the agent has gone on from an earlier stop of this turn, because some hook sent it back. */
  isContinued: boolean;
  /** Is called only if there is something to judge, since loading the guards takes longer than all the rest. */
  options(this: void): Promise<RunOptions>;
}

export async function endTurn(session: Repository, turn: Turn, { isContinued, options }: Stop): Promise<TurnVerdict> {
  const { last } = turn;
  // Something other than a prompt woke the agent, and the user may have edited meanwhile.
  if (last?.ended && !isContinued) return { kind: 'passed' };
  const tree = await snapshotCheckout(session);
  const isRepeat = last?.tree === tree && (last.ended || !isContinued);
  if (isRepeat) return { kind: 'passed' };
  const save = (ended: boolean, more: Partial<Turn> = {}): void =>
    writeWhole(turnPath(session), formatStored({ ...turn, last: { tree, ended }, ...more }));
  save(true);

  const arrivals = tree === turn.tree ? [] : await arrivalsSince(session, turn.position);
  const base = await absorb(session, turn.tree, tree, arrivals);
  if (base === tree) return { kind: 'passed' };
  const { inspection } = await auditTrees(session, await options(), { base, head: tree, onDisk: tree });
  const { objections } = inspection;
  requireGuardsRan(inspection);
  if (objections.length === 0) return { kind: 'passed' };
  const keys = keysOf(objections, session.cwd);
  const fresh = objections.filter((_, at) => !turn.told.includes(keys[at] ?? ''));
  if (fresh.length === 0 || turn.rounds >= MOST_ROUNDS) return { kind: 'let go', objections };
  save(false, { told: [...new Set([...turn.told, ...keys])], rounds: turn.rounds + 1 });
  return { kind: 'sent back', objections: fresh };
}

/** An objection is known by its file, its rule and the code of its line, so it stays the same when the line moves. */
function keysOf(objections: Inspection['objections'], cwd: string): string[] {
  const seen = new Map<string, number>();
  return objections.map(({ file, line, guard, rule = guard }) => {
    const text = line ? readText(join(cwd, file))?.split('\n')[line - 1] : '';
    // A comment that the agent adds to explain itself makes no new objection.
    const key = digest([file, rule, text?.replace(/\/\/.*|\/\*.*?\*\/|\s/g, '')].join('\0'));
    seen.set(key, (seen.get(key) ?? 0) + 1);
    return `${key} ${seen.get(key)}`;
  });
}

function turnPath({ store }: Repository): string {
  return join(store, 'turn.json');
}
