import { indent, oneLine } from '@ralph/core/base';
import { reviewJson } from '../account/review.js';
import { listReview } from '../display/review.js';
import { place, shortHash } from '../text/figures.js';
import { paragraphs } from '../text/sections.js';
import type { Line } from '../text/terminal.js';
import { type AuditResult, describeObjection, describeVerdict, verdictOf } from './result.js';

const MOST_OBJECTIONS = 50;

export function auditLines(result: AuditResult, all: boolean): Line[] {
  const { before, after, baseName, base, objections, review } = result;
  const verdict = verdictOf(result);
  const shown = all ? objections : objections.slice(0, MOST_OBJECTIONS);
  const lines = shown.map((each): Line => {
    const text = indent(describeObjection(each)).trimStart();
    return each.file ? ['  ', ['cyan', oneLine(place(each), 1000)], `  ${text}`] : [`  ${text}`];
  });
  if (shown.length < objections.length)
    lines.push([['dim', `  … and ${objections.length - shown.length} more: \`--all\``]]);
  return paragraphs([
    [
      [
        [verdict === 'passed' ? 'green' : 'red', verdict],
        `: ${before === null ? 'the edits' : `${before} -> ${after ?? '?'}`} since ${baseName} (${shortHash(base)})`,
      ],
      [describeVerdict(result)],
      ...lines,
    ],
    listReview(review, all, '--all'),
  ]);
}

export function auditJson(result: AuditResult): object {
  const { base, head, before, after, objections, review, checks, runtime, dependencies } = result;
  return {
    ...{ type: 'audit', passed: verdictOf(result) === 'passed', base, head, before, after },
    objections: objections.map(({ excerpt: _excerpt, ...rest }) => rest),
    ...reviewJson(review, true),
    ...{ checks, runtime, dependencies },
  };
}
