import type TS from 'typescript';
import type { Compiler } from '../../typescript/compiler.js';

/** One project, on the branch and with the attempt. */
export interface Sides {
  ts: Compiler;
  cwd: string;
  before: TS.Program;
  after: TS.Program;
}

/** The project's own files that may have other errors than before. */
export function filesReached(sides: Sides): TS.SourceFile[] {
  const { ts, before, after } = sides;
  const own = ownFiles(after);
  const edited = after.getSourceFiles().filter((file) => before.getSourceFile(file.fileName)?.text !== file.text);
  const isGone = before.getSourceFiles().some(({ fileName }) => !after.getSourceFile(fileName));
  const [old, now] = [before, after].map((program) => JSON.stringify(program.getCompilerOptions()));
  const isOtherKind = own.some((file) => {
    const twin = before.getSourceFile(file.fileName);
    return twin && twin.impliedNodeFormat !== file.impliedNodeFormat;
  });
  if (isGone || isOtherKind || old !== now) return own;
  const isGlobal = (file: TS.SourceFile): boolean =>
    [file, before.getSourceFile(file.fileName)].some((it) => it && affectsAll(ts, it));
  const offering = edited.filter((file) => !offersTheSame(sides, file));
  if (offering.some(isGlobal)) return own;
  const reached = new Set([...edited, ...withImporters(sides, offering)]);
  return own.filter((file) => reached.has(file));
}

export function ownFiles(program: TS.Program): TS.SourceFile[] {
  return program
    .getSourceFiles()
    .filter((file) => !file.fileName.includes('/node_modules/') && !program.isSourceFileDefaultLibrary(file));
}

/** These files of the attempt, and all that import them, however indirectly. */
export function withImporters({ ts, after }: Sides, files: readonly TS.SourceFile[]): Set<TS.SourceFile> {
  const importers = new Map<TS.SourceFile, TS.SourceFile[]>();
  for (const file of files.length > 0 ? ownFiles(after) : []) {
    for (const target of specifiersOf(file).flatMap((it) => filesBehind(ts, after, it))) {
      if (!importers.get(target)?.push(file)) importers.set(target, [file]);
    }
  }
  const all = new Set(files);
  for (const file of all) for (const importer of importers.get(file) ?? []) all.add(importer);
  return all;
}

/** The names of the modules that a file loads, in any way. The compiler collects them as it builds a program. */
export function specifiersOf(
  file: TS.SourceFile & { imports?: readonly TS.StringLiteralLike[] },
): TS.StringLiteralLike[] {
  // The compiler adds imports of its own, for JSX and helpers, which have no place in the text.
  return (file.imports ?? []).filter(({ pos }) => pos >= 0);
}

/** None if the import is not resolved. */
export function filesBehind(ts: Compiler, program: TS.Program, specifier: TS.StringLiteralLike): TS.SourceFile[] {
  const declarations = program.getTypeChecker().getSymbolAtLocation(specifier)?.declarations ?? [];
  return declarations.flatMap((declaration) => ts.findAncestor(declaration, ts.isSourceFile) ?? []);
}

/** A script's names are global, and so is what a module declares for others. */
function affectsAll(ts: Compiler, file: TS.SourceFile): boolean {
  if (file.fileName.endsWith('.json')) return false;
  return !ts.isExternalModule(file) || file.statements.some(ts.isModuleDeclaration);
}

/** Other files see only a file's declarations, so an edit that leaves those as they were reaches no further. */
function offersTheSame({ before, after }: Sides, file: TS.SourceFile): boolean {
  const old = before.getSourceFile(file.fileName);
  if (!old || file.isDeclarationFile || !/\.[cm]?tsx?$/.test(file.fileName)) return false;
  const now = declarationsOf(after, file);
  // A private member is declared without its type, which `object['member']` can still read.
  const isOpaque = /^\s*private /m.test(now ?? '') && ownFiles(after).some(({ text }) => readsPrivate(text, now));
  return now !== undefined && !isOpaque && now === declarationsOf(before, old);
}

function readsPrivate(text: string, declarations = ''): boolean {
  return [...text.matchAll(/\[['"]([\w$]+)['"]\]/g)].some(([, name]) => declarations.includes(` ${name};`));
}

/** Undefined where they cannot be written in full. */
function declarationsOf(program: TS.Program, file: TS.SourceFile): string | undefined {
  // The last argument is how the compiler's incremental builds get declarations from a project that emits none.
  const emit: (...args: [...Required<Parameters<TS.Program['emit']>>, boolean]) => TS.EmitResult =
    program.emit.bind(program);
  let declarations: string | undefined;
  const write = (name: string, text: string): void => {
    if (!name.endsWith('.map')) declarations = text;
  };
  const token = { isCancellationRequested: () => false, throwIfCancellationRequested: () => {} };
  const { diagnostics } = emit(file, write, token, true, {}, true);
  return diagnostics.length > 0 || program.getCompilerOptions().stripInternal ? undefined : declarations;
}
