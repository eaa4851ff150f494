import type { Current, Guest, Resolved } from './protocol.js';

export interface Loader {
  /** Makes a world current and loads one of its modules. Gives a promise if that has a top-level `await`. */
  open(world: string, file: string, mode: Current['mode'], again: boolean): unknown;
  /** Drops the loaded modules of the project, in every world. */
  forget(): void;
}

/** Loads modules as CommonJS. A world is one version of the project, and has its own instance of each module. */
export function createLoader(guest: Guest): Loader {
  type Real = Exclude<Resolved, { kind: 'stand-in' }>;
  type Factory = (...args: unknown[]) => unknown;
  interface Instance {
    exports: unknown;
    scope: object;
    done?: unknown;
  }
  const FRAMEWORK = /^(?:vue|react|preact|svelte|#imports|#app)$/;
  const factories = new Map<string, Factory>();
  const resolved = new Map<string, Resolved>();
  const packages = new Map<string, Instance>();
  const instances = new Map<string, Instance>();
  const failed = new Set<string>();
  let running: string[] = [];
  let world = '';

  const resolve = (importer: string, specifier: string): Resolved => {
    const key = `${world}\n${importer}\n${specifier}`;
    const found = resolved.get(key) ?? (JSON.parse(guest.host.resolve(world, importer, specifier)) as Resolved);
    resolved.set(key, found);
    return found;
  };

  const compile = (version: string): Factory => {
    const code = `function (exports, require, module, __expose) {${guest.host.read(version)}\n}`;
    try {
      return guest.evaluate(`(${code})`) as Factory;
    } catch {
      return guest.evaluate(`(async ${code})`) as Factory;
    }
  };

  const load = (module: Real, mode: Current['mode'], again = false): Instance => {
    const [loaded, key] = module.kind === 'package' ? [packages, module.file] : [instances, `${world}\n${module.file}`];
    const known = loaded.get(key);
    if (known && !again) return known;
    const instance: Instance = { exports: {}, scope: {} };
    const { current } = guest;
    const outer = { mode: current.mode, seed: current.seed };
    loaded.set(key, instance);
    running.push(module.file);
    guest.host.loading(module.file);
    try {
      current.mode = mode;
      if (!factories.has(module.version)) factories.set(module.version, compile(module.version));
      const expose = (scope: object): void => void (instance.scope = scope);
      const args = [instance.exports, (specifier: string) => required(module, specifier), instance, expose];
      instance.done = factories.get(module.version)?.apply(instance.exports, args);
      return instance;
    } catch (error) {
      loaded.delete(key);
      throw error;
    } finally {
      Object.assign(current, outer);
      running.pop();
      guest.host.loading(running.at(-1) ?? '');
    }
  };

  const standInFor = (name: string): unknown => {
    const standIn = guest.standIn(name);
    if (!FRAMEWORK.test(name)) return guest.imitations[`node:${name}`] ?? standIn;
    return new Proxy(standIn, {
      get: (_, key): unknown => (Object.hasOwn(guest.imitations, key) ? guest.imitations : standIn)[key as never],
    });
  };

  /** A module that cannot be loaded is replaced as a whole. */
  const exportsOf = (module: Resolved): unknown => {
    if (module.kind === 'stand-in' || failed.has(module.version)) return standInFor(module.name);
    try {
      return load(module, module.kind === 'package' ? 'package' : 'steady').exports;
    } catch {
      failed.add(module.version);
      return standInFor(module.name);
    }
  };

  const required = (importer: Real, specifier: string): unknown => {
    const isBare = specifier.startsWith('!');
    const module = resolve(importer.file, isBare ? specifier.slice(1) : specifier);
    if (importer.kind === 'package') {
      if (module.kind !== 'stand-in') return load(module, 'package').exports;
      const imitation = guest.imitations[`node:${module.name}`];
      if (!imitation) throw new Error(`${specifier} is not available`);
      return imitation;
    }
    if (isBare || !importer.isEsm) return exportsOf(module);
    // An import is loaded when it is first used: most never are, and cycles then resolve as they do in the real program.
    const member = (key: string | symbol): unknown => {
      if (key === '__esModule') return true;
      const exports = real();
      return key === 'default' && !Reflect.get(exports, '__esModule') ? exports : Reflect.get(exports, key);
    };
    const real = (): object => Object(exportsOf(module)) as object;
    return new Proxy(class {}.bind(undefined), {
      get: (_, key) => member(key),
      has: (_, key) => key in real(),
      ownKeys: () => Object.keys(real()),
      getOwnPropertyDescriptor: (_, key) =>
        Object.hasOwn(real(), key) ? { get: () => member(key), enumerable: true, configurable: true } : undefined,
      // `import name = require('…')`
      apply: (_, self, args): unknown => Reflect.apply(real() as Factory, self, args),
      construct: (_, args): object => Reflect.construct(real() as ObjectConstructor, args) as object,
    });
  };

  const instanceOf = (file: string, mode: Current['mode'], again: boolean): Instance => {
    const module = resolve('', file);
    if (module.kind === 'stand-in') throw new ReferenceError(`${file} could not be compiled`);
    return load(module, mode, again);
  };

  guest.scope = (file) => {
    const module = instanceOf(file, 'steady', false);
    return { __proto__: module.scope, module, exports: module.exports };
  };
  return {
    open(name, file, mode, again) {
      [world, running] = [name, []];
      return instanceOf(file, mode, again).done;
    },
    forget: () => instances.clear(),
  };
}
