import { join } from 'node:path';
import type { StartEvent } from '@ralph/core';
import { pathFrom, readText, writeWhole } from '@ralph/core/base';
import { formatStored, parseIfWhole, REDACTED, type Repository, redactor, runFolder } from '@ralph/core/internal';
import * as z from 'zod';
import { badInput } from '../base/errors.js';
import { type Flags, flagOf } from '../config/options.js';

const FILE = 'invocation.json';
const typedSchema = z.object({
  flags: z.record(z.string(), z.unknown()),
  /** The path starts at the repository's root, so that it holds after a move. */
  folder: z.string(),
});
const invocationSchema = typedSchema.extend({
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
  return parseIfWhole(readText(path), invocationSchema, path);
}

/**
 * The flags that an earlier command stored, with the `given` ones on top, and the folder that they were typed in.
 * `whose` names that command in an error.
 */
export function replayFlags(
  { root }: Repository,
  stored: unknown,
  given: Flags,
  whose: string,
): { flags: Flags; from: string } {
  const typed = typedSchema.safeParse(stored).data;
  // These two ask for something to be done once.
  const { fresh: _fresh, retryParked: _retry, ...lasting } = typed?.flags ?? {};
  const lost = Object.keys(lasting).find(
    (name) => !(name in given) && JSON.stringify(lasting[name]).includes(REDACTED),
  );
  if (lost !== undefined)
    throw badInput(
      `The ${flagOf(lost)} of ${whose} held a key, which Ralph does not store. Give that flag again, or have the command read the key from a variable.`,
    );
  return { flags: { ...lasting, ...given }, from: typed ? join(root, typed.folder) : process.cwd() };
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
