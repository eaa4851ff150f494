import type { GuardContext } from '@ralph/core';
import type TS from 'typescript';
import { editsOf, sidesOf } from '../attempt/edits.js';
import type { Side } from '../attempt/hunks.js';
import { type Checked, type Programs, textsOf } from '../attempt/programs.js';
import { compilerPath } from '../typescript/disk.js';
import type { Project } from '../typescript/projects.js';
import type { Source } from '../typescript/syntax/parse.js';
import { hostFor } from '../typescript/workspace.js';

/** Gives a changed source as part of a program that knows `null` and `undefined`. */
export type Check = (source: Source, side: Side) => Checked | undefined;

/** That is the project's own program where it can be. Plain JavaScript, and a project that is not strict, get another. */
export async function checkerFor(context: GuardContext, programs: Programs): Promise<Check> {
  const { ts } = programs;
  const edits = await editsOf(context);
  const pathOf = ({ file }: Source): string => compilerPath(context.cwd, file.fileName);
  const built = new Map<string, TS.Program>();
  const build = (project: Project | undefined, side: Side): TS.Program => {
    const sources = sidesOf(edits, side).filter(({ path }) => programs.ownerOf(path) === project);
    const components = sources.filter(({ path, file }) => path !== file.fileName);
    const texts = new Map([
      ...textsOf(context, side),
      ...components.map((it) => [pathOf(it), `${it.file.text}\nexport {};`] as const),
    ]);
    const loose = {
      target: ts.ScriptTarget.ES2022,
      module: ts.ModuleKind.ESNext,
      moduleResolution: ts.ModuleResolutionKind.Bundler,
    };
    const options = {
      ...(project?.parsed.options ?? loose),
      strictNullChecks: true,
      allowJs: true,
      noEmit: true,
      composite: false,
    };
    const declarations = project?.parsed.fileNames.filter((it) => it.endsWith('.d.ts')) ?? [];
    return ts.createProgram(
      [...sources.map(pathOf), ...declarations],
      options,
      hostFor(ts, options, context.cwd, texts),
    );
  };
  return (source, side) => {
    const project = programs.ownerOf(source.path);
    const { strictNullChecks, strict = !ts.version.startsWith('5') } = project?.parsed.options ?? {};
    const own = (strictNullChecks ?? strict) ? programs.check(source, side) : undefined;
    if (own) return own;
    const key = `${side} ${project?.config}`;
    const program = built.get(key) ?? build(project, side);
    built.set(key, program);
    const file = program.getSourceFile(pathOf(source));
    return file && { ...source, file, program, checker: program.getTypeChecker() };
  };
}
