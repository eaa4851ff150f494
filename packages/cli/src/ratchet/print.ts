import { oneLine, plural, some } from '@ralph/core/base';
import { bareFinding, describeFinding, type Repository, redactor } from '@ralph/core/internal';
import { type Annotation, annotation, withinLimit } from '../text/actions.js';
import { print, printError, printJson } from '../text/terminal.js';
import type { Drift } from './compare.js';

const MOST_NAMED = 200;

export type MetricDrift = Drift & { metric: string };

export function printDrift(repository: Repository, drifts: readonly MetricDrift[], isJson: boolean): void {
  if (isJson) {
    const metrics = drifts.map(({ added, fixed, ...rest }) => ({
      ...rest,
      added: added.map(bareFinding),
      fixed: fixed.length,
    }));
    printJson({ type: 'ratchet', passed: drifts.every(({ verdict }) => verdict !== 'worse'), metrics });
  }
  for (const drift of drifts) (isJson ? printError : print)(describe(drift));
  if (!process.env.GITHUB_ACTIONS) return;
  const findings = drifts
    .filter(({ verdict }) => verdict === 'worse')
    .flatMap((each) => (each.added.length > 0 ? each.added : { file: '', line: 0, code: '', message: headline(each) }));
  // The runner reads both streams.
  const stream = isJson ? process.stderr : process.stdout;
  const errors = findings.map(
    (finding): Annotation => ({ ...finding, level: 'error', title: `ralph ratchet ${finding.code}`.trim() }),
  );
  for (const each of withinLimit(errors, 'The log')) stream.write(annotation(repository, each));
}

/** What is new, and what to do about it. */
function describe(drift: MetricDrift): string {
  const advice = {
    worse: ['Fix that, or accept it by running this command with --update.'],
    same: [],
    better: ['Keep the gain: run this command with --update, and commit the baseline.'],
  };
  return [describeDrift(drift), ...advice[drift.verdict]].join('\n');
}

export function describeDrift(drift: MetricDrift): string {
  const named = some(drift.added.map(describeFinding), MOST_NAMED).map((line) => `  ${oneLine(line, 500)}`);
  return redactor()([headline(drift), ...named].join('\n'));
}

function headline({ metric, verdict, before, after, added, fixed }: MetricDrift): string {
  const counts = `reads ${after}, and its baseline ${before}`;
  if (added.length > 0) return `\`${metric}\` has ${plural(added.length, 'new finding')} (it ${counts}):`;
  if (verdict === 'same') return `\`${metric}\` reads ${after}, with nothing new.`;
  if (fixed.length > 0)
    return `\`${metric}\` reads ${after}, with nothing new and ${plural(fixed.length, 'finding')} fixed.`;
  return `\`${metric}\` ${counts}.`;
}
