import * as z from 'zod';
import { EVIDENCE_KINDS, type Evidence } from '../goal/evidence.js';
import type { Parked, RalphEvent } from './events.js';

const text = z.string();
const count = z.number();
const texts = z.array(text);
const amount = count.nullable();
const usage = z.object({ inputTokens: amount, outputTokens: amount, costUsd: amount, contextFill: amount });
const finding = z.object({ file: text, line: count, code: text, message: text });
const objection = z.object({
  file: text,
  line: count.optional(),
  rule: text.optional(),
  reason: text,
  instead: text.optional(),
});
const place = { iteration: count, worker: count };

export const evidenceSchema = z.object({
  kind: z.enum(EVIDENCE_KINDS),
  file: text,
  line: count,
  detail: text,
  witness: z.object({ input: text, before: text, after: text }).optional(),
  cause: text.optional(),
  breaks: z.boolean().optional(),
}) satisfies z.ZodType<Evidence>;

export const parkedSchema = z.object({
  finding,
  tried: z.array(z.object({ agent: text, reason: text, detail: text })),
}) satisfies z.ZodType<Parked>;

function event<Type extends string, Shape extends z.ZodRawShape>(type: Type, description: string, shape: Shape) {
  return z.object({ type: z.literal(type), time: text.describe('ISO 8601'), ...shape }).describe(description);
}

export const eventSchema = z.discriminatedUnion('type', [
  event('start', 'The baseline is valid and the result branch exists.', {
    version: count,
    run: text,
    value: count,
    target: count,
    branch: text,
    commit: text,
    base: text,
    folder: text,
    metrics: texts,
    subjects: texts.optional(),
    only: texts.optional(),
    upgrade: texts.optional(),
    agents: texts,
    checks: texts,
    workers: count,
    maxIterations: count,
    spent: usage,
  }),
  event('attempt', 'An agent is about to be called.', { ...place, agent: text, task: text, before: count }),
  event('activity', 'What an agent is doing.', { ...place, text }),
  event('wait', 'An agent cannot be called before `until`.', {
    iteration: count,
    agent: text,
    reason: z.enum(['usage-limit', 'transient']),
    detail: text,
    until: text,
  }),
  event('saved', 'An attempt is safe under `ref`.', { iteration: count, ref: text, commit: text, spent: usage }),
  event('iteration', 'An attempt was judged.', {
    ...place,
    agent: text,
    task: text,
    outcome: z.enum(['kept', 'salvaged', 'pending', 'rejected']),
    reason: z
      .enum([
        'no-edit',
        'unchanged',
        'worse',
        'invalid',
        'guard',
        'check',
        'review',
        'conflict',
        'blocked',
        'agent-failed',
      ])
      .optional(),
    detail: text.optional(),
    before: count,
    after: amount,
    summary: text,
    signal: text.nullable(),
    files: texts,
    attempt: text.nullable(),
    commit: text.nullable(),
    runtime: z.enum(['same', 'changed', 'unknown']),
    runtimeFiles: texts,
    checks: z.array(z.object({ command: text, passed: z.boolean() })),
    objections: z.array(objection.extend({ guard: text })),
    assertions: z.array(z.object({ file: text, line: count, text })),
    escapes: z.array(objection.extend({ justification: text.optional() })),
    // The first journals have none.
    evidence: z.array(evidenceSchema).default([]),
    dependencies: texts,
    durationMs: count,
    usage,
    spent: usage,
  }),
  event('parked', 'A finding defeated the whole ladder.', parkedSchema.shape),
  event('notice', 'Something that the user should know.', { level: z.enum(['info', 'warning']), message: text }),
  event('end', 'The run is over.', {
    status: z.enum(['converged', 'failed', 'limit', 'stalled', 'interrupted']),
    detail: text,
    run: text,
    start: amount,
    value: amount,
    iterations: count,
    branch: text.nullable(),
    commit: text.nullable(),
    parked: z.array(parkedSchema),
    flaky: z.array(finding),
    durationMs: count,
    usage,
  }),
]) satisfies z.ZodType<RalphEvent>;
