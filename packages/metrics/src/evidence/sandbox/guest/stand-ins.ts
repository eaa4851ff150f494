import type { Guest } from './protocol.js';

/** A stand-in is a proxy for something that is not run. It asks the host what to answer, and logs calls and writes. */
export function installStandIns(guest: Guest): void {
  const known = new Map<string, object>();
  const steady = new Map<string, unknown>();

  guest.answer = (path, step) => {
    const isSteady = guest.current.mode === 'steady' || guest.current.mode === 'package';
    const answers = isSteady ? steady : guest.current.answers;
    if (!answers.has(path + step)) {
      answers.set(path + step, guest.evaluate(`(${guest.host.ask(path, step, isSteady ? 'steady' : '')})`));
    }
    return answers.get(path + step);
  };

  const log = (callee: string, question: string, args: readonly unknown[], isQuery: boolean): void => {
    const { behaviour, mode } = guest.current;
    if (mode !== 'observed' || behaviour.calls.length >= 200) return;
    const earlier = behaviour.calls.filter((it) => it.callee === callee);
    const call = {
      callee,
      question,
      args: args.map((it, at) => guest.snapshot(it, `${callee}#${earlier.length}.${at}`)),
    };
    // Asking once and keeping the answer is the same as asking twice.
    const isRepeat = isQuery && earlier.some((it) => JSON.stringify(it) === JSON.stringify(call));
    if (!isRepeat) behaviour.calls.push(call);
  };

  const call = (path: string, args: readonly unknown[]): unknown => {
    const [first] = args;
    let which = typeof first === 'string' && first.length < 60 ? JSON.stringify(first) : '';
    // React's hooks are told apart only by their order.
    if (/\buse[A-Z]\w*$/.test(path)) {
      let order = 0;
      while (guest.current.answers.has(`${path}(${order})`)) order++;
      which = String(order);
    }
    let result: unknown;
    try {
      result = guest.answer(path, `(${which})`);
      return result;
    } finally {
      log(path, `${path}(${which})`, args, result !== undefined);
    }
  };

  const define = (holder: object, key: string | symbol, value: unknown): boolean =>
    Reflect.defineProperty(holder, key, { value, writable: true, enumerable: true, configurable: true });

  const textOf = (path: string): string => (guest.answer(path, '!text'), `<${path}>`);

  const special = (path: string, key: symbol): unknown => {
    if (key === Symbol.toPrimitive) return (hint: string) => (hint === 'number' ? 1 : textOf(path));
    if (key === Symbol.hasInstance) {
      // No stand-in knows its class. The question tells the host that the outcome was made up.
      return (value: object) => guest.paths.has(value) && (guest.answer(path, '!instanceof'), true);
    }
    if (key !== Symbol.iterator) return undefined;
    return () => [guest.answer(path, '.0'), guest.answer(path, '.1')].filter((it) => it !== undefined).values();
  };

  guest.standIn = (path, kind = 'function', ofClass) => {
    const cached = ofClass ? undefined : known.get(`${kind} ${path}`);
    if (cached) return cached;
    // A bound function can be called and constructed, and has no fixed properties that a proxy would have to report.
    const target: object = kind === 'function' ? class {}.bind(undefined) : {};
    const prototype = (): object => (ofClass?.() as { prototype?: object } | undefined)?.prototype ?? Object.prototype;
    const proxy: object = new Proxy(target, {
      get(_, key, receiver): unknown {
        if (kind === 'forged' && key in prototype()) return Reflect.get(prototype(), key, receiver);
        if (typeof key === 'symbol') return special(path, key);
        if (key === 'then' || key === 'toJSON' || key === '__esModule') return undefined;
        if (key === 'toString') return (...args: unknown[]) => textOf(path) + args.join();
        if (key in Object.prototype || (kind === 'function' && /^(?:call|apply|bind)$/.test(key))) {
          return Reflect.get(Function.prototype, key);
        }
        return guest.answer(path, `.${key}`);
      },
      set(_, key, value: unknown, receiver: object) {
        // A class may extend a stand-in. Its instances hold their own fields.
        if (receiver !== proxy) return define(receiver, key, value);
        guest.current.answers.set(`${path}.${String(key)}`, value);
        if (kind === 'forged' && (value ?? undefined) === undefined) return true;
        guest.answer(path, `=${String(key)}`);
        log(`${path}.${String(key)} =`, `${path}=${String(key)}`, [value], false);
        return true;
      },
      has: (_, key) => typeof key === 'string' && guest.answer(path, `.${key}`) !== undefined,
      getPrototypeOf: prototype,
      apply: (_, __, args: unknown[]) => call(path, args),
      construct(_, args: unknown[], newTarget): object {
        const made = call(path, args);
        return (newTarget === proxy ? Object(made) : Object.create(newTarget.prototype as object)) as object;
      },
    });
    guest.paths.set(proxy, path);
    if (!ofClass) known.set(`${kind} ${path}`, proxy);
    return proxy;
  };

  // Every name that nothing declares ends up here. Packages probe for their platform as they load, and find none.
  const globalNamed = (key: string | symbol): unknown => {
    if (typeof key === 'symbol' || key in Object.prototype) return Reflect.get(Object.prototype, key);
    if (guest.current.mode === 'package') return key === 'process' ? { env: {} } : undefined;
    if (key === 'window' || key === 'self' || key === 'global') return globalThis;
    return Object.hasOwn(guest.imitations, key) ? guest.imitations[key] : guest.answer('', key);
  };
  // A global that one run sets must not be there for the next, which runs the other side.
  const setGlobal = (key: string | symbol, value: unknown): boolean => {
    const { mode, answers } = guest.current;
    if (mode === 'steady' || mode === 'package' || typeof key === 'symbol') return define(globalThis, key, value);
    answers.set(key, value);
    guest.answer('', `=${key}`);
    log(`${key} =`, `=${key}`, [value], false);
    return true;
  };
  const globals = new Proxy(
    {},
    { has: () => true, get: (_, key) => globalNamed(key), set: (_, key, value) => setGlobal(key, value) },
  );
  Object.setPrototypeOf(globalThis, globals);
}
