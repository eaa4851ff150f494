import { join } from 'node:path';
import type { IterationEvent } from '@ralph/core';
import { indent, oneLine, readText } from '@ralph/core/base';
import { iterationFolder, openRepository, type RunRecord } from '@ralph/core/internal';
import { type History, readHistory, type Unjudged } from '../account/account.js';
import { chooseIteration, requireRun } from '../account/choose.js';
import { factsOf } from '../account/facts.js';
import { describeUnjudged, headline } from '../account/wording.js';
import { checkConfig } from '../config/file.js';
import type { Flags } from '../config/options.js';
import { describeEvent, describeIteration } from '../text/lines.js';
import { paragraphs } from '../text/sections.js';
import { type Line, printJson, printLines } from '../text/terminal.js';

const ATTACHMENTS = { prompt: 'prompt.md', transcript: 'transcript.txt', review: 'review.txt' };

export async function log(flags: Flags): Promise<number> {
  const isJson = checkConfig({ output: flags.output }, () => '--output').output === 'json';
  const repository = await openRepository(process.cwd());
  const record = requireRun(repository, flags);
  const history = readHistory(repository, record);
  if (flags.iteration !== undefined) logOne(record, history, chooseIteration(history, flags.iteration), isJson);
  else if (isJson) for (const event of record.events) printJson(event);
  else printLines(overview(record, history));
  return 0;
}

function overview({ start, events }: RunRecord, history: History): Line[] {
  return [
    [
      ['bold', `Run ${start.run}`],
      ['dim', `  ${oneLine(start.metrics.join(' + '), 80)}`],
    ],
    ...events.map((event) => describeEvent(event)).filter((line) => line !== undefined),
    ...history.unjudged.map((attempt) => unjudgedLine(attempt, history)),
    [['bold', history.status], `: ${headline(history)}. ${history.detail}`.trimEnd()],
  ];
}

function logOne({ folder }: RunRecord, history: History, event: IterationEvent | Unjudged, isJson: boolean): void {
  const texts = Object.entries(ATTACHMENTS).map(([name, file]) => ({
    name,
    text: readText(join(iterationFolder(folder, event.iteration), file)),
  }));
  if (isJson)
    return printJson({ ...event, ...Object.fromEntries(texts.map(({ name, text }) => [name, text ?? null])) });
  const head =
    event.type === 'attempt'
      ? [unjudgedLine(event, history)]
      : [
          describeIteration(event),
          ...factsOf(event).map(({ name, values }): Line => {
            const text = values.join('\n');
            return [['bold', `${name}:`], text.includes('\n') ? `\n${indent(text)}` : ` ${text}`];
          }),
        ];
  const attached = texts.map(({ name, text }): Line[] =>
    text?.trim() ? [[['cyan', `--- ${name} ---`]], [text.trimEnd()]] : [],
  );
  printLines(paragraphs([head, ...attached]));
}

function unjudgedLine(attempt: Unjudged, history: History): Line {
  const { iteration, task } = attempt;
  return [
    `${String(iteration).padStart(3)}  `,
    ['yellow', describeUnjudged(attempt, history)],
    `: ${oneLine(task, 120)}`,
  ];
}
