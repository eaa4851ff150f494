import { oneLine, plural, rounded, some } from '../base/text.js';
import type { Inspection } from '../goal/policy.js';
import { RALPHS } from '../workspace/commits.js';
import { writeEvidenceLines } from './evidence-lines.js';

export const DEFAULT_TEMPLATE = 'ralph: {did} | next: {next}';
export const PLACEHOLDERS = ['did', 'next', 'before', 'after', 'agent', 'iteration'] as const;

type Fields = Record<(typeof PLACEHOLDERS)[number], string | number>;

export function unknownPlaceholder(template: string): string | undefined {
  return template.match(/\{\w+\}/g)?.find((found) => !PLACEHOLDERS.some((name) => found === `{${name}}`));
}

/** Every line that holds text from outside starts with text of ours, so that it cannot pose as a trailer. */
export function commitMessage(
  template: string,
  fields: Fields,
  inspection: Inspection,
  notes: readonly string[],
): string {
  const values = new Map(Object.entries(fields));
  const subject = template.replace(/\{(\w+)\}/g, (_, name: string) => String(values.get(name)));
  const { assertions, escapes, evidence, runtime, runtimeFiles } = inspection;
  const body = [
    ...notes,
    ...some(
      assertions.map(({ file, line, text }) => `Asserts at ${file}:${line}: ${text}`),
      20,
    ),
    ...escapes.map(({ file, line = 1, justification }) => `Escapes at ${file}:${line}: ${justification}`),
  ].map((line) => `- ${oneLine(line)}`);
  body.push(...writeEvidenceLines(evidence, runtimeFiles));
  const trailers = [`${RALPHS}${fields.before} -> ${fields.after}`, `Ralph-Runtime: ${runtime}`];
  return `${[oneLine(subject, 300), body.join('\n'), trailers.join('\n')].filter(Boolean).join('\n\n')}\n`;
}

/** What was done, where nobody said. */
export function describeGain(gain: number, files: readonly string[]): string {
  const where = files.length === 1 ? files[0] : plural(files.length, 'file');
  return `fix ${plural(rounded(gain), 'finding')} in ${where}`;
}

export function whatIsLeft(value: number, target: number): string {
  return value <= target ? 'review' : `${rounded(value - target)} to go`;
}
