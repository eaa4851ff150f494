import * as z from 'zod';
import { RalphError } from '../base/errors.js';
import { parseJson } from '../base/text.js';

/** Of everything that Ralph stores: journals, branch state, marks and ratchet baselines. */
export const FORMAT_VERSION = 1;

const versioned = z.object({ version: z.number() });

export function requireKnownVersion(data: unknown, where: string): void {
  const version = versioned.safeParse(data).data?.version ?? FORMAT_VERSION;
  if (version <= FORMAT_VERSION) return;
  throw new RalphError(
    'stored-data',
    `${where} has format version ${version}, and this Ralph reads up to ${FORMAT_VERSION}. A newer one wrote it: upgrade ralph-converge.`,
  );
}

/** Undefined only for missing data. What is damaged or from a newer release is refused, so that it is never overwritten. */
export function parseStored<T>(
  text: string | undefined,
  schema: z.ZodType<T>,
  where: string,
  remedy = 'Restore it, or delete it to go on without it.',
): T | undefined {
  const data = parseIfWhole(text, schema, where);
  if (data !== undefined || text === undefined) return data;
  throw new RalphError('stored-data', `${where} is damaged and cannot be read. ${remedy}`);
}

/** Undefined for damaged data too. It is for a caller that loses nothing by that. */
export function parseIfWhole<T>(text: string | undefined, schema: z.ZodType<T>, where: string): T | undefined {
  const data = parseJson(text ?? '');
  requireKnownVersion(data, where);
  return schema.safeParse(data).data;
}

export function formatStored(data: object): string {
  return `${JSON.stringify({ version: FORMAT_VERSION, ...data })}\n`;
}
