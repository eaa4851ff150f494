import type { ConvergeOptions } from './context/options.js';
import type { Evidence } from './goal/evidence.js';
import type { Objection, Runtime } from './goal/guard.js';
import type { CheckResult } from './journal/events.js';
import { auditCheckout } from './operations/audit.js';
import { redactData } from './process/secrets.js';

type Shared =
  | ('metric' | 'only' | 'target' | 'checks' | 'hold' | 'guards' | 'cwd' | 'signal' | 'dirty' | 'metricTimeoutMs')
  | ('setup' | 'carry' | 'sandbox' | 'project')
  | ('protect' | 'allowEdit' | 'allowEscapes' | 'disableGuards' | 'assertions' | 'runtime');

/** Each option means what its flag of `ralph audit` does. With no `metric`, `checks` or `hold`, nothing is cloned or run. */
export interface AuditOptions extends Partial<Pick<ConvergeOptions, Shared>> {
  /** The edits since HEAD's merge base with this commit are judged. Default: HEAD. */
  base?: string;
  /** Judges the index, and not the files. */
  staged?: boolean;
}

export interface AuditResult {
  /** True if there is no objection. */
  passed: boolean;
  base: string;
  /** For uncommitted edits, this commit is on no branch and is not kept. */
  head: string;
  /** Null with no metric. */
  before: number | null;
  /** Null with no metric, or if it cannot be read at `head`. */
  after: number | null;
  objections: (Objection & { guard: string })[];
  evidence: Evidence[];
  checks: CheckResult[];
  runtime: Runtime;
  /** The packages that the edits add. */
  dependencies: string[];
  /** What could not be looked at, and why. */
  warnings: string[];
}

/** Judges uncommitted edits, or a branch, as one attempt. It changes no file or ref, and throws only if it cannot tell. */
export async function audit({ base, staged, metric = [], ...rest }: AuditOptions = {}): Promise<AuditResult> {
  const notices: string[] = [];
  const request = { options: { ...rest, metric, agents: [] }, tell: (text: string) => void notices.push(text) };
  const { inspection, ...found } = await auditCheckout(request, { base, staged }, (whole) => whole);
  const { objections, evidence, runtime, warnings } = inspection;
  return redactData({
    passed: objections.length === 0,
    ...found,
    ...([metric].flat().length === 0 && { before: null, after: null }),
    ...{ objections, evidence, runtime, warnings: [...notices, ...warnings] },
  });
}
