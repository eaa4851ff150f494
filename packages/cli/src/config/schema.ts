import { CLI_NAMES } from '@ralph/core/internal';
import * as z from 'zod';
import { OPTION_LIST, type OptionName, type OptionSpec, type Options } from './options.js';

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

function parserOf({ takes, list: isList }: OptionSpec): z.ZodType {
  if (isList) return list;
  if (takes === undefined) return toggle;
  if (takes === 'time') return duration;
  if (takes === 'n' || takes === 'dollars') return number;
  if (typeof takes === 'string') return text;
  const lower = (given: unknown): unknown => (typeof given === 'string' ? given.trim().toLowerCase() : given);
  return z.preprocess(lower, z.enum(takes, { error: `must be one of ${takes.join(', ')}` }));
}

/** What `parserOf` gives for a row. */
type Parsed<Row> = Row extends { list: true }
  ? string[]
  : Row extends { takes: 'n' | 'dollars' | 'time' }
    ? number
    : Row extends { takes: readonly (infer Choice)[] }
      ? Choice
      : Row extends { takes: string }
        ? string
        : boolean;

const parsers = Object.fromEntries(OPTION_LIST.map(([name, row]) => [name, parserOf(row)])) as {
  [Name in OptionName]: z.ZodType<Parsed<Options[Name]>>;
};

/** Flags and config keys alike. Ranges are the library's to check. */
export const configSchema = z
  .object({
    ...parsers,
    agentArgs: z.partialRecord(z.enum(CLI_NAMES), z.array(z.string())).describe('extra arguments, by agent CLI'),
    reminders: list.describe('lines for every prompt'),
  })
  .partial();

export type Config = z.output<typeof configSchema>;
