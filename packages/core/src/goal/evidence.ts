import { isTestPath } from '../base/test-path.js';

export const EVIDENCE_KINDS = [
  'bug',
  'differs',
  'swallows',
  'suspicious',
  'added',
  'api',
  'untested',
  'unproven',
  'agrees',
  'proven',
] as const;

/** docs/review.md says what each means. */
export type EvidenceKind = (typeof EVIDENCE_KINDS)[number];

/** One call, written so that it can be pasted, and what it gave before and after an attempt. */
export interface Witness {
  input: string;
  before: string;
  after: string;
}

/** Tells a reviewer where to look, and why. Unlike an objection, it refuses nothing. */
export interface Evidence {
  kind: EvidenceKind;
  /** Relative to `cwd`. */
  file: string;
  /** A changed line, counted in the attempt's text. */
  line: number;
  detail: string;
  witness?: Witness;
  /**
   * A phrase that is equal for all items that are one decision for a reviewer. For assertions it completes "3 assertions
   * that …", as in "`Model.get()` gives a value". For a trial it names the changed function, and for `api` the
   * declaration; those two need only be unique within their file.
   */
  cause?: string;
  /** Whether an `api` change can break a caller. One that cannot is only counted. */
  breaks?: boolean;
}

/** @internal By kind, then product code before tests, then by place. */
export function rankEvidence<T extends Evidence>(evidence: readonly T[]): T[] {
  const rank = ({ kind, file }: Evidence): number => EVIDENCE_KINDS.indexOf(kind) * 2 + Number(isTestPath(file));
  return evidence.toSorted((a, b) => rank(a) - rank(b) || a.file.localeCompare(b.file, 'en') || a.line - b.line);
}

/** @internal Whether it tells what came of running changed code, or of trying to. */
export function isTrialResult({ kind }: Pick<Evidence, 'kind'>): boolean {
  return kind === 'differs' || kind === 'swallows' || kind === 'untested' || kind === 'agrees';
}
