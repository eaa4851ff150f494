import { join } from 'node:path';
import type { StartEvent } from '@ralph/core';
import { pathFrom, readText, writeWhole } from '@ralph/core/base';
import { formatStored, parseStored, type Repository, redactor, runFolder } from '@ralph/core/internal';
import * as z from 'zod';
import type { Flags } from '../config/options.js';

const FILE = 'invocation.json';
const invocationSchema = z.object({
  flags: z.record(z.string(), z.unknown()),
  /** From the repository's root, so that it holds after a move. */
  folder: z.string(),
  /** The result branch, without a successor's suffix. */
  name: z.string(),
  /** The user's branch, or null for a detached HEAD. */
  beganOn: z.string().nullish(),
  /** A key was taken out of the flags, so they cannot be run as they are. */
  redacted: z.boolean(),
  /** The flags of `ralph merge` name the goal, but not the run. */
  isMerge: z.boolean().optional(),
});

export function readInvocation(runFolder: string): z.infer<typeof invocationSchema> | undefined {
  const path = join(runFolder, FILE);
  return parseStored(readText(path), invocationSchema, path);
}

export interface InvocationRecorder {
  claimed(repository: Repository, name: string): void;
  started(event: StartEvent, beganOn: string | undefined): void;
}

/** Keeps what the user typed beside the run's journal, for `resume`, `drop` and `split`. */
export function rememberInvocation(typed: { flags: Flags; from: string; isMerge: boolean }): InvocationRecorder {
  let claim: { repository: Repository; name: string } | undefined;
  return {
    claimed(repository, name) {
      claim = { repository, name };
    },
    started({ run }, beganOn) {
      if (!claim) return;
      const redact = redactor();
      const safe = (value: unknown): unknown =>
        Array.isArray(value) ? value.map(safe) : typeof value === 'string' ? redact(value) : value;
      const flags = Object.fromEntries(Object.entries(typed.flags).map(([key, value]) => [key, safe(value)]));
      const redacted = JSON.stringify(flags) !== JSON.stringify(typed.flags);
      const folder = pathFrom(claim.repository.root, typed.from);
      writeWhole(
        join(runFolder(claim.repository, run), FILE),
        formatStored({ flags, folder, name: claim.name, beganOn: beganOn ?? null, redacted, isMerge: typed.isMerge }),
      );
    },
  };
}
