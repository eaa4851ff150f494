import { existsSync, mkdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import * as z from 'zod';
import type { Access, Agent, AgentResult, MetricSummary } from '../agents/agent.js';
import { messageOf } from '../base/errors.js';
import { remove, writeWhole } from '../base/files.js';
import { cliStates } from '../context/clone-sandbox.js';
import type { RunContext } from '../context/run-context.js';
import { bareFinding } from '../goal/identity.js';
import type { Finding } from '../goal/metric.js';
import { isInShare } from '../goal/shard.js';
import { matcher, protection } from '../judge/judge.js';
import { bounded } from '../process/bounded.js';
import { redactData } from '../process/secrets.js';
import type { Clone } from '../workspace/clone.js';
import { withoutKeys } from '../workspace/keys.js';

export interface Call {
  agent: Agent;
  clone: Clone;
  iteration: number;
  prompt: string;
  findings: readonly Finding[];
  metrics: readonly MetricSummary[];
  /** The command that judges the agent's edits so far. */
  audit?: string;
  isBrief?: boolean;
  timeoutMs: number;
  signal: AbortSignal;
  onOutput(this: void, chunk: Buffer): void;
  report(this: void, activity: string): void;
}

const amount = z.number().nonnegative().nullable().optional().catch(null);
const resultSchema = z
  .object({
    message: z.string().optional().catch(undefined),
    usage: z
      .object({ inputTokens: amount, outputTokens: amount, costUsd: amount, contextFill: amount })
      .optional()
      .catch(undefined),
    failure: z
      .object({
        kind: z.enum(['fatal', 'transient', 'usage-limit', 'overflow', 'failed']).catch('failed'),
        message: z.string().catch('The agent failed.'),
        resetsAt: z.number().optional().catch(undefined),
        unlessEdited: z.boolean().optional(),
      })
      .optional(),
  })
  .catch({});

export function memoryFile({ scratch }: Pick<Clone, 'scratch'>): string {
  return join(scratch, 'memory.md');
}

export function findingsFile({ scratch }: Pick<Clone, 'scratch'>): string {
  return join(scratch, 'findings.json');
}

/** How many of the files exist with which an agent ends other loops. On disk, since git often ignores them. */
export function doneFiles({ cwd }: Pick<Clone, 'cwd'>): number {
  const names = ['.ralph-done', '.agent/.ralph-done', '.ralph/.ralph-done', '.ralph/done', '.ralph/DONE'];
  return names.filter((name) => existsSync(join(cwd, name))).length;
}

/** Empties the folder through which Ralph and an agent talk, and puts the memory there. */
export function resetScratch(clone: Clone, memory: string): void {
  remove(clone.scratch);
  writeWhole(memoryFile(clone), memory);
}

function accessOf({ settings: { passEnv, pushes }, confinement }: RunContext, clone: Clone): Access {
  const stateFolder = join(cliStates(clone), basename(clone.home));
  return { passEnv, pushes, sandbox: confinement.kind, stateFolder };
}

/** One call of an agent. It may be the user's own code: whatever goes wrong in it is a failure, never an error. */
export async function callAgent(context: RunContext, call: Call): Promise<AgentResult> {
  const { agent, clone, iteration, findings, metrics, timeoutMs, onOutput, report } = call;
  // A tool may have printed a key, and all that an agent reads goes to its provider.
  const prompt = await withoutKeys(context.repository, call.prompt);
  const promptFile = join(clone.scratch, 'prompt.md');
  const scratch = join(clone.scratch, 'agent');
  mkdirSync(scratch, { recursive: true });
  writeWhole(promptFile, prompt);
  writeWhole(findingsFile(clone), await withoutKeys(context.repository, JSON.stringify(findings.map(bareFinding))));
  const env = {
    ...context.environment(clone, 'work'),
    // A reviewer edits nothing, and must not inherit the command of a run that this one was started in.
    RALPH_AUDIT: call.audit,
    RALPH_ITERATION: String(iteration),
    RALPH_PROMPT_FILE: promptFile,
    RALPH_MEMORY_FILE: memoryFile(clone),
    RALPH_FINDINGS_FILE: findingsFile(clone),
  };
  const isProtected = protection(context.repository, context.settings);
  const { only, shard } = context.settings;
  const isNamed = only.length > 0 ? matcher(only, context.repository) : () => true;
  const failed = (message: string): AgentResult => ({ failure: { kind: 'failed', message } });
  const result = await bounded(call.signal, timeoutMs, async (signal): Promise<AgentResult> => {
    const unconfined = !context.confines(agent) && { sandbox: undefined };
    const tools = context.toolContext(clone, { env, signal, timeoutMs, keep: 'tail', onOutput, ...unconfined });
    try {
      const given = {
        iteration,
        prompt,
        promptFile,
        memoryFile: memoryFile(clone),
        findings,
        scratch,
        metrics,
        report,
        isBrief: call.isBrief,
        access: accessOf(context, clone),
        isOffLimits: (path: string) => isProtected(path) || !isInShare(path, shard) || !isNamed(path),
      };
      return resultSchema.parse(await agent.run({ ...tools, ...given }));
    } catch (error) {
      context.logger.log({ agent: agent.name, stack: error instanceof Error && error.stack });
      return failed(signal.aborted ? 'The agent ran out of time.' : `The agent threw: ${messageOf(error)}`);
    }
  });
  // Here, and not only where it is stored, because later steps cut these texts short and could leave half a key.
  return redactData(result ?? failed('The agent ran out of time.'));
}
