import { CLI_NAMES } from '@ralph/core/internal';
import * as z from 'zod';
import type { OptionName } from './options.js';

const UNITS: Record<string, number> = { ms: 1, s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000 };
const DURATION = /^\s*(?:\d+(?:\.\d+)?\s*(?:ms|s|m|h|d)\s*)+$/i;
const NEEDS_UNIT = 'must be a duration with a unit, such as 90s, 20m or 2h';

const text = z.string({ error: 'must be text; in a config file, put it in quotes' }).trim();
const list = z
  .union([text, z.array(text)], { error: 'must be text or a list of texts' })
  .transform((given) => [given].flat());
const toggle = z.boolean({ error: 'must be true or false, with no quotes' });
const number = z
  .union([z.number(), z.string().regex(/^\s*\$?-?(\d[\d_]*(\.\d+)?|\.\d+)(e\d{1,2})?\s*$/i, 'must be a number')], {
    error: 'must be a number',
  })
  .transform((given) => Number(String(given).replace(/[$_]/g, '')));
const duration = z
  .string({ error: NEEDS_UNIT })
  .regex(DURATION, NEEDS_UNIT)
  .transform((given) =>
    [...given.toLowerCase().matchAll(/([\d.]+)\s*([a-z]+)/g)].reduce(
      (sum, [, amount, unit = '']) => sum + Number(amount) * (UNITS[unit] ?? 0),
      0,
    ),
  );

function choice<const Choices extends readonly [string, ...string[]]>(...choices: Choices) {
  const lower = (given: unknown): unknown => (typeof given === 'string' ? given.trim().toLowerCase() : given);
  return z.preprocess(lower, z.enum(choices, { error: `must be one of ${choices.join(', ')}` }));
}

const options = {
  metric: list,
  format: list,
  metricFile: list,
  tasks: text,
  section: text,
  target: number,
  check: list,
  hold: list,
  project: list,
  metricTimeout: duration,
  agent: list,
  plan: text,
  prompt: text,
  memory: text,
  review: text,
  tidy: text,
  agentTimeout: duration,
  workers: number,
  batchSize: number,
  shard: text,
  protect: list,
  allowEdit: list,
  allowEscapes: number,
  assertions: choice('report', 'deny'),
  runtime: choice('report', 'preserve', 'frozen'),
  bugs: choice('note', 'leave', 'fix'),
  disableGuard: list,
  maxIterations: number,
  maxTime: duration,
  maxCost: number,
  maxTokens: number,
  retries: number,
  repairs: number,
  stall: number,
  retryParked: toggle,
  requireAgent: toggle,
  dirty: choice('refuse', 'include', 'ignore'),
  setup: text,
  carry: list,
  compare: toggle,
  sandbox: toggle,
  branch: text,
  fresh: toggle,
  commitTemplate: text,
  apply: toggle,
  push: toggle,
  remote: text,
  pr: toggle,
  beforeIteration: text,
  afterIteration: text,
  afterRun: text,
  output: choice('text', 'json'),
  verbose: toggle,
  pause: toggle,
  dryRun: toggle,
} satisfies Record<OptionName, z.ZodType>;

/** Flags and config keys alike. Ranges are the library's to check. */
export const configSchema = z
  .object({
    ...options,
    agentArgs: z.partialRecord(z.enum(CLI_NAMES), z.array(z.string())).describe('extra arguments, by agent CLI'),
    reminders: list.describe('lines for every prompt'),
  })
  .partial();

export type Config = z.output<typeof configSchema>;
