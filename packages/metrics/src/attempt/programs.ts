import { existsSync } from 'node:fs';
import { dirname } from 'node:path';
import type { GuardContext } from '@ralph/core';
import { countWhile, isInside } from '@ralph/core/base';
import type TS from 'typescript';
import { isComponent } from '../languages/index.js';
import { type Compiler, compilerFor } from '../typescript/compiler.js';
import { defaultsOf } from '../typescript/defaults.js';
import { compilerPath } from '../typescript/disk.js';
import { ownerOf, type Project, projectsOf } from '../typescript/projects.js';
import type { Source } from '../typescript/syntax/parse.js';
import { programOf } from '../typescript/workspace.js';
import { perAttempt, textChanges } from './changes.js';
import { editsOf, sidesOf } from './edits.js';
import type { Side } from './hunks.js';

/** A source as part of its program. */
export interface Checked extends Source {
  program: TS.Program;
  checker: TS.TypeChecker;
}

/** The projects that the run checks, and their programs on either side of the attempt. Each is built when asked for. */
export interface Programs {
  ts: Compiler;
  projects: readonly Project[];
  /** The project of a path relative to `cwd`. */
  ownerOf(path: string): Project | undefined;
  programOf(project: Project, side: Side): TS.Program;
  /** Undefined if no project holds the file. */
  check(source: Source, side: Side): Checked | undefined;
}

export const programsOf = perAttempt(findPrograms);

/** The texts on one side, by absolute path, of all files that may read otherwise on disk. */
export function textsOf(context: GuardContext, side: Side): Map<string, string | undefined> {
  const changes = textChanges(context);
  const pathOf = (path: string): string => compilerPath(context.cwd, path);
  const unwritten = context.unwritten?.filter(({ kind }) => kind === 'text') ?? [];
  return new Map([
    ...unwritten.map(({ oldPath }) => [pathOf(oldPath), undefined] as const),
    ...unwritten.map(({ path, after }) => [pathOf(path), after] as const),
    ...changes.map(({ path, oldPath }) => [pathOf(side === 'before' ? path : oldPath), undefined] as const),
    ...changes.map((it) => [pathOf(side === 'before' ? it.oldPath : it.path), it[side]] as const),
  ]);
}

async function findPrograms(context: GuardContext): Promise<Programs> {
  const [ts, edits] = await Promise.all([compilerFor(context), editsOf(context)]);
  const commands = [...context.readings.flatMap((reading) => reading.commands), ...context.checks];
  const projects = projectsOf(ts, context, commands).map((project) => {
    // A judge with no clone uses our compiler. With the options that the guard `build` uses, all guards share a program.
    const defaults = context.unwritten ? defaultsOf(ts, project, context) : {};
    const flags = { ...defaults, ...project.flags };
    return { ...project, flags, parsed: { ...project.parsed, options: { ...defaults, ...project.parsed.options } } };
  });
  const built = new Map<string, TS.Program>();
  const owner = (path: string): Project | undefined => {
    const file = compilerPath(context.cwd, path);
    return (
      (isComponent(path) ? watcherOf(projects, file) : undefined) ??
      ownerOf(projects, file) ??
      watcherOf(projects, file)
    );
  };
  const build = (project: Project, side: Side): TS.Program => {
    const key = `${side} ${project.config}`;
    const known = built.get(key);
    if (known) return known;
    const own = sidesOf(edits, side).filter(({ path }) => owner(path) === project);
    const program = programOf(ts, project, new Map([...textsOf(context, side), ...standIns(context, project, own)]));
    built.set(key, program);
    return program;
  };
  return {
    ts,
    projects,
    ownerOf: owner,
    programOf: build,
    check(source, side) {
      const project = owner(source.path);
      const program = project && build(project, side);
      const file = program?.getSourceFile(compilerPath(context.cwd, source.file.fileName));
      return program && file && { ...source, file, program, checker: program.getTypeChecker() };
    },
  };
}

/** The project whose patterns reach deepest towards a file. Nuxt keeps its tsconfigs apart from the sources. */
function watcherOf(projects: readonly Project[], file: string): Project | undefined {
  return projects
    .flatMap((project) => Object.keys(project.parsed.wildcardDirectories ?? {}).map((folder) => ({ project, folder })))
    .filter(({ folder }) => isInside(folder, file))
    .sort((a, b) => b.folder.length - a.folder.length)[0]?.project;
}

/**
 * The compiler cannot read a component, so its code stands beside it as `Name.vue.ts`. A file next to the tsconfig
 * brings those into the program, and with them the sources that are no longer on disk.
 */
function standIns({ cwd }: GuardContext, { config }: Project, sources: readonly Source[]): [string, string][] {
  const pathOf = ({ file }: Source): string => compilerPath(cwd, file.fileName);
  const unwritten = sources.filter((source) => !existsSync(pathOf(source)));
  if (unwritten.length === 0) return [];
  const references = unwritten.map((source) => `/// <reference path="${pathOf(source)}" />\n`).join('');
  return [
    [compilerPath(dirname(config), 'ralph-stand-ins.ts'), references],
    ...unwritten
      .filter(({ component }) => component)
      .map((source): [string, string] => [pathOf(source), `${source.file.text}\nexport {};`]),
  ];
}

/** The node's counterpart in the program's copy of the file. */
export function twinOf(node: TS.Node, { ts, file }: Checked): TS.Node | undefined {
  // A list may hold thousands of statements, so it is searched by halves.
  const findIn = (list: readonly TS.Node[]): TS.Node | undefined => {
    const holder = list[countWhile(list, ({ end }) => end < node.end)];
    return holder && find(holder);
  };
  const find = (at: TS.Node): TS.Node | undefined => {
    if (at.pos > node.pos || at.end < node.end) return undefined;
    return at.kind === node.kind && at.pos === node.pos && at.end === node.end ? at : ts.forEachChild(at, find, findIn);
  };
  return find(file);
}
