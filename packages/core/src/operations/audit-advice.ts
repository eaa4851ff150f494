import { readFileSync } from 'node:fs';
import { plural, some } from '../base/text.js';
import type { Guard } from '../goal/guard.js';
import type { Metric } from '../goal/metric.js';
import { describeObjections, type Inspection } from '../goal/policy.js';
import type { MetricOutline, Terms } from '../loop/audit-command.js';
import { redactor } from '../process/secrets.js';
import { openRepository } from '../workspace/repository.js';
import { withoutFilters, withScratch } from '../workspace/scratch.js';
import { snapshotCheckout } from '../workspace/trees.js';
import { auditTrees } from './audit-trees.js';

/** An agent mends all that it is shown in one go, so it is shown more than a person would read. */
const MOST_LINES = 200;

/** What RALPH_AUDIT prints for the edits in an agent's clone, and whether the judge would drop a part of them. */
export async function advise(
  termsFile: string,
  builtIn: readonly Guard[],
): Promise<{ text: string; objects: boolean }> {
  // Ralph wrote the file for this one call, and an agent that edits it misleads only itself.
  const terms = JSON.parse(readFileSync(termsFile, 'utf8')) as Terms;
  const { base, goal } = terms;
  const options = {
    ...terms.options,
    metric: terms.metric.map(unmeasured),
    hold: terms.hold.map(unmeasured),
    guards: builtIn.filter(({ name }) => terms.guards.includes(name)),
    agents: [],
  };
  const clone = await withoutFilters(await openRepository(options.cwd ?? '.'));
  const { inspection } = await withScratch(clone, async (repository) => {
    const head = await snapshotCheckout(repository);
    return auditTrees(repository, options, { base, head, onDisk: head, goal });
  });
  return { text: redactor()(describe(inspection)), objects: inspection.objections.length > 0 };
}

function unmeasured(outline: MetricOutline): Metric {
  return { ...outline, measure: async () => ({ kind: 'invalid', reason: 'Only the judge measures.' }) };
}

function describe({ objections, evidence, warnings }: Inspection): string {
  const isRefused = (file: string, line: number): boolean =>
    objections.some((it) => it.rule === 'runtime/preserve' && it.file === file && it.line === line);
  const witnesses = evidence.flatMap(({ kind, file, line, witness }) =>
    witness && (kind === 'differs' || kind === 'swallows') && !isRefused(file, line)
      ? `${file}:${line}: \`${witness.input}\` gave ${witness.before}, and now gives ${witness.after}.`
      : [],
  );
  return [
    objections.length > 0
      ? `${plural(objections.length, 'objection')}. The judge would drop these edits, so mend them:\n${describeObjections(objections, MOST_LINES)}`
      : 'No objection.',
    witnesses.length > 0 &&
      `Behaviour changes here. That is allowed if you meant it, and the reviewer is shown it:\n${some(witnesses, MOST_LINES).join('\n')}`,
    warnings.length > 0 && `Not looked at:\n${warnings.join('\n')}`,
    'This ran neither the metric nor the checks.',
  ]
    .filter(Boolean)
    .join('\n\n');
}
