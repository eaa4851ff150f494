import { join } from 'node:path';
import { writeWhole } from '../base/files.js';
import { excerpt, indent } from '../base/text.js';
import type { RalphEvent } from '../journal/events.js';
import { type Context, describeEnding, outputOf, succeeded } from '../process/command.js';

/** Runs a user's command with an event on its standard input. Returns what went wrong, if anything. */
export async function runHook(
  command: string,
  event: RalphEvent,
  context: Context,
  folder: string,
): Promise<string | undefined> {
  const inputFile = join(folder, 'event.json');
  writeWhole(inputFile, `${JSON.stringify(event)}\n`);
  const result = await context.run(command, { inputFile });
  if (succeeded(result) || result.ending === 'aborted') return undefined;
  const output = indent(excerpt(outputOf(result), 2000));
  return `hook \`${command}\` ${describeEnding(result)}${output ? `:\n${output}` : '.'}`;
}
