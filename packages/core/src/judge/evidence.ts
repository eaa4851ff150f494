import { oneLine } from '../base/text.js';
import type { RunContext } from '../context/run-context.js';
import type { Evidence } from '../goal/evidence.js';
import { compareItems } from '../goal/identity.js';
import type { Inspection } from '../goal/policy.js';
import { type FilePatch, readPatch } from '../workspace/hunks.js';
import { bugNotes } from './bug-notes.js';
import { fromFolder } from './changes.js';
import { askGuard, chooseGuards, type Subject } from './inspect.js';
import type { Meter } from './meter.js';

/** Attempts are judged one at a time, so every worker waits for this. */
const MOST_MS = 3 * 60_000;

/** What a reviewer should know of an attempt, beyond what the guards said. Nothing that goes wrong here refuses it. */
export async function gatherEvidence(
  context: RunContext,
  meter: Meter,
  subject: Subject,
  { runtimeFiles }: Inspection,
): Promise<Evidence[]> {
  const { repository, settings } = context;
  const { tip, attempt, changes } = subject;
  const patchByPath = async (): Promise<Map<string, FilePatch>> => {
    const patch = await readPatch(repository, tip.tree, attempt.tree);
    return new Map(patch.map((file) => [fromFolder(repository, file.difference.after?.path ?? ''), file]));
  };
  const mayHoldNote = [...changes.keys()].some(({ after }) => after?.includes('BUG:'));
  const evidence = [...(mayHoldNote ? bugNotes(await patchByPath()) : []), ...addedFindings(subject)];

  for (const guard of chooseGuards(settings).filter(({ informsOnly }) => informsOnly)) {
    const answer = await askGuard(context, meter, subject, guard, MOST_MS);
    if (answer.kind === 'report') {
      evidence.push(...(answer.report.evidence ?? []));
      continue;
    }
    const patch = await patchByPath();
    const detail = `This change was not run: ${oneLine(answer.why)}`;
    for (const file of runtimeFiles)
      evidence.push({ kind: 'untested', file, line: patch.get(file)?.hunks[0]?.after.start ?? 1, detail });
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
