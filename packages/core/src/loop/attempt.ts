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
import { type Call, doneFiles, memoryFile, resetScratch } from './call.js';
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

export function cloneOf({ context, judge }: Run, { id }: Worker): Clone {
  const clone = context.clone(`agent-${id}`);
  clone.overlook(judge.generatedFiles);
  return clone;
}

/** A worker's clone, restored to a revision. Reviewers and the user's commands run there, out of the judge's reach. */
export async function workplace(run: Run, worker: Worker, revision: Revision): Promise<Clone> {
  const clone = cloneOf(run, worker);
  await run.context.prepare(clone, revision);
  return clone;
}

/** Lets a model loose in its clone and saves what it leaves, even if the run is ending. Nothing is judged here. */
export async function attempt(run: Run, assignment: Assignment, base: MeasuredCommit): Promise<Attempt> {
  const { context } = run;
  const { worker, start, items } = assignment;
  const clone = cloneOf(run, worker);
  const opening = announce(run, assignment);
  const lost = await run.lostWork.takeFor(items, start);
  await context.prepare(clone, start);
  const given = run.history.memory;
  resetScratch(clone, given);
  const patchFile = lost && join(clone.scratch, 'lost.patch');
  if (patchFile) writeWhole(patchFile, lost);
  const policy = { ...run.judge.policy, escapes: run.budget.escapesLeft };
  const goal = { before: base.measurement, batch: items, drops: run.setup.state.drops ?? [], policy };
  await writeAuditCommand(context, clone, { base, goal });
  await beforeIteration(run, clone, opening.event);

  const prompt = promptOf(run, assignment, clone, patchFile);
  const called = await callIn(run, assignment, clone, { prompt, audit: auditCommand(clone) });
  run.history.remember(given, readText(memoryFile(clone), LIMITS.outputBytes)?.slice(-100_000) ?? given);
  run.save();
  const [saved] = await Promise.all([saveEdits(run, assignment, clone, called), run.watch.after(opening.event.agent)]);
  return { ...opening, ...saved };
}

export function announce({ tip, journal }: Run, assignment: Assignment): Pick<Attempt, 'event' | 'began'> {
  const { iteration, worker, agent, items, start } = assignment;
  const task = describeBatch(items, isOrdered(start.measurement));
  const heading = { iteration, worker: worker.id, agent: agent.name, task, before: tip.measurement.value };
  return { began: performance.now(), event: journal.emit({ type: 'attempt', ...heading }) };
}

/** A call that has ended, and whose edits exist only in the clone. */
interface Called extends Answer {
  flight: Flight;
  reply: Reply;
  transcript: string;
}

export async function callIn(
  run: Run,
  assignment: Assignment,
  clone: Clone,
  given: Pick<Call, 'prompt' | 'audit' | 'isBrief'>,
): Promise<Called> {
  const { context, journal } = run;
  const { worker, iteration, agent, start, items } = assignment;
  const { signal } = worker;
  signal.throwIfAborted();
  journal.attach(iteration, 'prompt.md', given.prompt);
  const flight = { ref: attemptRef(journal.run, iteration), start };
  const { transcript, ...listener } = listen(run, assignment);
  beginAttempt(clone, flight);
  const metrics = summarize(context.settings, start.measurement);
  const findings = items.filter(({ unlisted }) => !unlisted);
  const doneBefore = doneFiles(clone);
  const call = { agent, clone, iteration, findings, metrics, signal, ...given, ...listener };
  const answer = await callWithRetries(run, call);
  const reply = readReply(answer.message, given.prompt, clone.ownSubject());
  if (doneFiles(clone) > doneBefore) reply.signal ??= 'DONE';
  return { ...answer, flight, reply, transcript: transcript.text() || answer.message };
}

export async function saveEdits(
  run: Run,
  { worker, iteration }: Assignment,
  clone: Clone,
  { flight, transcript, ...answer }: Called,
): Promise<Omit<Attempt, 'event' | 'began'>> {
  const { context, journal } = run;
  const raw = await saveAttempt(context, clone, flight);
  const saved = worker.signal.aborted ? raw : await tidied(run, clone, flight, raw);
  if (saved.revision)
    journal.emit({ type: 'saved', iteration, ref: flight.ref, commit: saved.revision.commit, spent: run.budget.spent });
  journal.attach(iteration, 'transcript.txt', transcript);
  if (worker.signal.aborted && saved.revision) journal.inform(`The unfinished attempt is saved as ${flight.ref}.`);
  worker.signal.throwIfAborted();
  return { ...saved, ...answer };
}

function promptOf(run: Run, assignment: Assignment, clone: Clone, patchFile: string | undefined): string {
  const { worker, start, items, causes, history, chain, isShared } = assignment;
  const { texts, state } = run.setup;
  const hasCompany = run.context.settings.workers > 1 && run.open.length > items.length;
  const work = {
    measurement: start.measurement,
    batch: items,
    causes,
    history,
    chain,
    isShared,
    patchFile,
    hasCompany,
  };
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

export async function beforeIteration({ context, journal }: Run, clone: Clone, event: AttemptEvent): Promise<void> {
  journal.listener.throwIfFailed();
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
