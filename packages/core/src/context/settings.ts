import * as z from 'zod';
import type { Agent } from '../agents/agent.js';
import { RalphError } from '../base/errors.js';
import { closest } from '../base/text.js';
import type { Guard } from '../goal/guard.js';
import type { Groundwork, Metric } from '../goal/metric.js';
import { DEFAULT_TEMPLATE, PLACEHOLDERS, unknownPlaceholder } from '../history/message.js';
import type { RunOptions } from './options.js';

const MINUTE = 60_000;
const words = z.string().regex(/\S/, 'must not be empty');
const list = z.array(words, { error: 'must be a list of strings' }).readonly().default([]);
const whole = (least: number): z.ZodNumber => {
  const error = `must be a whole number, ${least} or more`;
  return z.number({ error }).int({ error }).min(least, { error });
};
const positive = z.number().positive('must be more than 0');

/** Checked without copying, so that objects keep their prototypes and private fields. */
function plugin<T>(method: string, example?: string): z.ZodType<T, T> {
  const shape = z.object({ name: words, [method]: z.function() });
  const error = `must be an object with a name and a ${method} method${example ? `, such as ${example}` : ''}`;
  return z.custom<T>((value) => shape.safeParse(value).success, error);
}

function callback<Name extends keyof RunOptions>(): z.ZodOptional<z.ZodType<NonNullable<RunOptions[Name]>>> {
  return z
    .custom<NonNullable<RunOptions[Name]>>((value) => typeof value === 'function', 'must be a function')
    .optional();
}

const agent = plugin<Agent>('run', "cliAgent('claude')");

const metrics = z.array(plugin<Metric>('measure', "command('npx tsc')"));

const shard = z
  .string()
  .transform((text) => /^\s*(\d+)\s*\/\s*(\d+)\s*$/.exec(text))
  .transform((match) => ({ index: Number(match?.[1]), count: Number(match?.[2]) }))
  .refine(({ index, count }) => index >= 1 && index <= count, 'must be I/N with I from 1 to N, such as 2/3');

const schema = z.strictObject({
  metric: z.preprocess((given) => [given].flat(), metrics),
  hold: z.preprocess((given) => [given ?? []].flat(), metrics).default([]),
  only: list,
  upgrade: list,
  target: z.number().min(0, 'must be 0 or more').default(0),
  checks: list,
  guards: z.array(plugin<Guard>('inspect')).readonly().default([]),
  agents: z.array(agent, { error: 'must be a list of agents' }).readonly(),
  cwd: words.default(() => process.cwd()),
  signal: z.instanceof(AbortSignal).optional(),
  onEvent: callback<'onEvent'>(),
  branch: words.optional(),
  fresh: z.boolean().default(false),
  dirty: z.enum(['refuse', 'include', 'ignore']).default('refuse'),
  compare: z.boolean().default(true),
  commitTemplate: words
    .refine(
      (template) => !unknownPlaceholder(template),
      `has an unknown placeholder; there are ${PLACEHOLDERS.map((name) => `{${name}}`).join(', ')}`,
    )
    .default(DEFAULT_TEMPLATE),
  signoff: z.boolean().default(false),
  plan: words.optional(),
  prompt: words.optional(),
  memory: words.optional(),
  setup: words.optional(),
  carry: list,
  tidy: words.optional(),
  sandbox: z.boolean().optional(),
  passEnv: z
    .array(z.string().regex(/^[^\s=]+$/, 'must be the name of a variable, with no value'), {
      error: 'must be a list of strings',
    })
    .readonly()
    .default([]),
  project: z.preprocess((given) => (typeof given === 'string' ? [given] : given), list),
  protect: list,
  allowEdit: list,
  allowEscapes: whole(0).default(0),
  disableGuards: list,
  assertions: z.enum(['report', 'deny']).default('report'),
  runtime: z.enum(['report', 'preserve', 'frozen']).optional(),
  bugs: z.enum(['note', 'leave', 'fix']).default('note'),
  review: agent.optional(),
  maxIterations: whole(0).default(25),
  maxTimeMs: positive.optional(),
  maxCost: positive.optional(),
  maxTokens: whole(1).optional(),
  agentTimeoutMs: positive.optional(),
  metricTimeoutMs: positive.default(10 * MINUTE),
  retries: whole(0).default(2),
  repairs: whole(0).default(2),
  stall: whole(1).default(6),
  retryParked: z.boolean().default(false),
  requireAgent: z.boolean().default(false),
  workers: whole(1).max(64, 'must be 64 at most').default(1),
  batchSize: whole(1).optional(),
  shard: shard.optional(),
  beforeIteration: words.optional(),
  afterIteration: words.optional(),
  afterRun: words.optional(),
  defaultLadder: z.boolean().default(false),
  pushes: z.boolean().default(false),
  protectAutomation: z.boolean().default(true),
  baseBranch: words.optional(),
  groundwork: z.array(z.custom<Groundwork>()).readonly().default([]),
  excusesOld: z.boolean().default(false),
  nameOf: callback<'nameOf'>(),
  sections: callback<'sections'>(),
  later: callback<'later'>(),
  onStatus: callback<'onStatus'>(),
  onOutput: callback<'onOutput'>(),
  onLocked: callback<'onLocked'>(),
  onOrigin: callback<'onOrigin'>(),
  shouldGoOn: callback<'shouldGoOn'>(),
} satisfies Record<keyof RunOptions, z.ZodType>);

/** The options, checked and with their defaults. */
export type Settings = z.output<typeof schema> & {
  /** The `agents` that get batches and prompts. The others are fixers. */
  models: readonly Agent[];
};

export function resolveSettings(options: RunOptions): Settings {
  const nameOf = options?.nameOf ?? ((option: string): string => `The option ${option}`);
  const { data, error } = schema.safeParse(options);
  if (data) return { ...data, models: data.agents.filter((each) => !each.isFixerFor) };
  const problems = error.issues.map((issue) => {
    if (issue.code !== 'unrecognized_keys') return `${nameOf(String(issue.path[0] ?? 'object'))}: ${issue.message}.`;
    const [key = ''] = issue.keys;
    const meant = closest(key, Object.keys(schema.shape));
    return `Unknown option ${key}.${meant ? ` Did you mean ${meant}?` : ''}`;
  });
  throw new RalphError('invalid-option', problems.join('\n'), { cause: error });
}
