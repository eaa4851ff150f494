// The compiler relates only the types of one program, so this builds one that holds both versions of the code.
import { posix } from 'node:path';
import type { GuardContext } from '@ralph/core';
import { isInside } from '@ralph/core/base';
import type TS from 'typescript';
import { textsOf } from '../../attempt/programs.js';
import { type View, viewOf } from '../../typescript/analysis/nodes.js';
import type { Compiler } from '../../typescript/compiler.js';
import { compilerPath, diskWith } from '../../typescript/disk.js';
import type { Project } from '../../typescript/projects.js';
import { hostFor } from '../../typescript/workspace.js';

export interface Versions extends View {
  /** The modules that a file is or declares, by name. The file's own has an empty name. */
  modulesOf(path: string, side: 'before' | 'after'): Map<string, TS.Symbol>;
  /** The path that a file of either version has now. */
  pathOf(file: TS.SourceFile): string;
  /** False for the files of dependencies and of the language. */
  isOwn(file: TS.SourceFile): boolean;
}

/** An old file stands beside the new one with this before its name, so that it finds the same packages. */
const OLD = 'ralph-before~';

export function isOld({ fileName }: TS.SourceFile): boolean {
  return posix.basename(fileName).startsWith(OLD);
}

/** `roots` are absolute paths. The program holds only what they import, and the project's declaration files. */
export function versionsOf(
  ts: Compiler,
  context: GuardContext,
  project: Project | undefined,
  roots: Record<'before' | 'after', readonly string[]>,
): Versions {
  const { ScriptTarget, ModuleKind, ModuleResolutionKind } = ts;
  const loose = {
    target: ScriptTarget.ES2022,
    module: ModuleKind.ESNext,
    moduleResolution: ModuleResolutionKind.Bundler,
  };
  // A caller may be strict even where the package is not.
  const strict = { strictNullChecks: true, strictFunctionTypes: true };
  const options = { ...(project?.parsed.options ?? loose), ...strict, allowJs: true, noEmit: true };
  const isOwn = (path: string): boolean => isInside(context.root, path) && !path.includes('/node_modules/');
  const oldName = (path: string): string => posix.join(posix.dirname(path), OLD + posix.basename(path));
  const realName = (path: string): string => path.replace(`/${OLD}`, '/');

  const oldTexts = textsOf(context, 'before');
  const oldDisk = diskWith(ts, oldTexts);
  const newHost = hostFor(ts, options, context.cwd, textsOf(context, 'after'));
  const host: TS.CompilerHost = {
    ...newHost,
    getSourceFile(path, settings) {
      if (realName(path) === path) return newHost.getSourceFile(path, settings);
      const text = oldDisk.readFile(realName(path));
      if (text === undefined) return undefined;
      const file = ts.createSourceFile(path, text, settings, true);
      if (ts.isExternalModule(file)) return file;
      // Two modules that are declared under one name would merge.
      return ts.createSourceFile(path, text.replace(/(?<=\bdeclare\s+module\s+['"])/g, OLD), settings, true);
    },
    resolveModuleNameLiterals: (literals, from, reference, settings, file) =>
      literals.map((literal) => {
        const side = isOld(file) ? before : after;
        const mode = ts.getModeForUsageLocation(file, literal, settings);
        const found = ts.resolveModuleName(
          literal.text,
          realName(from),
          settings,
          side.host,
          side.cache,
          reference,
          mode,
        );
        const { resolvedModule: module } = found;
        if (side === after || !module || !isOwn(module.resolvedFileName)) return found;
        const resolvedFileName = oldName(module.resolvedFileName);
        return { resolvedModule: { resolvedFileName, extension: module.extension } };
      }),
  };
  const resolver = (files: TS.ModuleResolutionHost) => ({
    host: files,
    cache: ts.createModuleResolutionCache(context.cwd, (name) => host.getCanonicalFileName(name), options),
  });
  const after = resolver(host);
  const before = resolver({
    ...newHost,
    fileExists: (path) => (oldTexts.has(path) ? oldDisk : host).fileExists(path),
    directoryExists: (path) => oldDisk.directoryExists(path) || host.directoryExists?.(path) === true,
    readFile: (path) => oldDisk.readFile(path),
  });

  const declarations = project?.parsed.fileNames.filter((path) => path.endsWith('.d.ts')) ?? [];
  const rootNames = [...roots.after, ...declarations, ...roots.before.map(oldName)];
  const view = viewOf(
    ts,
    ts.createProgram({ rootNames, options, host, projectReferences: project?.parsed.projectReferences }),
  );
  const renames = new Map(
    context.changes.map((it) => [compilerPath(context.cwd, it.oldPath), compilerPath(context.cwd, it.path)]),
  );
  return {
    ...view,
    isOwn: ({ fileName }) => isOwn(fileName),
    pathOf: (file) => (isOld(file) ? renames.get(realName(file.fileName)) : undefined) ?? realName(file.fileName),
    modulesOf(path, side) {
      const file = view.program.getSourceFile(side === 'before' ? oldName(path) : path);
      const own = file && view.checker.getSymbolAtLocation(file);
      if (own) return new Map([['', own]]);
      const names = file?.statements.filter(ts.isModuleDeclaration).map(({ name }) => name) ?? [];
      return new Map(
        names.flatMap((name) => {
          const module = view.checker.getSymbolAtLocation(name);
          return module ? [[name.text.replace(OLD, ''), module]] : [];
        }),
      );
    },
  };
}

/** Takes the marks of the old version out of a name or a printed type. */
export function unmarked(text: string): string {
  return text.replaceAll(OLD, '');
}
