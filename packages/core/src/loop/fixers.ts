// The step that needs no model. It runs before the models, and again when they are stuck.
import type { Agent } from '../agents/agent.js';
import { oneLine } from '../base/text.js';
import { outOfTime, reachedGoal } from '../goal/stop.js';
import { type Assignment, announce, beforeIteration, callIn, saveEdits } from './attempt.js';
import { resetScratch } from './call.js';
import { type Iteration, submitAttempt } from './iteration.js';
import type { Run } from './run.js';
import type { Worker } from './worker-pool.js';

/** A fixer offers something else after a rejection, but it may not do so for ever. */
const MOST_REJECTIONS = 3;

/**
 * A model that gets all findings in one round is no quicker for having fewer, so each fixer then has one brief turn.
 * Where the user has cut the work into batches, every finding that goes spares a part of a call.
 */
export async function fixBeforeModels(run: Run, worker: Worker): Promise<Fixed | undefined> {
  const { fixers, models, fixersFirst } = run.setup.ladder;
  const { batchSize = Infinity, workers, maxIterations } = run.context.settings;
  if (!fixersFirst) return undefined;
  if (models.length === 0 || maxIterations === 0 || batchSize * workers < run.share.length) return fixAll(run, worker);
  for (const fixer of fixers) if (!isOver(run)) await takeTurn(run, worker, fixer, true);
  return undefined;
}

export interface Fixed {
  /** The tree in which the fixers have nothing left to do. */
  tree: string;
  /** Why a fixer stopped although it may have had more to offer. */
  setback: string | undefined;
}

/** Lets the fixers do all that they can. No other worker may be active. */
export async function fixAll(run: Run, worker: Worker): Promise<Fixed> {
  const { fixers } = run.setup.ladder;
  let setback: string | undefined;
  // What one fixer lands may give another more to do, so each has a turn until it has seen the last tip.
  const seen = new Map<Agent, Run['tip']>();
  const spent = new Set<Agent>();
  const next = (): Agent | undefined => {
    const waiting = fixers.filter((it) => !spent.has(it) && seen.get(it) !== run.tip);
    return waiting.find((it) => !seen.has(it)) ?? waiting[0];
  };
  for (let fixer = next(); fixer; fixer = next()) {
    const why = await exhaust(run, worker, fixer);
    if (why) spent.add(fixer);
    setback = why ?? setback;
    seen.set(fixer, run.tip);
  }
  return { tree: run.tip.tree, setback };
}

/** Gives a fixer turns until it has nothing left, or says why it had to stop. */
async function exhaust(run: Run, worker: Worker, fixer: Agent): Promise<string | undefined> {
  for (let rejections = 0; !isOver(run); ) {
    const start = run.tip;
    const result = await takeTurn(run, worker, fixer, false);
    if (result.kind !== 'recorded') break;
    rejections = run.tip === start ? rejections + 1 : 0;
    const why = oneLine(result.verdict.detail ?? '', 300);
    if (!result.made.revision) return `${fixer.name} failed: ${why}`;
    if (rejections === MOST_REJECTIONS)
      return `${fixer.name} gave up after ${rejections} rejections in a row. The last: ${why}`;
  }
  return undefined;
}

function isOver({ halted, state, context: { settings } }: Run): boolean {
  return Boolean(halted ?? reachedGoal(state, settings) ?? outOfTime(state, settings));
}

/** A fixer gets all findings and no prompt. It works in the judge's clone, which saves an install. */
async function takeTurn(run: Run, worker: Worker, agent: Agent, isBrief: boolean): Promise<Iteration> {
  const { context, judge, tip: start } = run;
  const items = run.parking.withoutDropped(run.share);
  const iteration = run.nextNumber;
  const assignment: Assignment = { worker, iteration, agent, start, items, causes: [], history: [], chain: undefined };
  const clone = judge.lendClone();
  clone.overlook(judge.generatedFiles);
  const opening = announce(run, assignment);
  await context.prepare(clone, start);
  resetScratch(clone, '');
  await beforeIteration(run, clone, opening.event);
  const called = await callIn(run, assignment, clone, { prompt: '', isBrief });
  const made = { ...opening, ...(await saveEdits(run, assignment, clone, called)) };
  // A look that found nothing leaves no record, so the next iteration takes its number.
  if (!made.revision && !made.failure) return { kind: 'empty' };
  run.number();
  return submitAttempt(run, assignment, { base: start, mayPend: false, steps: [] }, made, () => judge.lendClone());
}
