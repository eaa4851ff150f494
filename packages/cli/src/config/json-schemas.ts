import { eventSchema } from '@ralph/core/internal';
import * as z from 'zod';
import { kebab, OPTION_LIST } from './options.js';
import { configSchema } from './schema.js';

/** Draft 7 is the one that editors know best. What a schema takes as input has room for fields that it does not name. */
const OPTIONS = { target: 'draft-7', io: 'input' } as const;

/** The published schemas, by file name. `npm run schemas` writes them. */
export function jsonSchemas(): Record<string, object> {
  const event = eventSchema.meta({
    title: 'Ralph event',
    description: 'A line of `--output json`. Later releases may add types, fields, outcomes and reasons.',
  });
  return {
    'event.schema.json': z.toJSONSchema(event, OPTIONS),
    'config.schema.json': z.toJSONSchema(configFileSchema(), OPTIONS),
  };
}

function configFileSchema(): z.ZodType {
  const specs = new Map(OPTION_LIST);
  const keys = Object.entries(configSchema.shape).map(([name, schema]): [string, z.ZodType] => {
    const spec = specs.get(name);
    const help = spec?.negated ? `if false, ${spec.help}` : spec?.help;
    return [kebab(name), help ? schema.describe(help) : schema];
  });
  return z.strictObject(Object.fromEntries(keys)).meta({
    title: 'Ralph config',
    description: '.ralph/config.toml. A key is the name of a flag of `ralph converge`.',
  });
}
