import { join } from 'node:path';
import * as z from 'zod';
import { readText, writeWhole } from '../../base/files.js';
import { formatStored, parseStored } from '../../journal/stored.js';
import type { Repository } from '../../workspace/repository.js';
import { attendedName, type StepMark } from './mark.js';

const stepSchema = z.object({ commit: z.string(), before: z.number(), after: z.number() });
const stepsSchema = z.object({ goal: z.array(z.string()), invocation: z.unknown(), steps: z.array(stepSchema) });

/** The steps that `done` has committed toward the last goal, oldest first, and how that goal was named. */
export type Steps = z.infer<typeof stepsSchema>;

export function readSteps(repository: Repository): Steps | undefined {
  const path = stepsPath(repository);
  return parseStored(readText(path), stepsSchema, path);
}

/** Without a `step`, only notes the goal. */
export function recordStep(
  repository: Repository,
  { goal, invocation }: StepMark,
  step?: Steps['steps'][number],
): void {
  const earlier = readSteps(repository);
  const steps = [...(earlier?.goal.join() === goal.join() ? earlier.steps : []), ...(step ? [step] : [])];
  writeWhole(stepsPath(repository), formatStored({ goal, invocation, steps }));
}

function stepsPath(repository: Repository): string {
  return join(repository.store, `${attendedName(repository)}-steps.json`);
}
