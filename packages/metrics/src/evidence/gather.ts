import type { Evidence, GuardContext } from '@ralph/core';
import { editsOf } from '../attempt/edits.js';
import { programsOf } from '../attempt/programs.js';
import { apiEvidence } from './api/changes.js';
import { assertionEvidence } from './assertions.js';
import { behaviourEvidence } from './behaviour.js';
import { checkerFor } from './checked.js';

export async function gather(context: GuardContext): Promise<Evidence[]> {
  const edits = await editsOf(context);
  if (edits.length === 0) return [];
  const programs = await programsOf(context);
  const check = await checkerFor(context, programs);
  return [
    ...assertionEvidence(edits, check, context.cwd),
    ...apiEvidence(context, edits, programs),
    ...(await behaviourEvidence(context, edits, programs, check)),
  ];
}
