import * as z from 'zod';
import { excerpt } from '../base/text.js';
import type { GuardReport } from '../goal/guard.js';
import { evidenceSchema } from '../journal/schema.js';

const objection = z.object({
  file: z.string().default(''),
  line: z.number().optional(),
  rule: z.string().optional(),
  reason: z.string(),
  instead: z.string().optional(),
});

/** Strict, because an objection under a misspelt key would otherwise let the attempt through. */
const reportSchema = z.strictObject({
  objections: z.array(objection).optional(),
  escapes: z.array(objection.extend({ justification: z.string().optional() })).optional(),
  assertions: z.array(z.object({ file: z.string(), line: z.number(), text: z.string() })).optional(),
  evidence: z.array(evidenceSchema).optional(),
  runtime: z.record(z.string(), z.enum(['same', 'changed', 'unknown'])).optional(),
  warnings: z.array(z.string()).optional(),
} satisfies Record<keyof GuardReport, z.ZodType>);

export type GuardAnswer = { kind: 'report'; report: GuardReport } | { kind: 'failed'; why: string };

/** A guard may be the user's own code. One that gives no proper report does not approve. */
export function readReport(returned: unknown): GuardAnswer {
  const { data, error } = reportSchema.safeParse(returned);
  if (data) return { kind: 'report', report: data };
  const problem = excerpt(z.prettifyError(error), 600);
  return { kind: 'failed', why: `it must return { objections: [{ file, reason }] }, or {} to approve.\n${problem}` };
}
