import type { GuardContext } from '@ralph/core';
import type { Hunk, Side } from '../../attempt/hunks.js';
import { type Programs, textsOf } from '../../attempt/programs.js';
import { compilerPath } from '../../typescript/disk.js';
import type { Script } from '../changes/changed.js';
import { type Instrumented, instrument } from '../changes/instrument.js';
import type { Probes } from '../changes/probes.js';
import { StandIns } from '../inputs/answers.js';
import { once } from '../inputs/shapes.js';
import { Modules } from '../sandbox/modules.js';
import { Sandbox, type Services } from '../sandbox/sandbox.js';
import type { ChangedFile, Subject } from './subject.js';

/** What all trials of an attempt share. */
export class Lab {
  readonly standIns = new StandIns();
  readonly probes: Probes;
  readonly subjects: readonly Subject[];
  readonly #context: GuardContext;
  readonly #files: readonly ChangedFile[];
  readonly #modules: Modules;
  readonly #codes = new Map<string, string>();
  #sandbox: Sandbox | undefined;

  constructor(context: GuardContext, programs: Programs, files: readonly ChangedFile[], probes: Probes) {
    [this.#context, this.#files, this.probes] = [context, files, probes];
    this.subjects = files.flatMap(({ subjects }) => subjects);
    this.#modules = new Modules({
      ts: programs.ts,
      root: context.root,
      optionsFor: (file) => programs.ownerOf(file)?.parsed.options ?? {},
      onImport: (...args) => this.standIns.noteImport(...args),
    });
    this.#addWorld('before', 'before', []);
  }

  get sandbox(): Sandbox {
    if (!this.#sandbox) throw new Error('The sandbox is not open.');
    return this.#sandbox;
  }

  async open(): Promise<void> {
    const services: Services = {
      ask: (path, step, steady) => this.standIns.answer(path, step, steady !== ''),
      setting: (name) => this.standIns.setting(name),
      resolve: (...args) => JSON.stringify(this.#modules.resolve(...args)),
      read: (version) => this.#modules.read(version),
      giveUpOn: (file) => this.#modules.giveUpOn(file),
    };
    this.#sandbox ??= await Sandbox.open(services);
  }

  /** After a failure, the engine's memory may be in any state. */
  discard(): void {
    if (this.#sandbox?.loading) this.#modules.giveUpOn(this.#sandbox.loading);
    this.#sandbox = undefined;
  }

  /** The name of the world that is the attempt, less these hunks. */
  worldWithout(undone: readonly Hunk[]): string {
    if (undone.length === 0 && this.#modules.hasWorld('after')) return 'after';
    const places = this.#files.flatMap(({ path, hunks }) =>
      undone.flatMap((it) => (hunks.includes(it) ? `${path}:${it.after.first}` : [])),
    );
    const name = ['after', ...places.sort()].join(' ');
    if (!this.#modules.hasWorld(name)) this.#addWorld(name, 'after', undone);
    return name;
  }

  #addWorld(name: string, side: Side, undone: readonly Hunk[]): void {
    const { cwd } = this.#context;
    const renames = new Map(this.#files.map(({ change, path }) => [compilerPath(cwd, change.oldPath), path]));
    const codes = new Map(this.#files.map((file) => [file.path, once(() => this.#codeOf(file, side, undone))]));
    this.#modules.addWorld(name, {
      texts: textsOf(this.#context, side),
      codeOf: (file) => codes.get(file)?.(),
      rename: (file) => (side === 'before' ? (renames.get(file) ?? file) : file),
    });
  }

  #codeOf(file: ChangedFile, side: Side, undone: readonly Hunk[]): { name: string; text: string } | undefined {
    const script = file[side];
    if (!script) return undefined;
    const hunks = undone.filter((it) => file.hunks.includes(it));
    const key = `${side} ${file.path} ${hunks.map(({ after }) => after.first).join()}`;
    const original = file.before && hunks.length > 0 ? { hunks, original: moduleOf(file, file.before) } : undefined;
    const text = this.#codes.get(key) ?? instrument(moduleOf(file, script), this.probes, original);
    this.#codes.set(key, text);
    return { name: compilerPath(this.#context.cwd, script.source.file.fileName), text };
  }
}

/** Callers get probes too, which show a search what is new to it. */
function moduleOf(file: ChangedFile, script: Script): Instrumented {
  const units = file.subjects.flatMap(({ before, after }) => [
    after,
    ...(after.isPublic && before ? [] : file.mentions.usersOf(after)),
  ]);
  const keys = new Set(units.map(({ key }) => key));
  const watched = script.units.filter(({ key }) => keys.has(key)).flatMap(({ nodes }) => nodes);
  return { source: script.source, watched, omitted: script.template };
}
