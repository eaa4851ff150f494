import { join } from 'node:path';
import * as z from 'zod';
import { readText, writeWhole } from '../base/files.js';
import { redactData } from '../process/secrets.js';
import { branchKey } from '../workspace/home.js';
import type { Repository } from '../workspace/repository.js';
import { parkedSchema } from './schema.js';
import { formatStored, parseStored } from './stored.js';

const digests = z.array(z.string());
const dropSchema = z.object({
  commit: z.string(),
  reason: z.string(),
  /** Those that it changed, and those in which findings came back. */
  files: z.array(z.string()),
  /** Each hunk that was taken back: the lines that it had replaced, and those that it had written. */
  changes: z.array(z.object({ file: z.string(), from: digests, to: digests })),
  /** Made in a clone that did not know the goal, so the findings that came back are not parked yet. */
  unmeasured: z.literal(true).optional(),
});

/** Work that a person took back, with `ralph drop` or `git revert`. */
export type Drop = z.infer<typeof dropSchema>;

const stateSchema = z.object({
  /** The last run on the branch. */
  run: z.string(),
  memory: z.string(),
  /** The agents that the parked findings defeated. */
  ladder: z.array(z.string()),
  /** `stamp` is the state of the finding's file when it was parked. */
  parked: z.array(parkedSchema.extend({ id: z.string(), stamp: z.string() })),
  /** The newest successor that a run has worked on. Older ones are discarded, even if it is deleted. */
  take: z.int().positive().optional(),
  drops: z.array(dropSchema).optional(),
  /** A digest of the options that decide what an attempt may do, as the last run had them. */
  rules: z.string().optional(),
  /** For attended work, where each step is a process of its own. */
  batchSize: z.int().positive().optional(),
});

/** What one run on a branch hands to the next. */
export type BranchState = z.infer<typeof stateSchema>;

function statePath({ store }: Repository, branch: string): string {
  return join(store, 'branches', `${branchKey(branch)}.json`);
}

/** `deletion` says how to get rid of the state if it is damaged. */
export function parseState(text: string | undefined, where: string, deletion = 'delete it'): BranchState {
  const remedy = `It holds a branch's memory, parked findings and drops. Restore it, or ${deletion} to go on with only the drops that commits still show.`;
  return parseStored(text, stateSchema, where, remedy) ?? { run: '', memory: '', ladder: [], parked: [] };
}

export function readState(repository: Repository, branch: string): BranchState {
  const path = statePath(repository, branch);
  return parseState(readText(path), path);
}

export function writeState(repository: Repository, branch: string, state: BranchState): void {
  writeWhole(statePath(repository, branch), formatStored(redactData(state)));
}
