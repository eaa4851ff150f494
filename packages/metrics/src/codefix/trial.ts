import type TS from 'typescript';
import { nodeAt, POSSIBLY_NULLISH, type View, viewOf } from '../typescript/analysis/nodes.js';
import { ownFiles } from '../typescript/analysis/uses.js';
import { editedProgram } from '../typescript/workspace.js';
import { applyEdits, editsByFile, positionBefore } from './edits.js';
import type { Draft, Fix, Marked, TextEdit } from './fix.js';

/** An error of the compiler. It holds no node, so that it can outlive its program. */
export interface Problem {
  /** The same in every trial of a search. */
  id: string;
  file: string;
  start: number;
  end: number;
  code: number;
  message: string;
}

/** What a check found in each file, for the text that the file had. */
export type Checked = ReadonlyMap<string, { text: string; problems: readonly Omit<Problem, 'id'>[] }>;

/** A draft whose errors are known. */
export interface CheckedDraft extends Draft {
  checked: Checked;
  problems: ReadonlyMap<string, Problem>;
}

/** Checks `base` with these fixes. Files that cannot have changed since `last` keep their errors. */
export function runTrial(
  base: View,
  fixes: Iterable<Fix>,
  { last, only }: { last?: Checked | undefined; only?: string } = {},
): CheckedDraft {
  const edits = editsByFile(fixes);
  const draft = draftOf(base, edits);
  const files = ownFiles(draft).filter(({ fileName }) => only === undefined || fileName === only);
  const stale = last ? affectedSince(draft, last) : undefined;
  const checked = new Map<string, NonNullable<ReturnType<Checked['get']>>>();
  for (const file of files) {
    const known = stale?.has(file) ? undefined : last?.get(file.fileName);
    checked.set(file.fileName, known ?? { text: file.text, problems: problemsIn(draft, file) });
  }
  const problems = new Map<string, Problem>();
  for (const problem of [...checked.values()].flatMap((file) => file.problems)) {
    const [start, end] = [problem.start, problem.end].map((at) => positionBefore(edits.get(problem.file) ?? [], at));
    const id = `${problem.file}:${start}:${end}:${POSSIBLY_NULLISH.has(problem.code) ? 'nullish' : problem.code}`;
    problems.set(id, { ...problem, id });
  }
  return { ...draft, checked, problems };
}

export function markedBy({ program }: View, { file, start, end, code }: Problem): Marked | undefined {
  const source = program.getSourceFile(file);
  return source && { code, start, end, node: nodeAt(source, start, end) };
}

function draftOf(base: View, edits: ReadonlyMap<string, readonly TextEdit[]>): Draft {
  const { ts, program } = base;
  const texts = [...edits].map(
    ([file, list]) => [file, applyEdits(program.getSourceFile(file)?.text ?? '', list)] as const,
  );
  const original = (node: TS.Node): TS.Node | undefined => {
    const { fileName } = node.getSourceFile();
    const [list, file] = [edits.get(fileName), program.getSourceFile(fileName)];
    if (!list || !file) return node;
    const [start, end] = [positionBefore(list, node.getStart()), positionBefore(list, node.end)];
    const isSame = (other: TS.Node): boolean =>
      other.getStart() === start &&
      other.end === end &&
      (ts.isTypeNode(node) ? ts.isTypeNode(other) : other.kind === node.kind);
    return start < end ? ts.findAncestor(nodeAt(file, start, end), isSame) : undefined;
  };
  return { ...(edits.size > 0 ? viewOf(ts, editedProgram(ts, program, new Map(texts))) : base), original };
}

function problemsIn({ ts, program }: View, file: TS.SourceFile): Omit<Problem, 'id'>[] {
  return [...program.getSyntacticDiagnostics(file), ...program.getSemanticDiagnostics(file)]
    .filter(({ category }) => category === ts.DiagnosticCategory.Error)
    .map(({ start = 0, length = 0, code, messageText }) => ({
      file: file.fileName,
      start,
      end: start + length,
      code,
      message: ts.flattenDiagnosticMessageText(messageText, '\n'),
    }));
}

/** The files that changed, and all that import them, however indirectly. */
function affectedSince(view: View, last: Checked): Set<TS.SourceFile> {
  const { ts, checker } = view;
  const files = ownFiles(view);
  if (files.length !== last.size) return new Set(files);
  const affected = new Set(files.filter((file) => last.get(file.fileName)?.text !== file.text));
  if (affected.size === 0) return affected;
  const importers = new Map<TS.Node, TS.SourceFile[]>();
  for (const file of files) {
    for (const specifier of specifiersIn(file)) {
      const target = checker.getSymbolAtLocation(specifier)?.valueDeclaration;
      if (target && !importers.get(target)?.push(file)) importers.set(target, [file]);
    }
  }
  for (const file of affected) {
    if (!ts.isExternalModule(file) || /\bdeclare (global|module)\b/.test(file.text)) return new Set(files);
    for (const importer of importers.get(file) ?? []) affected.add(importer);
  }
  return affected;
}

/** The compiler lists them on each file of a program, though its typings do not say so. */
function specifiersIn(file: TS.SourceFile & { imports?: readonly TS.Node[] }): readonly TS.Node[] {
  return file.imports?.filter(({ pos }) => pos >= 0) ?? [];
}
