import { applyPolicy, type Inspection, withEvidence } from '../goal/policy.js';
import type { AnyBench } from './bench.js';
import { type Checked, runChecks } from './checks.js';
import { gatherEvidence } from './evidence.js';
import { inspect, type Subject } from './inspect.js';

/** What the stages so far have found. */
export interface Examined extends Checked {
  inspection: Inspection;
}

type Examine = (bench: AnyBench, subject: Subject, earlier: Examined) => Promise<Partial<Examined>>;

/** What follows an attempt's measurement, in order. Evidence is last because it is of use only for what may land. */
const STAGES = {
  guards: async (bench, subject) => ({ inspection: await inspect(bench, subject) }),
  checks: async (bench, { attempt, tip }) => (bench.meter ? runChecks(bench, attempt, tip) : {}),
  evidence: async (bench, subject, { inspection }) => ({
    inspection: withEvidence(inspection, await gatherEvidence(bench, subject, inspection), subject.policy),
  }),
} satisfies Record<string, Examine>;

export type Stage = keyof typeof STAGES;

interface Depth {
  /** The last stage to run. */
  through: Stage;
  /** A verdict stops at the first stage that fails, and an audit goes on. */
  onFailure: 'stop' | 'go on';
  onStage?: (stage: string) => void;
}

export async function examine(bench: AnyBench, subject: Subject, depth: Depth): Promise<Examined> {
  let found = unexamined(subject);
  for (const [stage, run] of Object.entries(STAGES)) {
    depth.onStage?.(stage);
    found = { ...found, ...(await run(bench, subject, found)) };
    const hasFailed = found.failure !== undefined || found.inspection.objections.length > 0;
    if (stage === depth.through || (hasFailed && depth.onFailure === 'stop')) break;
  }
  return found;
}

export function unexamined({ changes, policy }: Pick<Subject, 'changes' | 'policy'>): Examined {
  const paths = changes.map(({ path }) => path);
  return { inspection: applyPolicy(new Map(), paths, policy), checks: [], failure: undefined };
}
