import type TS from 'typescript';

/** The values that something may have. Its parts are worked out when asked for, since types can be endless. */
export type Shape =
  /** `any` leaves it to the way that the code uses the value, and so does `generic`, which is never absent. */
  | { kind: 'any' | 'generic' | 'unknown' | 'string' | 'number' }
  /** A string under which a collection holds something. */
  | { kind: 'key' }
  | { kind: 'literal'; code: string; label?: string }
  | { kind: 'union'; absent: string[]; options: Shape[] }
  | { kind: 'list'; item(): Shape; wrap?: (items: string) => string }
  | { kind: 'tuple'; items: Field[] }
  | { kind: 'promise'; value(): Shape }
  | ObjectShape;

export interface ObjectShape {
  kind: 'object';
  fields: Field[];
  /** What it holds under other keys. */
  index?: { key: Shape; value(): Shape; isPlatform?: boolean };
  /** Only for what can be called. */
  returns?: () => Shape;
  signatures?: readonly TS.Signature[];
  /** Too large or too far from the project to be written out. */
  isForeign?: boolean;
  /** Guessed, so it may have more fields. */
  isOpen?: boolean;
  /** A class of the project. */
  maker?: Maker;
}

export interface Maker {
  file: string;
  name: string;
  /** None for an abstract class. */
  signatures(): Field[][];
}

/** A property, a parameter or an item of a tuple. */
export interface Field {
  name: string;
  isOptional: boolean;
  isRest?: boolean;
  /** The language, the browser or Node declares it. */
  isPlatform?: boolean;
  shape: () => Shape;
}

export const ANY: Shape = { kind: 'any' };

export function literal(code: string): Shape {
  return { kind: 'literal', code };
}

export function unionOf(options: readonly Shape[], absent: readonly string[] = []): Shape {
  const [only] = options;
  if (only && options.length === 1 && absent.length === 0) return only;
  return { kind: 'union', absent: [...absent], options: [...options] };
}

export function once<T>(work: () => T): () => T {
  let known: { value: T } | undefined;
  return () => (known ??= { value: work() }).value;
}
