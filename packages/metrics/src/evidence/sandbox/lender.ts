import { posix } from 'node:path';
import querystring from 'node:querystring';
import { digest, messageOf } from '@ralph/core/base';
import * as z from 'zod';
import type { Catalogue, Reply } from './guest/protocol.js';
import { createWire } from './guest/wire.js';

/** What a machine has set for itself. A trial chooses both, so that evidence is the same on every machine. */
export type Setting = 'time zone' | 'locale';

/** Minutes east of UTC. None has summer time. The first of each list is the plainest. */
const OFFSETS: Record<string, number> = { UTC: 0, 'Pacific/Honolulu': -600, 'Asia/Kolkata': 330 };
export const SETTINGS: Record<Setting, string[]> = { 'time zone': Object.keys(OFFSETS), locale: ['en-US', 'de-DE'] };

type Class = (new (...args: never[]) => object) & { prototype: object };
type Callable = (...args: never[]) => unknown;

/** These only compute: none reaches a file, the network or the clock. */
const CLASSES = new Map<string, Class>([
  ...Object.entries({ URL, URLSearchParams, Headers, TextEncoder, TextDecoder }),
  ...(['Collator', 'DateTimeFormat', 'DisplayNames', 'ListFormat', 'NumberFormat', 'PluralRules'] as const).map(
    (name): [string, Class] => [`Intl.${name}`, Intl[name]],
  ),
  ['Intl.RelativeTimeFormat', Intl.RelativeTimeFormat],
]);
/** Intl gives these from a getter, bound to the instance. */
const BOUND = ['format', 'compare'];
/** `encodeInto` writes to its argument, which is only a copy here. */
const LEFT_OUT = ['constructor', 'encodeInto'];
const MOST_CHARACTERS = { request: 200_000, kept: 30_000_000 };
/** What an instance is taken to weigh beside its arguments. */
const INSTANCE_CHARACTERS = 500;

const requestSchema = z.tuple([z.string(), z.array(z.unknown())]);
const text = z.string();
const rooted = (path: string): string => posix.resolve('/', path);
const from = (holder: object, prefix: string, names: string): [string, Callable][] =>
  names.split(' ').map((name) => [prefix + name, (Reflect.get(holder, name) as Callable).bind(holder)]);

