import { join } from 'node:path';
import * as z from 'zod';
import { readText, writeWhole } from '../base/files.js';
import { redactData } from '../process/secrets.js';
import { branchKey } from '../workspace/home.js';
import type { Repository } from '../workspace/repository.js';
import { parkedSchema } from './schema.js';
import { formatStored, parseStored } from './stored.js';

const stateSchema = z.object({
  /** The last run on the branch. */
  run: z.string(),
  memory: z.string(),
  /** The agents that the parked findings defeated. */
  ladder: z.array(z.string()),
  /** `stamp` is the state of the finding's file when it was parked. */
  parked: z.array(parkedSchema.extend({ id: z.string(), stamp: z.string() })),
  /** For attended work, where each step is a process of its own. */
  batchSize: z.int().positive().optional(),
});

/** What one run on a branch hands to the next. */
export type BranchState = z.infer<typeof stateSchema>;

function statePath({ store }: Repository, branch: string): string {
  return join(store, 'branches', `${branchKey(branch)}.json`);
}

export function parseState(text: string | undefined, where: string): BranchState {
  return parseStored(text, stateSchema, where) ?? { run: '', memory: '', ladder: [], parked: [] };
}

export function readState(repository: Repository, branch: string): BranchState {
  const path = statePath(repository, branch);
  return parseState(readText(path), path);
}

export function writeState(repository: Repository, branch: string, state: BranchState): void {
  writeWhole(statePath(repository, branch), formatStored(redactData(state)));
}
