import { dirname, join } from 'node:path';
import type { Context } from '@ralph/core';
import { isInside, oneLine, remembered } from '@ralph/core/base';
import type TS from 'typescript';
import { workspaceAround } from '../shell/packages.js';
import { invocationsOf } from '../shell/scripts.js';
import type { Compiler } from './compiler.js';
import { compilerPath, diskWith, type Overrides } from './disk.js';

/** A tsconfig, as the metric uses it. */
export interface ProjectName {
  /** Absolute, with forward slashes. */
  config: string;
  /** Options from the command line, as in `tsc --strict`. */
  flags: TS.CompilerOptions;
}

export interface Project extends ProjectName {
  /** `errors` says if the tsconfig is missing or broken. */
  parsed: TS.ParsedCommandLine;
  /** The Vue files that it includes, which the compiler cannot read. */
  components: readonly string[];
}

type ProjectScope = Pick<Context, 'cwd' | 'root' | 'project'>;

/**
 * The projects that the user named, else those that the metric's commands check, else those of the folder and its
 * workspace packages. Each comes after the projects that it references, which are included.
 */
export function projectsOf(ts: Compiler, context: ProjectScope, commands: readonly string[] = []): Project[] {
  const checked = commands.flatMap((command) => checkedBy(ts, command, context));
  const named = context.project.map((path): ProjectName => {
    const config = configAt(ts, compilerPath(context.cwd, path));
    return checked.find((name) => name.config === config) ?? { config, flags: {} };
  });
  const names = [named, checked].find((list) => list.length > 0) ?? foundIn(ts, context);
  return withReferences(ts, names);
}

/** The first project that lists this file, else the innermost whose folder holds it: it may be imported there. */
export function ownerOf(projects: readonly Project[], file: string): Project | undefined {
  const path = compilerPath(file);
  return (
    projects.find((project) => filesOf(project).has(path)) ??
    projects
      .filter(({ config, parsed }) => parsed.fileNames.length > 0 && isInside(dirname(config), path))
      .sort((a, b) => dirname(b.config).length - dirname(a.config).length)[0]
  );
}

const filesOf = remembered(({ parsed, components }: Project) => new Set([...parsed.fileNames, ...components]));

export function readProject(ts: Compiler, { config, flags }: ProjectName, overrides?: Overrides): Project {
  const errors: TS.Diagnostic[] = [];
  const host = {
    ...diskWith(ts, overrides),
    getCurrentDirectory: () => dirname(config),
    onUnRecoverableConfigFileDiagnostic: (error: TS.Diagnostic) => void errors.push(error),
  };
  const vue = { extension: '.vue', isMixedContent: true, scriptKind: ts.ScriptKind.Deferred };
  const whole = ts.getParsedCommandLineOfConfigFile(config, flags, host, undefined, undefined, [vue]);
  if (!whole) return { config, flags, parsed: { options: {}, fileNames: [], errors }, components: [] };
  const fileNames = whole.fileNames.filter((path) => !path.endsWith('.vue'));
  const parsed = { ...whole, fileNames, errors: [...ts.getConfigFileParsingDiagnostics(whole)] };
  return { config, flags, parsed, components: whole.fileNames.filter((path) => path.endsWith('.vue')) };
}

/** The compiler's words if the tsconfig extends a file that is not there. Its options are then not known. */
export function missingBase(ts: Compiler, { parsed }: Project): string | undefined {
  const error = parsed.errors.find(({ code }) => code === 5083 || code === 6053);
  return error && oneLine(ts.flattenDiagnosticMessageText(error.messageText, ' '));
}

export function withReferences(ts: Compiler, names: readonly ProjectName[]): Project[] {
  const seen = new Set<string>();
  const visit = (name: ProjectName): Project[] => {
    if (seen.has(name.config)) return [];
    seen.add(name.config);
    const project = readProject(ts, name);
    const references = (project.parsed.projectReferences ?? []).map(({ path }) => configAt(ts, path));
    return [...references.flatMap((config) => visit({ config, flags: {} })), project];
  };
  return names.flatMap(visit);
}

function checkedBy(ts: Compiler, command: string, context: ProjectScope): ProjectName[] {
  return invocationsOf(command, context.cwd).flatMap(({ program, args, cwd }): ProjectName[] => {
    const isNuxt = program === 'nuxt' && args.includes('typecheck');
    if (!isNuxt && program !== 'tsc' && program !== 'vue-tsc') return [];
    const isBuild = /^--?(b|build)$/.test(args[0] ?? '');
    const { options, fileNames } = ts.parseCommandLine(isNuxt ? [] : args.slice(Number(isBuild)));
    const { project, watch: _watch, ...flags } = options;
    const given = isBuild ? fileNames : [project ?? []].flat();
    const paths = given.length > 0 ? given : [nearestConfig(ts, cwd, context.root) ?? []].flat();
    return paths.map((path) => ({ config: configAt(ts, compilerPath(cwd, path)), flags }));
  });
}

function foundIn(ts: Compiler, { cwd, root }: ProjectScope): ProjectName[] {
  const members = (workspaceAround(cwd)?.members ?? []).filter(({ folder }) => isInside(cwd, folder));
  return [...members.map(({ folder }) => join(folder, 'tsconfig.json')), nearestConfig(ts, cwd, root) ?? '']
    .filter((path) => ts.sys.fileExists(path))
    .map((path) => ({ config: compilerPath(path), flags: {} }));
}

function nearestConfig(ts: Compiler, folder: string, root: string): string | undefined {
  return ts.findConfigFile(compilerPath(folder), (path) => isInside(root, path) && ts.sys.fileExists(path));
}

function configAt(ts: Compiler, path: string): string {
  return ts.sys.directoryExists(path) ? compilerPath(path, 'tsconfig.json') : compilerPath(path);
}
