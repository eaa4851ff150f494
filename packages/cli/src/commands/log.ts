import { join } from 'node:path';
import type { IterationEvent } from '@ralph/core';
import { indent, oneLine, readText } from '@ralph/core/base';
import { iterationFolder, openRepository, type RunRecord } from '@ralph/core/internal';
import { type Course, readCourse, type Unjudged } from '../account/account.js';
import { chooseIteration, requireRun } from '../account/choose.js';
import { factsOf } from '../account/facts.js';
import { describeUnjudged, headline } from '../account/wording.js';
import { checkConfig } from '../config/file.js';
import type { Flags } from '../config/options.js';
import { paragraphs } from '../display/summary.js';
import { describeEvent, describeIteration } from '../text/lines.js';
import { type Line, printJson, printLines } from '../text/terminal.js';

const ATTACHMENTS = { prompt: 'prompt.md', transcript: 'transcript.txt', review: 'review.txt' };

export async function log(flags: Flags): Promise<number> {
  const isJson = checkConfig({ output: flags.output }, () => '--output').output === 'json';
  const repository = await openRepository(process.cwd());
  const record = requireRun(repository, flags);
  const course = readCourse(repository, record);
  if (flags.iteration !== undefined) logOne(record, course, chooseIteration(course, flags.iteration), isJson);
  else if (isJson) for (const event of record.events) printJson(event);
  else printLines(overview(record, course));
  return 0;
}

function overview({ start, events }: RunRecord, course: Course): Line[] {
  return [
    [
      ['bold', `Run ${start.run}`],
      ['dim', `  ${oneLine(start.metrics.join(' + '), 80)}`],
    ],
    ...events.map((event) => describeEvent(event)).filter((line) => line !== undefined),
    ...course.unjudged.map((attempt) => unjudgedLine(attempt, course)),
    [['bold', course.status], `: ${headline(course)}. ${course.detail}`.trimEnd()],
  ];
}

function logOne({ folder }: RunRecord, course: Course, event: IterationEvent | Unjudged, isJson: boolean): void {
  const texts = Object.entries(ATTACHMENTS).map(([name, file]) => ({
    name,
    text: readText(join(iterationFolder(folder, event.iteration), file)),
  }));
  if (isJson)
    return printJson({ ...event, ...Object.fromEntries(texts.map(({ name, text }) => [name, text ?? null])) });
  const head =
    event.type === 'attempt'
      ? [unjudgedLine(event, course)]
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

function unjudgedLine(attempt: Unjudged, course: Course): Line {
  const { iteration, task } = attempt;
  return [
    `${String(iteration).padStart(3)}  `,
    ['yellow', describeUnjudged(attempt, course)],
    `: ${oneLine(task, 120)}`,
  ];
}
