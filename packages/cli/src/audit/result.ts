import { posix } from 'node:path';
import type { Runtime } from '@ralph/core';
import { plural } from '@ralph/core/base';
import { type Audit, type Repository, redactor } from '@ralph/core/internal';
import { excerptAt } from '../account/excerpt.js';
import { type DiffLine } from '../account/hunks.js';
import { readDiffs } from '../account/patches.js';
import { type Review, reviewOfWhole } from '../account/review.js';

export type ShownObjection = Audit['inspection']['objections'][number] & { excerpt: DiffLine[] };

/** An audit as every view of it needs it, with keys redacted. */
export interface AuditResult extends Omit<Audit, 'inspection' | 'before'> {
  /** Null with no metric, and so is `after`. */
  before: number | null;
  /** As the user named it. */
  baseName: string;
  metrics: string[];
  runtime: Runtime;
  objections: ShownObjection[];
  review: Review;
  warnings: string[];
}

export async function readResult(
  repository: Repository,
  { inspection, ...audit }: Audit,
  { baseName, metrics }: Pick<AuditResult, 'baseName' | 'metrics'>,
): Promise<AuditResult> {
  const { base, head: tip, dependencies } = audit;
  const { folder } = repository;
  const redact = redactor();
  const escapes = inspection.escapes.map(({ file, line = 0, justification, reason }) => ({
    file,
    line,
    text: justification ?? reason,
  }));
  const review = await reviewOfWhole(repository, { ...inspection, escapes, base, tip, folder, dependencies }, folder);
  const [changed = []] =
    inspection.objections.length > 0 ? await readDiffs(repository, [`${tip} ${base}`], ['-U3']) : [];
  const diffs = new Map(changed.map((diff) => [diff.path, diff]));
  const objections = inspection.objections.map((each): ShownObjection => {
    const excerpt = each.line ? excerptAt(diffs.get(posix.join(folder, each.file)), each.line) : [];
    return { ...each, reason: redact(each.reason), excerpt };
  });
  return {
    ...{ ...audit, baseName, objections, runtime: inspection.runtime },
    ...(metrics.length === 0 && { before: null, after: null }),
    metrics: metrics.map(redact),
    checks: audit.checks.map((check) => ({ ...check, command: redact(check.command) })),
    review,
    warnings: inspection.warnings.map(redact),
  };
}

export function verdictOf({ objections }: AuditResult): 'passed' | 'failed' {
  return objections.length === 0 ? 'passed' : 'failed';
}

/** Such as "No objection; 2 checks passed." */
export function describeVerdict({ objections, checks }: AuditResult): string {
  const passed = checks.filter((check) => check.passed).length;
  const found = objections.length > 0 ? plural(objections.length, 'objection') : 'No objection';
  return `${found}${passed > 0 ? `; ${plural(passed, 'check')} passed` : ''}.`;
}

export function describeObjection({ reason, instead, guard, rule = guard }: ShownObjection): string {
  return `${reason}${instead ? ` Instead: ${instead}` : ''}${reason.includes('\n') ? '' : ` [${rule}]`}`;
}
