/** Carries values between Node and the sandbox, as JSON. */
export interface Wire {
  write(value: unknown): string;
  read(text: string): unknown;
}

/**
 * Both ends run this function. Data is copied. An instance of a borrowed class stays in Node, and goes by the handle
 * that `handleOf` gives and `objectOf` takes.
 */
export function createWire(
  handleOf: (value: object) => unknown[] | undefined,
  objectOf: (handle: unknown[]) => unknown,
): Wire {
  type Packed = string | boolean | null | [tag: string, ...parts: unknown[]];

  const pack = (value: unknown): Packed => {
    if (typeof value === 'string' || typeof value === 'boolean' || value === null) return value;
    if (typeof value === 'number') return ['number', Object.is(value, -0) ? '-0' : String(value)];
    if (typeof value === 'bigint') return ['bigint', String(value)];
    if (typeof value !== 'object' && typeof value !== 'function') return ['undefined'];
    const handle = handleOf(value);
    if (handle) return ['handle', ...handle];
    if (value instanceof Date) return ['date', String(value.getTime())];
    if (value instanceof ArrayBuffer) return ['bytes', ...new Uint8Array(value)];
    if (value instanceof Uint8Array) return ['bytes', ...value];
    if (Array.isArray(value)) return ['list', ...Array.from(value, pack)];
    if (Symbol.iterator in value) return ['iterator', ...Array.from(value as Iterable<unknown>, pack)];
    return ['object', ...Object.entries(value).map(pack)];
  };

  const unpack = (packed: unknown): unknown => {
    if (!Array.isArray(packed)) return packed;
    const [tag, ...parts] = packed as unknown[];
    if (tag === 'number') return Number(parts[0]);
    if (tag === 'bigint') return BigInt(String(parts[0]));
    if (tag === 'handle') return objectOf(parts);
    if (tag === 'date') return new Date(Number(parts[0]));
    if (tag === 'bytes') return Uint8Array.from(parts, Number);
    if (tag === 'list') return parts.map(unpack);
    if (tag === 'iterator') return parts.map(unpack).values();
    return tag === 'object' ? Object.fromEntries(parts.map(unpack) as [string, unknown][]) : undefined;
  };

  return { write: (value) => JSON.stringify(pack(value)), read: (text) => unpack(JSON.parse(text)) };
}
