import { oneLine } from '../base/text.js';
import type { Evidence } from '../goal/evidence.js';
import { compareItems } from '../goal/identity.js';
import type { Inspection } from '../goal/policy.js';
import type { AnyBench } from './bench.js';
import { bugNotes } from './bug-notes.js';
import { askGuard, type Subject } from './inspect.js';

/** Attempts are judged one at a time, so every worker waits for this. */
const MOST_MS = 3 * 60_000;

/** What a reviewer should know of an attempt, beyond what the guards said. Nothing that goes wrong here refuses it. */
export async function gatherEvidence(
  bench: AnyBench,
  subject: Subject,
  { runtimeFiles }: Inspection,
  timeoutMs = MOST_MS,
): Promise<Evidence[]> {
  const { changes } = subject;
  const mayHoldNote = changes.some(({ after }) => after?.includes('BUG:'));
  const evidence = [...(mayHoldNote ? bugNotes(changes) : []), ...addedFindings(subject)];
  for (const guard of bench.guards.filter(({ informsOnly }) => informsOnly)) {
    const answer = await askGuard(bench, subject, guard, timeoutMs);
    if (answer.kind === 'report') {
      for (const item of answer.report.evidence ?? []) evidence.push(item);
      continue;
    }
    const detail = `This change was not run: ${oneLine(answer.why)}`;
    const unproven = new Set(runtimeFiles);
    for (const { path, hunks } of changes)
      if (unproven.has(path)) evidence.push({ kind: 'untested', file: path, line: hunks[0]?.after.start ?? 1, detail });
  }
  return evidence;
}

function addedFindings({ tip, attempt }: Subject): Evidence[] {
  // Where a tool lists only its first findings, fixing those brings old ones into view.
  const listedAll = (part: number): boolean =>
    !tip.measurement.items.some((item) => item.unlisted && item.part === part);
  return compareItems(tip.measurement.items, attempt.measurement.items)
    .added.filter(({ part }) => listedAll(part))
    .map(({ file, line, code, message }) => ({
      kind: 'added',
      file,
      line,
      detail: oneLine(`${code} ${message.split('\n', 1)[0]}`, 300),
    }));
}
