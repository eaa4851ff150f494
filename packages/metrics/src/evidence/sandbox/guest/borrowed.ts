import type { Catalogue, Guest, Reply } from './protocol.js';

/** URLs, headers, text encodings, paths and all that needs a locale are Node's own, behind classes that pass each call on. */
export function installBorrowed(guest: Guest): void {
  type Instance = object & { entries(): Iterable<[string, string]> };
  const prototypes = new Map<unknown, object>();
  const instances = new Map<unknown, object>();

  let takesDates = false;

  const giveUp = (why: string): never => {
    guest.current.gap ??= why;
    throw new Error(why);
  };
  const wire = guest.createWire(
    (value) => {
      const path = guest.paths.get(value);
      if (path !== undefined || typeof value === 'function') giveUp('it hands a mock or a function to a built-in');
      // Node would make text of a copy, without the object's own method or in the machine's time zone.
      const isData = Array.isArray(value) || ArrayBuffer.isView(value) || value.toString === Object.prototype.toString;
      const isKnown = isData || !value.toString || guest.handles.has(value) || (takesDates && value instanceof Date);
      if (!isKnown) giveUp('it lets a built-in turn an object into text');
      return guest.handles.get(value);
    },
    (handle) => {
      const instance = instances.get(handle[0]) ?? (Object.create(prototypes.get(handle[1]) ?? null) as object);
      instances.set(handle[0], instance);
      guest.handles.set(instance, handle);
      return instance;
    },
  );
  const borrow = (name: string, ...args: unknown[]): unknown => {
    takesDates = name === 'localised' || guest.handles.get(args[0] as object)?.[1] === 'Intl.DateTimeFormat';
    const reply = wire.read(guest.host.lend(wire.write([name, args]))) as Reply;
    if (reply.kind === 'value') return reply.value;
    if (reply.kind === 'too large') return giveUp('it hands a built-in too much data');
    const error = new ({ TypeError, RangeError }[reply.name] ?? Error)(reply.message);
    guest.refusals.add(error);
    throw reply.name === error.name ? error : Object.assign(error, { name: reply.name });
  };
  guest.borrow = borrow;

  const define = (holder: object, key: PropertyKey, value: unknown): unknown =>
    Object.defineProperty(holder, key, { value, writable: true, configurable: true });
  const functions = (prefix: string, names: string): object =>
    Object.fromEntries(names.split(' ').map((it) => [it, (...args: unknown[]) => borrow(prefix + it, ...args)]));
  /** What is not borrowed is stood in for. */
  const partly = (name: string, real: object): object =>
    new Proxy(real, {
      get: (_, key): unknown => Reflect.get(key in real ? real : guest.standIn(name), key),
    });

  const call = (self: Instance, name: string, key: string, args: unknown[]): unknown => {
    if (key === 'forEach') {
      for (const [entry, value] of self.entries()) Reflect.apply(args[0] as () => void, args[1], [value, entry, self]);
      return undefined;
    }
    const isNow = name === 'Intl.DateTimeFormat' && /^format(?:ToParts)?$/.test(key) && args[0] === undefined;
    return borrow('call', self, key, ...(isNow ? [guest.current.now] : args));
  };

  const intl = {};
  for (const { name, members, isIterable } of borrow('catalogue') as Catalogue) {
    const made = function (...args: unknown[]): unknown {
      const instance = borrow('new', name, ...args);
      return new.target ? Object.setPrototypeOf(instance, new.target.prototype as object) : instance;
    };
    const prototype = made.prototype as object;
    for (const [key, kind] of members) {
      const method = function (this: Instance, ...args: unknown[]): unknown {
        return call(this, name, key, args);
      };
      if (kind === 'method') define(prototype, key, method);
      else
        Object.defineProperty(prototype, key, {
          get(this: Instance): unknown {
            return kind === 'bound' ? method.bind(this) : borrow('get', this, key);
          },
          set(this: Instance, value: unknown) {
            borrow('set', this, key, value);
          },
        });
    }
    if (isIterable) define(prototype, Symbol.iterator, Reflect.get(prototype, 'entries'));
    prototypes.set(name, prototype);
    define(made, 'name', name.replace('Intl.', ''));
    define(name.startsWith('Intl.') ? intl : globalThis, made.name, made);
  }
  define(globalThis, 'Intl', partly('Intl', intl));
  for (const [name, it] of Object.entries(functions('', 'atob btoa'))) define(globalThis, name, it);
  Object.assign(URL, functions('URL.', 'canParse parse'), {
    createObjectURL: guest.standIn('URL.createObjectURL'),
    revokeObjectURL: guest.standIn('URL.revokeObjectURL'),
  });

  const localised: [{ prototype: object }, string][] = [
    [Number, 'toLocaleString'],
    [BigInt, 'toLocaleString'],
    [Date, 'toLocaleString toLocaleDateString toLocaleTimeString'],
    [String, 'localeCompare toLocaleLowerCase toLocaleUpperCase'],
  ];
  for (const [{ prototype }, names] of localised) {
    for (const name of names.split(' ')) {
      define(prototype, name, function (this: unknown, ...args: unknown[]) {
        return borrow('localised', this, name, ...args);
      });
    }
  }
  define(
    Array.prototype,
    'toLocaleString',
    function (this: ({ toLocaleString(...args: unknown[]): string } | null)[], ...args: unknown[]) {
      return this.map((it) => it?.toLocaleString(...args)).join();
    },
  );

  const path = functions('path.', 'join resolve normalize relative dirname basename extname isAbsolute parse format');
  Object.assign(guest.imitations, {
    'node:path': Object.assign(path, { sep: '/', delimiter: ':', posix: path }),
    'node:querystring': partly('querystring', functions('querystring.', 'parse stringify escape unescape')),
    'node:url': partly('url', { URL, URLSearchParams }),
  });
}
