import { RalphError } from '@ralph/core';
import { oneLine, parseJson } from '@ralph/core/base';
import { FORMAT_VERSION, requireKnownVersion } from '@ralph/core/internal';

/** A finding as the baseline knows it. The label is only for people. */
export interface Entry {
  file: string;
  label: string;
  content: string;
}

/** What one metric read. */
export interface Section {
  metric: string;
  /** Where it runs, from the repository's root. */
  folder: string;
  format?: string | undefined;
  /** Instead of entries, for a metric that does not list all that it counts. */
  value?: number | undefined;
  entries: Entry[];
  /** What is wrong with it in the file. */
  problem?: string;
}

const TITLE = /^# ralph ratchet baseline, version (\d+)/;
const PREFACE = '# Findings that are tolerated for now. `ralph ratchet --update` writes this file.';
const FIELD = /^# (metric|folder|format|value): (.+)$/;
const ENTRY = /^("(?:[^"\\]|\\.)*"|\S+) (?:(.*) )?\[([0-9a-f]{12})\]$/s;
const PLAIN_FILE = /^[^\s\p{C}"#<=>|][^\s\p{C}]*$/u;
const CONFLICT = /^([<=>|])\1{6}(\s|$)/;

/** No line numbers and no totals: a change to the code touches only the lines of its own findings. */
export function formatBaseline(sections: readonly Section[]): string {
  const blocks = sections.map(({ metric, folder, format, value, entries }) => {
    const fields = Object.entries({ metric, folder, format, value }).filter(
      ([, each]) => each !== undefined && each !== '',
    );
    const lines = entries.map(({ file, label, content }) =>
      [PLAIN_FILE.test(file) ? file : JSON.stringify(file), label, `[${content}]`].filter(Boolean).join(' '),
    );
    return [...fields.map(([name, each]) => `# ${name}: ${each}`), ...lines.sort()].join('\n');
  });
  return `${[`# ralph ratchet baseline, version ${FORMAT_VERSION}\n${PREFACE}`, ...blocks.sort()].join('\n\n')}\n`;
}

/** Damage is noted on the section that it lies in, since `--update` can write that one anew. */
export function parseBaseline(text: string, where: string): Section[] {
  const lines = text.split(/\r\n?|\n/).map((line) => line.trim());
  const versions = lines.flatMap((line) => TITLE.exec(line)?.[1] ?? []);
  if (versions.length === 0 && text.trim() !== '') {
    throw new RalphError(
      'stored-data',
      `${where} is not a ratchet baseline. Name another file with --baseline, or delete it and run \`ralph ratchet --update\`.`,
    );
  }
  for (const version of versions) requireKnownVersion({ version: Number(version) }, where);

  const sections: Section[] = [];
  let early: string | undefined;
  for (const [at, line] of lines.entries()) {
    const [, field, value = ''] = FIELD.exec(line) ?? [];
    if (field === 'metric') sections.push({ metric: value, folder: '', entries: [], ...(early && { problem: early }) });
    else if (field || (line && !line.startsWith('#'))) {
      const section = sections.at(-1);
      if (section && (field ? readField(section, field, value) : readEntry(section, line))) continue;
      const what = CONFLICT.test(line) ? 'holds a merge conflict' : `cannot be read: ${oneLine(line, 80)}`;
      if (section) section.problem ??= `${where}:${at + 1} ${what}`;
      else early ??= `${where}:${at + 1} ${what}`;
    }
  }
  return sections;
}

function readField(section: Section, field: string, text: string): boolean {
  if (field === 'folder' || field === 'format') section[field] = text;
  else if (Number.isFinite(Number(text)) && section.value === undefined) section.value = Number(text);
  else return false;
  return true;
}

function readEntry(section: Section, line: string): boolean {
  const [, written = '', label = '', content] = (line.length < 10_000 && ENTRY.exec(line)) || [];
  const file = written.startsWith('"') ? parseJson(written) : written;
  if (!content || typeof file !== 'string') return false;
  section.entries.push({ file, label, content });
  return true;
}
