import { join } from 'node:path';
import type { Agent } from '../agents/agent.js';
import { RalphError } from '../base/errors.js';
import { readText, writeWhole } from '../base/files.js';
import { LIMITS } from '../base/limits.js';
import { oneLine, plainText } from '../base/text.js';
import { describeBatch, type Group } from '../goal/batch.js';
import type { TrackedFinding } from '../goal/identity.js';
import type { MeasuredCommit } from '../goal/measurement.js';
import { isOrdered } from '../goal/measurement.js';
import type { Try } from '../goal/tries.js';
import type { AttemptEvent } from '../journal/events.js';
import type { Untimed } from '../journal/journal.js';
import { attemptRef } from '../journal/runs.js';
import { Lines } from '../process/output.js';
import { redactor } from '../process/secrets.js';
import { Transcript } from '../process/transcript.js';
import type { Briefing } from '../prompt/prompt.js';
import { type Reply, readReply } from '../prompt/reply.js';
import type { Clone } from '../workspace/clone.js';
import type { Revision } from '../workspace/commits.js';
import { auditCommand, writeAuditCommand } from './audit-command.js';
import { promptFor } from './briefing.js';
import { doneFiles, memoryFile, resetScratch } from './call.js';
import { disarm } from './disarm.js';
import { runHook } from './hooks.js';
import { beginAttempt, type Flight, type Saved, saveAttempt } from './in-flight.js';
import { summarize } from './ladder.js';
import { type Answer, callWithRetries } from './retries.js';
import type { Run } from './run.js';
import { tidy } from './tidy.js';
import type { Worker } from './worker-pool.js';

/** What one agent call is asked to do. */
export interface Assignment {
  worker: Worker;
  iteration: number;
  agent: Agent;
  start: MeasuredCommit;
  items: readonly TrackedFinding[];
  causes: readonly Group[];
  history: readonly Try[];
  chain: Briefing['chain'];
  isShared?: boolean | undefined;
}

export interface Attempt extends Saved, Answer {
  event: AttemptEvent;
  reply: Reply;
  began: number;
}

const ACTIVITY_EVERY_MS = 100;

/** An agent that needs no model works in the judge's clone, which saves an install. */
export function cloneOf({ context, judge }: Run, { id }: Worker, agent?: Agent): Clone {
  const clone = agent?.sweeps ? judge.lendClone() : context.clone(`agent-${id}`);
  clone.overlook(judge.generatedFiles);
  return clone;
}

/** A worker's clone, restored to a revision. Reviewers and the user's commands run there, out of the judge's reach. */
export async function workplace(run: Run, worker: Worker, revision: Revision): Promise<Clone> {
  const clone = cloneOf(run, worker);
  await run.context.prepare(clone, revision);
  return clone;
}

/** Lets an agent loose in its clone and saves what it leaves, even if the run is ending. Nothing is judged here. */
export async function attempt(run: Run, assignment: Assignment, base: MeasuredCommit): Promise<Attempt> {
  const { context, journal } = run;
  const { worker, iteration, agent, start, items } = assignment;
  const began = performance.now();
  const clone = cloneOf(run, worker, agent);
  const event = journal.emit(announcement(run, assignment));
  const lost = agent.sweeps ? undefined : await run.lostWork.takeFor(items, clone, start);
  await context.prepare(clone, start);
  const given = run.history.memory;
  resetScratch(clone, given);
  const patchFile = lost && join(clone.scratch, 'lost.patch');
  if (patchFile) writeWhole(patchFile, lost);
  if (!agent.sweeps) {
    const policy = { ...run.judge.policy, escapes: run.budget.escapesLeft };
    const goal = { before: base.measurement, batch: items, drops: run.setup.state.drops ?? [], policy };
    await writeAuditCommand(context, clone, { base, goal });
  }
  journal.listener.throwIfFailed();
  await beforeIteration(run, clone, event);
  worker.signal.throwIfAborted();

  const prompt = agent.sweeps ? '' : promptOf(run, assignment, clone, patchFile);
  journal.attach(iteration, 'prompt.md', prompt);
  const flight = { ref: attemptRef(journal.run, iteration), start };
  const listener = listen(run, assignment);
  beginAttempt(clone, flight);
  const metrics = summarize(context.settings, start.measurement);
  const findings = items.filter(({ unlisted }) => !unlisted);
  const doneBefore = doneFiles(clone);
  const answer = await callWithRetries(run, {
    agent,
    clone,
    iteration,
    prompt,
    findings,
    metrics,
    audit: auditCommand(clone),
    signal: worker.signal,
    ...listener,
  });
  const reply = readReply(answer.message, prompt, clone.ownSubject());
  if (doneFiles(clone) > doneBefore) reply.signal ??= 'DONE';
  run.history.remember(given, readText(memoryFile(clone), LIMITS.outputBytes)?.slice(-100_000) ?? given);
  run.save();
  const [raw] = await Promise.all([
    saveAttempt(context, clone, flight),
    agent.sweeps ? undefined : run.watch.after(event.agent),
  ]);
  const saved = worker.signal.aborted ? raw : await tidied(run, clone, flight, raw);
  if (saved.revision)
    journal.emit({ type: 'saved', iteration, ref: flight.ref, commit: saved.revision.commit, spent: run.budget.spent });
  journal.attach(iteration, 'transcript.txt', listener.transcript.text() || answer.message);
  if (worker.signal.aborted && saved.revision) journal.inform(`The unfinished attempt is saved as ${flight.ref}.`);
  worker.signal.throwIfAborted();
  return { ...saved, ...answer, event, reply, began };
}

