import { realpathSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { posix } from 'node:path';
import { digest, isInside } from '@ralph/core/base';
import type TS from 'typescript';
import type { Compiler } from '../../typescript/compiler.js';
import { type Disk, diskWith, type Overrides } from '../../typescript/disk.js';
import { definesFields } from '../changes/erased.js';
import { instrument } from '../changes/instrument.js';
import { Probes } from '../changes/probes.js';
import type { Resolved } from './guest/protocol.js';

/** One version of the project. */
export interface World {
  /** The changed files as they are written, which is all that resolving needs. */
  texts: Overrides;
  /** The code to run for a changed file, by its path in the attempt. Undefined for any other file. */
  codeOf(file: string): { name: string; text: string } | undefined;
  /** The path in the attempt of a file that was renamed. */
  rename(file: string): string;
}

export interface Setting {
  ts: Compiler;
  /** No file outside it is read. */
  root: string;
  optionsFor(file: string): TS.CompilerOptions;
  /** Told of each import that may have to be stood in for. */
  onImport(name: string, importer: string, specifier: string): void;
}

/** These need their own runtime around the code, so their stand-ins serve better than they do. */
const FRAMEWORKS =
  /react|vue|svelte|angular|nuxt|nest|^next\b|^pinia|jest|vitest|^chai|mocha|sinon|playwright|^typescript$/;
/** QuickJS reads a large file slowly, and `packages` is for all of theirs together. */
const MOST_CHARACTERS = { copied: 600_000, compiled: 400_000, packages: 1_000_000 };
const MOST_MODULES = 1500;
const MOST_KEPT_CHARACTERS = 20_000_000;

/** Most modules are the same in the next attempt. */
const compiled = new Map<string, string>();
let keptCharacters = 0;

/** Finds the modules that the sandbox asks for, and compiles them to CommonJS. */
export class Modules {
  readonly #setting: Setting;
  readonly #worlds = new Map<string, World & { disk: Disk }>();
  readonly #versions = new Map<string, () => string>();
  readonly #unloadable = new Set<string>();
  #packageCharacters = 0;

  constructor(setting: Setting) {
    this.#setting = setting;
  }

  addWorld(name: string, world: World): void {
    this.#worlds.set(name, { ...world, disk: diskWith(this.#setting.ts, world.texts) });
  }

  hasWorld(name: string): boolean {
    return this.#worlds.has(name);
  }

  giveUpOn(file: string): void {
    this.#unloadable.add(file);
  }

  /** With no importer, the specifier is the path of a module of the project. */
  resolve(worldName: string, importer: string, specifier: string): Resolved {
    const { ts } = this.#setting;
    const name = nameOf(specifier);
    const standIn: Resolved = { kind: 'stand-in', name };
    const world = this.#worlds.get(worldName);
    if (importer) this.#setting.onImport(name, importer, specifier);
    const file = world && (importer ? this.#find(world, importer, specifier) : specifier);
    if (!file || (importer && this.#unloadable.has(file)) || this.#versions.size > MOST_MODULES) return standIn;
    const isPackage = file.includes('/node_modules/');
    const changed = world.codeOf(file);
    const text = changed?.text ?? world.disk.readFile(file);
    if (text === undefined || (isPackage && FRAMEWORKS.test(specifier) && !specifier.startsWith('.'))) return standIn;
    const isEsm =
      /^\s*(?:import\s*[\w{*"']|export\s*[\w{*=])/m.test(text) ||
      (changed?.name !== undefined && changed.name !== file);
    const isCopied = file.endsWith('.json') || (isPackage && !isEsm && /\.c?js$/.test(file));
    if (!changed && text.length > MOST_CHARACTERS[isCopied ? 'copied' : 'compiled']) return standIn;
    const version = digest(`${file}\n${text}`);
    if (isPackage && !this.#versions.has(version)) {
      if (this.#packageCharacters + text.length > MOST_CHARACTERS.packages) return standIn;
      this.#packageCharacters += text.length;
    }
    this.#versions.set(version, () => {
      if (isCopied)
        return file.endsWith('.json')
          ? `module.exports = JSON.parse(${JSON.stringify(text)})`
          : text.replace(/^#!.*/, '');
      const options = isPackage ? {} : this.#setting.optionsFor(file);
      return compile(ts, changed?.name ?? file, text, options, changed === undefined && !isPackage);
    });
    return { kind: isPackage ? 'package' : 'project', file, version, isEsm, name };
  }

  read(version: string): string {
    return this.#versions.get(version)?.() ?? '';
  }

  #find(world: World & { disk: Disk }, importer: string, specifier: string): string | undefined {
    const { ts, root } = this.#setting;
    if (isBuiltin(specifier)) return undefined;
    const { paths, baseUrl, pathsBasePath, rootDirs } = this.#setting.optionsFor(importer);
    const shared = {
      paths,
      baseUrl,
      pathsBasePath,
      rootDirs,
      allowJs: true,
      resolveJsonModule: true,
      noDtsResolution: true,
    };
    const host = { ...world.disk, realpath: ts.sys.realpath?.bind(ts.sys) };
    // Node's rules give a package's CommonJS, which need not be compiled. A bundler's also find what has none.
    const find = (moduleResolution: TS.ModuleResolutionKind, mode: TS.ResolutionMode): string | undefined =>
      ts.resolveModuleName(specifier, importer, { ...shared, moduleResolution }, host, undefined, undefined, mode)
        .resolvedModule?.resolvedFileName;
    const { ModuleResolutionKind, ModuleKind } = ts;
    const file =
      find(ModuleResolutionKind.Node16, ModuleKind.CommonJS) ?? find(ModuleResolutionKind.Bundler, ModuleKind.ESNext);
    if (!file || /\.d\.[cm]?ts$/.test(file)) return undefined;
    return isInside(root, world.texts.has(file) ? file : realpathSync(file)) ? world.rename(file) : undefined;
  }
}

/** What a module is called in a witness. */
function nameOf(specifier: string): string {
  const bare = specifier.replace(/^node:/, '').replace(/^(assert|path|svelte|preact)\/.*/, '$1');
  return /^[.~$]|^@\//.test(bare) ? posix.basename(bare).replace(/\.\w+$/, '') : bare;
}

function compile(ts: Compiler, name: string, text: string, project: TS.CompilerOptions, expose: boolean): string {
  const compilerOptions: TS.CompilerOptions = {
    target: ts.ScriptTarget.ES2022,
    module: ts.ModuleKind.CommonJS,
    useDefineForClassFields: definesFields(ts, project),
    esModuleInterop: true,
    preserveConstEnums: true,
    removeComments: true,
    jsx: ts.JsxEmit.React,
    jsxFactory: '__jsx',
    jsxFragmentFactory: '__Fragment',
  };
  const key = digest(`${ts.version} ${compilerOptions.useDefineForClassFields} ${expose} ${name}\n${text}`);
  const known = compiled.get(key);
  if (known !== undefined) return known;
  const parse = (): TS.SourceFile => ts.createSourceFile(name, text, ts.ScriptTarget.Latest, true);
  const code = expose
    ? instrument({ source: { ts, path: name, file: parse() }, watched: [], omitted: [] }, new Probes())
    : text;
  // The extensions `.mts` and `.mjs` would keep the module syntax.
  const { outputText } = ts.transpileModule(code, { fileName: name.replace(/\.m([jt]s)$/, '.$1'), compilerOptions });
  const javascript = outputText.replaceAll('import.meta', 'import_meta').replace(/^require\((["'])/gm, 'require($1!');
  keptCharacters += javascript.length;
  if (keptCharacters > MOST_KEPT_CHARACTERS) {
    compiled.clear();
    keptCharacters = javascript.length;
  }
  compiled.set(key, javascript);
  return javascript;
}
