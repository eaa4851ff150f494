import { oneLine, pathFrom } from '@ralph/core/base';
import type TS from 'typescript';
import { nodeAt } from '../../typescript/analysis/nodes.js';
import type { Compiler } from '../../typescript/compiler.js';

/** One project, on the branch and with the attempt. */
export interface Sides {
  ts: Compiler;
  cwd: string;
  before: TS.Program;
  after: TS.Program;
}

export function ownFiles(program: TS.Program): TS.SourceFile[] {
  return program
    .getSourceFiles()
    .filter((file) => !file.fileName.includes('/node_modules/') && !program.isSourceFileDefaultLibrary(file));
}

export interface CompilerError {
  source: TS.SourceFile;
  start: number;
  /** Relative to `cwd`. */
  path: string;
  line: number;
  code: number;
  /** The first line of the compiler's message. */
  message: string;
}

/** `near` names the only places that matter, and lets a compiler from 5.6 on skip the rest of the file. */
export function errorsIn(
  { ts, cwd }: Sides,
  program: TS.Program,
  source: TS.SourceFile,
  near?: TS.Node[],
): CompilerError[] {
  const check: (file: TS.SourceFile, token: undefined, nodes?: TS.Node[]) => readonly TS.Diagnostic[] =
    program.getSemanticDiagnostics.bind(program);
  const { declaration, composite } = program.getCompilerOptions();
  const emitted = (declaration || composite) && !near ? program.getDeclarationDiagnostics(source) : [];
  return [...check(source, undefined, near), ...emitted]
    .filter(({ category }) => category === ts.DiagnosticCategory.Error)
    .map(({ start = 0, code, messageText }) => ({
      source,
      start,
      path: pathFrom(cwd, source.fileName),
      line: source.getLineAndCharacterOfPosition(start).line + 1,
      code,
      message: typeof messageText === 'string' ? messageText : messageText.messageText,
    }));
}

/** The innermost node at an error. */
export function nodeOf({ source, start }: Pick<CompilerError, 'source' | 'start'>): TS.Node {
  return nodeAt(source, start, start);
}

export function describeError({ path, line, code, message }: CompilerError): string {
  return `${path}:${line}: TS${code} ${oneLine(message, 200)}`;
}
