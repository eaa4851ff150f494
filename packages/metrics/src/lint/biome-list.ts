import type { Context } from '@ralph/core';
import { withoutOptions } from '../command/arguments.js';
import { count, outputsOf } from '../command/count.js';
import { rerun } from '../command/rerun.js';
import type { Run } from '../command/run.js';
import type { Parsed, Tally } from '../formats/format.js';

/**
 * Where Biome has cut its list, runs it again for the whole. Otherwise a parse error could go unseen behind the first 20
 * diagnostics, while the findings of its file vanish from the summary.
 */
export async function listAllOfBiome(tally: Tally, run: Run, context: Context): Promise<Parsed> {
  if (tally.findings.length === (tally.total ?? 0)) return tally;
  let findings: Tally['findings'] = [];
  for (const step of run.steps.filter(({ program }) => program === 'biome')) {
    const args = [...withoutOptions(step.args, /^--(max-diagnostics|reporter)$/), '--max-diagnostics=none'];
    const result = await rerun(step, args, context);
    if (result.ending !== 'exit') return tally;
    const alone = { ...run, steps: [step], result, merged: false, report: undefined };
    const { parsed } = await count('biome', outputsOf(alone, context));
    if (parsed?.kind === 'invalid') return parsed;
    findings = findings.concat(parsed?.findings ?? []);
  }
  return findings.length === tally.total ? { ...tally, findings } : tally;
}
