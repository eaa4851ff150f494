import { createContext, Script } from 'node:vm';
import type { Evidence, GuardContext } from '@ralph/core';
import { messageOf, oneLine } from '@ralph/core/base';
import { groupBy } from '@ralph/core/internal';
import type { Programs } from '../../attempt/programs.js';
import type { Probes } from '../changes/probes.js';
import { type Examined, examine, type Found, lineOf, nameOf } from './examine.js';
import { Lab } from './lab.js';
import type { ChangedFile, Subject } from './subject.js';

/**
 * `budget` is the work for an attempt with one changed unit. With more, each gets less: the total grows with their
 * square root. It bounds the work, and repeatably. The times are for what it cannot count, such as time inside a
 * built-in: no unit starts after `attemptMs`.
 */
const LIMITS = {
  goal: { budget: 700, unitMs: 45_000, attemptMs: 150_000 },
  /** An audit with no goal runs after every turn and before every commit, where somebody waits for it. */
  none: { budget: 150, unitMs: 8000, attemptMs: 1500 },
};

/** Runs the changed code of these files, before and after. */
export async function runTrials(
  context: GuardContext,
  programs: Programs,
  files: readonly ChangedFile[],
  probes: Probes,
): Promise<Evidence[]> {
  const lab = new Lab(context, programs, files, probes);
  const limits = LIMITS[context.readings.length > 0 ? 'goal' : 'none'];
  const budget = limits.budget / Math.sqrt(lab.subjects.length);
  const deadline = performance.now() + limits.attemptMs;
  const found: (Found & { isOwn: boolean })[] = [];
  const otherwise = new Map<Subject, Evidence>();
  for (const subject of lab.subjects) {
    context.signal.throwIfAborted();
    try {
      if (performance.now() > deadline) throw new Error('the time for this attempt was used up');
      await lab.open();
      const examined = withinTime(limits.unitMs, () => examine(lab, subject, budget));
      found.push(...examined.found.map((it) => ({ ...it, isOwn: it.subject === subject })));
      otherwise.set(subject, examined.otherwise);
    } catch (error) {
      lab.discard();
      const detail = `${nameOf(subject.after)} could not be run: ${oneLine(messageOf(error), 140).replace(/\.$/, '')}.`;
      otherwise.set(subject, {
        kind: 'untested',
        file: subject.file.change.path,
        line: lineOf(subject.targets[0]),
        detail,
      });
    }
  }
  const bySubject = groupBy(found, ({ subject }) => subject);
  const all = [...otherwise].flatMap(([subject, evidence]) => {
    // A witness that calls the code itself is plainer than one that came up on the way to other code.
    const own = (bySubject.get(subject) ?? []).sort((a, b) => Number(a.isOwn) - Number(b.isOwn));
    const said = own.length > 0 ? [...new Map(own.map((it) => [it.target.hunk, it.evidence])).values()] : [evidence];
    return said.map((it): Evidence => ({ ...it, cause: nameOf(subject.after) }));
  });
  // A field that became a function is two units, with one witness.
  const keyOf = ({ file, line, detail, witness }: Evidence): string => `${file}:${line} ${witness?.input ?? detail}`;
  const accused = new Set(all.flatMap(({ file, line, witness }) => (witness ? `${file}:${line}` : [])));
  const told = all.filter(({ kind, file, line }) => kind !== 'agrees' || !accused.has(`${file}:${line}`));
  return [...new Map(told.map((it) => [keyOf(it), it])).values()];
}

const watchdog = { script: new Script('work()'), context: createContext({}) };

/** Only the timeout of `node:vm` can end WebAssembly that is stuck, and leave the thread alive. */
function withinTime(ms: number, work: () => Examined): Examined {
  watchdog.context.work = work;
  try {
    return watchdog.script.runInContext(watchdog.context, { timeout: ms }) as Examined;
  } catch (error) {
    throw /timed out/.test(String(error)) ? new Error('it took too long', { cause: error }) : error;
  } finally {
    watchdog.context.work = undefined;
  }
}
