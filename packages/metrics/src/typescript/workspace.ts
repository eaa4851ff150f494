import { dirname } from 'node:path';
import { remembered } from '@ralph/core/base';
import type TS from 'typescript';
import type { Compiler } from './compiler.js';
import { diskWith, type Overrides } from './disk.js';
import { type ProjectName, readProject } from './projects.js';

/** A checked program takes about a hundred times the size of its sources, so few are kept. */
const MOST_PROGRAMS = 4;
const MOST_CHARACTERS = 12_000_000;

/** The most recently used first. They alone keep parsed files alive. */
let warm: { ts: Compiler; settings: string; program: TS.Program }[] = [];
const parsed = new Map<string, WeakRef<TS.SourceFile>[]>();

/**
 * The project as it is on disk now, or as it would be with `overrides`, which may cover its tsconfig too. Only changed
 * files are parsed again, and the same files give the same program, with all that its checker has worked out.
 */
export function programOf(ts: Compiler, project: ProjectName, overrides?: Overrides): TS.Program {
  const { options, fileNames, projectReferences, errors } = readProject(ts, project, overrides).parsed;
  const program = ts.createProgram({
    rootNames: fileNames,
    options,
    projectReferences,
    configFileParsingDiagnostics: errors,
    host: hostFor(ts, options, dirname(project.config), overrides),
  });
  const settings = JSON.stringify([options, projectReferences, errors.map(({ code }) => code)]);
  const same = warm.find((it) => it.ts === ts && it.settings === settings && sameFiles(it.program, program));
  return keepWarm(same ?? { ts, settings, program });
}

/** By path, the last other version of a program's file. Its edited programs mostly differ in few files. */
const lastEdited = remembered<TS.Program, Map<string, TS.SourceFile>>(() => new Map());

/** `program` with other text for some of its files, sharing the rest. It is not kept. */
export function editedProgram(ts: Compiler, program: TS.Program, texts: ReadonlyMap<string, string>): TS.Program {
  const options = program.getCompilerOptions();
  const host = hostFor(ts, options, program.getCurrentDirectory());
  const fromDisk = host.getSourceFile.bind(host);
  host.getSourceFile = (path, settings) => {
    const file = parsedFile(program, path);
    const text = texts.get(path);
    if (text === undefined || text === file?.text)
      return file ?? (program.getSourceFile(path) && fromDisk(path, settings));
    const last = lastEdited(program).get(path);
    const edited = last?.text === text ? last : ts.createSourceFile(path, text, settings, true);
    lastEdited(program).set(path, edited);
    return edited;
  };
  const projectReferences = program.getProjectReferences();
  return ts.createProgram({
    rootNames: program.getRootFileNames(),
    options,
    projectReferences,
    host,
    oldProgram: program,
  });
}

/** A file that another program may share. For a package that is installed twice, a program holds only a stand-in. */
export function parsedFile(program: TS.Program, path: string): TS.SourceFile | undefined {
  const file = program.getSourceFile(path);
  return file && 'redirectInfo' in file && file.redirectInfo ? undefined : file;
}

export function hostFor(
  ts: Compiler,
  options: TS.CompilerOptions,
  folder: string,
  overrides?: Overrides,
): TS.CompilerHost {
  const disk = diskWith(ts, overrides);
  // These two options are not the compiler's: `defaultsOf` sets them.
  const { libraryFolder, skipJsDoc } = options;
  const key = `${ts.version} ${skipJsDoc === true} ${ts.createDocumentRegistry().getKeyForCompilationSettings(options)}`;
  const host: TS.CompilerHost = {
    ...ts.createCompilerHost(options),
    fileExists: (path) => disk.fileExists(path),
    readFile: (path) => disk.readFile(path),
    directoryExists: (path) => disk.directoryExists(path),
    getCurrentDirectory: () => folder,
    writeFile: () => {},
    ...(skipJsDoc === true && { jsDocParsingMode: ts.JSDocParsingMode.ParseForTypeErrors }),
    ...(typeof libraryFolder === 'string' && {
      getDefaultLibLocation: () => libraryFolder,
      getDefaultLibFileName: () => `${libraryFolder}/${ts.getDefaultLibFileName(options)}`,
    }),
    getSourceFile(path, settings) {
      const text = disk.readFile(path);
      if (text === undefined) return undefined;
      const id = `${key} ${typeof settings === 'object' ? settings.impliedNodeFormat : ''} ${path}`;
      const versions = (parsed.get(id) ?? []).flatMap((reference) => reference.deref() ?? []);
      const known = versions.find((file) => file.text === text);
      if (known) return known;
      const file = ts.createSourceFile(path, text, settings, true);
      parsed.set(
        id,
        [file, ...versions].map((version) => new WeakRef(version)),
      );
      return file;
    },
  };
  // As in an editor, a referenced project is read from its sources, so that it need not be built first.
  return Object.assign(host, { useSourceOfProjectReferenceRedirect: () => true });
}

function sameFiles(a: TS.Program, b: TS.Program): boolean {
  const [these, those] = [a.getSourceFiles(), b.getSourceFiles()];
  return (
    these.length === those.length &&
    these.every(({ fileName, text, impliedNodeFormat }, index) => {
      const other = those[index];
      return other?.fileName === fileName && other.text === text && other.impliedNodeFormat === impliedNodeFormat;
    })
  );
}

function keepWarm(entry: (typeof warm)[number]): TS.Program {
  let characters = 0;
  warm = [entry, ...warm.filter((other) => other !== entry)].slice(0, MOST_PROGRAMS).filter(({ program }, index) => {
    for (const file of program.getSourceFiles()) characters += file.text.length;
    return index === 0 || characters <= MOST_CHARACTERS;
  });
  return entry.program;
}
