import type { TrackedFinding } from './identity.js';

/** A failed try, as later prompts and the report tell it. */
export interface Try {
  agent: string;
  reason: string;
  detail: string;
}

/** The `reason` of a try in which the agent gave a finding up by name. */
export const LEFT = 'left';

/** The `reason` of a try that a person took back. */
export const DROPPED = 'dropped';

export interface Batch {
  items: readonly TrackedFinding[];
  /** Its place on the ladder of models, from 0. */
  rung: number;
  /** Tries used on that rung. */
  tries: number;
  /** What went wrong before with any of its findings, oldest first. */
  history: readonly Try[];
  /** It lost a race with another worker. Two such batches would only race again, so they take turns. */
  conflicted?: boolean;
  /** Its causes matter to several workers, who wait until those declarations are mended. */
  isShared?: boolean;
}

/** A finding that the last agent on the ladder gave up or failed on. */
export interface Defeat {
  item: TrackedFinding;
  history: readonly Try[];
}

export type Settlement =
  /** `open` holds the ids that the branch still has, and `dropped` says why a part of the attempt did not land. */
  | { kind: 'landed'; open: ReadonlySet<string>; dropped?: Try | undefined }
  /** `declined` is an agent that edited nothing and did not say why. `forbidden` is one that asked for a permission. */
  | { kind: 'failed' | 'declined' | 'blocked' | 'forbidden' | 'overflow'; try: Try }
  | { kind: 'conflict' | 'postponed' };