/** Lends the sandbox Node's own code for what QuickJS lacks, so that it behaves as the real thing does. */
export class Lender {
  readonly #setting: (name: Setting) => string;
  readonly #instances: object[] = [];
  readonly #ids = new Map<object, number>();
  readonly #functions: ReadonlyMap<string, Callable>;
  readonly #wire = createWire(
    (value) => this.#handleOf(value),
    ([id]) => this.#instances[Number(id)],
  );
  #kept = 0;

  constructor(setting: (name: Setting) => string) {
    this.#setting = setting;
    const offset = (): number => OFFSETS[setting('time zone')] ?? 0;
    this.#functions = new Map<string, Callable>([
      ...from(posix, 'path.', 'join normalize dirname basename extname isAbsolute parse format'),
      ...from(querystring, 'querystring.', 'parse stringify escape unescape'),
      ...from(URL, 'URL.', 'canParse parse'),
      ...from(globalThis, '', 'atob btoa'),
      ...Object.entries({
        // The working directory is taken to be the root, so that nothing of this machine shows.
        'path.resolve': (...paths: string[]) => posix.resolve('/', ...paths),
        'path.relative': (start: string, end: string) => posix.relative(rooted(start), rooted(end)),
        catalogue,
        digest: (value: string) => digest(value),
        show,
        offset,
        parseDate: (value: string) => parseDate(text.parse(value), offset),
        new: (name: string, ...args: unknown[]) => this.#construct(name, args),
        get: (self: object, name: string): unknown => Reflect.get(self, memberOf(self, name)),
        set: (self: object, name: string, value: unknown) => Reflect.set(self, memberOf(self, name), value),
        call: (self: object, name: string, ...args: unknown[]): unknown =>
          Reflect.apply(Reflect.get(self, memberOf(self, name)) as Callable, self, args),
        localised: (self: unknown, name: string, ...args: unknown[]) => this.#localised(self, name, args),
      }),
    ]);
  }

  /** Takes a function's name and arguments, and gives a `Reply`. */
  lend(request: string): string {
    return this.#wire.write(this.#reply(request));
  }

  #reply(request: string): Reply {
    if (request.length > MOST_CHARACTERS.request || this.#kept > MOST_CHARACTERS.kept) return { kind: 'too large' };
    try {
      const [name, args] = requestSchema.parse(this.#wire.read(request));
      const lent = this.#functions.get(name);
      if (!lent) throw new TypeError(`${name} is not a function`);
      if (/^(?:new|set|call)$/.test(name)) this.#kept += request.length;
      return { kind: 'value', value: Reflect.apply(lent, undefined, args) };
    } catch (error) {
      return { kind: 'error', name: error instanceof Error ? error.name : 'Error', message: messageOf(error) };
    }
  }

  #construct(name: string, args: unknown[]): unknown {
    const given = name.startsWith('Intl.') ? this.#withSettings(args, name === 'Intl.DateTimeFormat') : args;
    return Reflect.construct(CLASSES.get(name) ?? Object, given);
  }

  #localised(self: unknown, name: string, args: unknown[]): unknown {
    if (name === 'localeCompare') {
      const [locales, options] = this.#withSettings(args.slice(1), false);
      return text.parse(self).localeCompare(String(args[0]), locales, options);
    }
    if (!/^toLocale\w+$/.test(name)) throw new TypeError(`${name} is not a function`);
    const method = Reflect.get(Object(self) as object, name) as Callable;
    return Reflect.apply(method, self, this.#withSettings(args, self instanceof Date));
  }

  /** The trial's locale comes last, where Intl would otherwise fall back on the machine's. */
  #withSettings([locales, given]: unknown[], hasZone: boolean): [string[], object] {
    const asked = Intl.getCanonicalLocales(locales as string[] | undefined);
    const isKnown = Intl.DateTimeFormat.supportedLocalesOf(asked).length > 0;
    const options = { ...(given as { timeZone?: unknown }) };
    if (hasZone && options.timeZone === undefined) options.timeZone = this.#setting('time zone');
    return [[...asked, isKnown ? 'en-US' : this.#setting('locale')], options];
  }

  #handleOf(value: object): unknown[] | undefined {
    const name = classOf(value);
    if (name === undefined) return undefined;
    if (!this.#ids.has(value)) {
      this.#ids.set(value, this.#instances.push(value) - 1);
      this.#kept += INSTANCE_CHARACTERS;
    }
    return [this.#ids.get(value), name];
  }
}

function classOf(value: object): string | undefined {
  return [...CLASSES].find(([, made]) => value instanceof made)?.[0];
}

/** Only what a lent class declares can be reached, and so nothing that leads on to the rest of Node. */
function memberOf(self: object, name: string): string {
  const made = CLASSES.get(classOf(self) ?? '');
  if (made && Object.hasOwn(made.prototype, text.parse(name)) && !LEFT_OUT.includes(name)) return name;
  throw new TypeError(`${name} is not available`);
}

function catalogue(): Catalogue {
  return [...CLASSES].map(([name, { prototype }]) => ({
    name,
    isIterable: Symbol.iterator in prototype,
    members: Object.entries(Object.getOwnPropertyDescriptors(prototype))
      .filter(([key]) => !LEFT_OUT.includes(key))
      .map(([key, it]) => [key, 'value' in it ? 'method' : BOUND.includes(key) ? 'bound' : 'property']),
  }));
}

/** The code that would make an instance like this one. */
function show(self: object): string {
  const { resolvedOptions } = self as { resolvedOptions?: () => object };
  const content = self instanceof Headers ? [...self] : (resolvedOptions?.call(self) ?? (self as URL).toString());
  return `new ${classOf(self)}(${JSON.stringify(content)})`;
}

/** Text that names no zone is in the trial's, except that a plain ISO date is in UTC. */
function parseDate(value: string, offset: () => number): number {
  const hasZone = /\b(?:GMT|UTC?|[ECMP][SD]T)\b|\d\s*Z\b|:\d\d(?:\.\d+)?\s*[+-]\d/i.test(value);
  if (hasZone || /^\d{4}(?:-\d\d){0,2}$/.test(value) || Number.isNaN(Date.parse(value))) return Date.parse(value);
  return Date.parse(/\dT\d/i.test(value) ? `${value}Z` : `${value} GMT`) - offset() * 60_000;
}
