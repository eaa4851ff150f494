import * as z from 'zod';

// Fields of events. One that is missing or has changed its type must not cost the rest of its event.

export const text = z.string().catch('');
export const count = z.number().nonnegative().catch(0);
export const maybeNumber = z.number().nonnegative().optional().catch(undefined);
export const anything = z.unknown().optional();

export function maybe<T>(schema: z.ZodType<T>): z.ZodType<T | undefined> {
  return schema.optional().catch(undefined);
}

export function list<T>(item: z.ZodType<T>): z.ZodType<T[]> {
  return z.array(item).catch([]);
}

export function sum(numbers: readonly number[]): number {
  return numbers.reduce((total, number) => total + number, 0);
}