function announcement({ tip }: Run, { iteration, worker, agent, items, start }: Assignment): Untimed<AttemptEvent> {
  const task = describeBatch(items, isOrdered(start.measurement));
  return {
    type: 'attempt',
    iteration,
    worker: worker.id,
    agent: agent.name,
    task,
    before: tip.measurement.value,
  };
}

function promptOf(run: Run, assignment: Assignment, clone: Clone, patchFile: string | undefined): string {
  const { worker, start, items, causes, history, chain, isShared } = assignment;
  const { texts, state } = run.setup;
  const work = { measurement: start.measurement, batch: items, causes, history, chain, isShared, patchFile };
  const past = { ...run.history.takeFor(worker.id), memory: run.history.memory, drops: state.drops };
  return promptFor(run.context, clone, { texts, policy: run.judge.policy, ...past, ...work });
}

function listen({ journal, context }: Run, { iteration, worker }: Assignment) {
  const transcript = new Transcript();
  const output = context.settings.onOutput;
  const redact = redactor();
  const lines = output && new Lines((line) => output(worker.id, redact(plainText(line.slice(0, 4000)))));
  let reported = 0;
  let burst = 0;
  return {
    transcript,
    onOutput: (chunk: Buffer): void => {
      transcript.add(chunk);
      lines?.add(chunk);
    },
    // A flood must not become a flood of events, yet a few in quick succession all get through.
    report: (activity: string): void => {
      if (performance.now() - reported >= ACTIVITY_EVERY_MS) [reported, burst] = [performance.now(), 0];
      if (++burst > 20) return;
      journal.emit({
        type: 'activity',
        iteration,
        worker: worker.id,
        text: oneLine(redact(activity.slice(0, 4000))),
      });
    },
  };
}

export async function beforeIteration({ context }: Run, clone: Clone, event: AttemptEvent): Promise<void> {
  const command = context.settings.beforeIteration;
  const problem =
    command && (await runHook(command, event, context.toolContext(clone, { keep: 'tail' }), clone.scratch));
  if (problem)
    throw new RalphError(
      'hook-failed',
      `The before-iteration ${problem}\nThe run stops here; mend the hook and run the same command again.`,
    );
}

/** Only after real edits: a formatter that touches other files must not pass for an attempt. */
async function tidied(run: Run, clone: Clone, { ref, start }: Flight, saved: Saved): Promise<Saved> {
  const { context, judge } = run;
  if (!saved.revision || saved.excess !== undefined) return saved;
  const { revision: formatted, problem } = await tidy(context, clone, judge.formatter, {
    start,
    revision: saved.revision,
  });
  const revision = await disarm(context, start, formatted);
  if (problem) run.warnOnce(problem, 'tidy');
  if (revision.tree === start.tree) return { ...saved, revision: undefined };
  if (revision !== saved.revision) await context.repository.git.text(['update-ref', ref, revision.commit]);
  return { ...saved, revision };
}
