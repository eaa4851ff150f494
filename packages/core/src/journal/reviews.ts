// The review of a whole branch takes as long as a verdict, so it is worked out once and kept beside a run's journal.
import { join } from 'node:path';
import * as z from 'zod';
import { readText, writeWhole } from '../base/files.js';
import { redactData, redactor } from '../process/secrets.js';
import type { Repository } from '../workspace/repository.js';
import { listRuns, runFolder } from './runs.js';
import { evidenceSchema } from './schema.js';
import { formatStored, parseStored } from './stored.js';

const remarks = z.array(z.object({ file: z.string(), line: z.number(), text: z.string() }));
const reviewSchema = z.object({
  /** The commits that were compared. The base includes any uncommitted work that a run took in. */
  base: z.string(),
  tip: z.string(),
  /** The folder at which its paths start. */
  folder: z.string(),
  /** The metric's value at the tip. */
  value: z.number(),
  runtime: z.enum(['same', 'changed', 'unknown']),
  runtimeFiles: z.array(z.string()),
  evidence: z.array(evidenceSchema),
  assertions: remarks,
  escapes: remarks,
  dependencies: z.array(z.string()),
});

/** What the judge makes of a tip against its base, with nothing left out. */
export type TipReview = z.infer<typeof reviewSchema>;

/** A user's commit and the tip of a result branch, both as full hashes. */
export interface Span {
  base: string;
  tip: string;
}

export function keepReview(repository: Repository, run: string, span: Span, review: TipReview): void {
  writeWhole(pathOf(repository, run, span), formatStored(redactData(review, redactor())));
}

/** Any run may have kept it. */
export function keptReview(repository: Repository, span: Span): TipReview | undefined {
  for (const run of listRuns(repository)) {
    const path = pathOf(repository, run, span);
    const review = parseStored(readText(path), reviewSchema, path);
    if (review) return review;
  }
  return undefined;
}

function pathOf(repository: Repository, run: string, { base, tip }: Span): string {
  return join(runFolder(repository, run), 'reviews', `${base.slice(0, 16)}-${tip.slice(0, 16)}.json`);
}
