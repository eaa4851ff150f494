// Evidence in a commit message. A journal stays in one clone, so this is how another learns what to review.
import { oneLine } from '../base/text.js';
import { EVIDENCE_KINDS, type Evidence, type EvidenceKind, isTrialResult } from '../goal/evidence.js';

/** Further evidence, and all of the kinds that come in hundreds, is given by place alone. */
const MOST_DESCRIBED = 100;
const BY_PLACE_ALONE: readonly EvidenceKind[] = ['unproven', 'agrees', 'proven'];
const NOT_RUN = '- Not run: ';
const LINE = /^- (\w+) at (.+?):(\d+(?:,\d+)*)(?:: (.*))?$/;

/** Takes evidence that is ranked. */
export function writeEvidenceLines(evidence: readonly Evidence[], runtimeFiles: readonly string[]): string[] {
  const described = new Set(evidence.filter(({ kind }) => !BY_PLACE_ALONE.includes(kind)).slice(0, MOST_DESCRIBED));
  const lines: string[] = [];
  const places = new Map<string, number[]>();
  for (const item of evidence) {
    const { kind, file, line, detail, witness } = item;
    const head = `- ${kind} at ${oneLine(file, 1000)}`;
    if (!described.has(item)) places.set(head, [...(places.get(head) ?? []), line]);
    else {
      lines.push(`${head}:${line}: ${oneLine(detail, 400)}`.replace(/: $/, ''));
      for (const name of witness ? (['input', 'before', 'after'] as const) : [])
        lines.push(`  ${name}: ${oneLine(witness?.[name] ?? '', 1000)}`);
    }
  }
  // Without any trial, every changed file counts as not run, and the list would say nothing.
  const tried = new Set(evidence.filter(isTrialResult).map(({ file }) => file));
  const notRun = tried.size > 0 ? runtimeFiles.filter((file) => !tried.has(file)) : [];
  return [
    ...lines,
    ...[...places].map(([head, numbers]) => `${head}:${numbers.join(',')}`),
    ...notRun.map((file) => NOT_RUN + oneLine(file, 1000)),
  ];
}

/** `notRun` is undefined where the message does not tell which of the changed files those are. */
export function readEvidenceLines(lines: readonly string[]): { evidence: Evidence[]; notRun: string[] | undefined } {
  const evidence = lines.flatMap((text, at): Evidence[] => {
    const [, name, file = '', numbers = '', detail = ''] = LINE.exec(text) ?? [];
    const kind = EVIDENCE_KINDS.find((each) => each === name);
    const [input, before = '', after = ''] = ['input', 'before', 'after'].map((field, offset) => {
      const line = lines[at + 1 + offset];
      return line?.startsWith(`  ${field}:`) ? line.slice(field.length + 4) : undefined;
    });
    const witness = input !== undefined && { witness: { input, before, after } };
    return kind ? numbers.split(',').map((line) => ({ kind, file, line: Number(line), detail, ...witness })) : [];
  });
  const notRun = lines.flatMap((line) => (line.startsWith(NOT_RUN) ? line.slice(NOT_RUN.length) : []));
  return { evidence, notRun: evidence.some(isTrialResult) ? notRun : undefined };
}
