import { digest } from '@ralph/core/base';
import type TS from 'typescript';
import { nodeAt, POSSIBLY_NULLISH, type View, viewOf } from '../typescript/analysis/nodes.js';
import { ownFiles } from '../typescript/analysis/uses.js';
import type { Project } from '../typescript/projects.js';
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

/** A draft whose errors are known, in all files or in those of `checked`. */
export interface CheckedDraft extends Trial {
  checked: Checked;
  problems: ReadonlyMap<string, Problem>;
}

export interface Trial extends Draft {
  edits: ReadonlyMap<string, readonly TextEdit[]>;
}

interface Scope {
  /** Files that cannot have changed since this check keep their errors. */
  last?: Checked | undefined;
  only?: ReadonlySet<string> | undefined;
  report?: (step: string) => void;
}

const REPORT_EVERY_FILES = 20;

/** By tsconfig. All searches and both fixers go on from the last check, whichever of them made it. */
const lastChecks = new Map<string, { settings: string; checked: Checked }>();

export function checkProject(view: View, { config }: Project, report: (step: string) => void): CheckedDraft {
  const last = lastChecks.get(config);
  return check(draftOf(view, []), { last: last?.settings === settingsOf(view) ? last.checked : undefined, report });
}

export function remember(view: View, { config }: Project, checked: Checked): void {
  lastChecks.set(config, { settings: settingsOf(view), checked });
}

/** All that a project's errors depend on, besides its own files. */
function settingsOf(view: View): string {
  const { ts, program } = view;
  const own = new Set(ownFiles(view));
  const others = program.getSourceFiles().flatMap((file) => (own.has(file) ? [] : digest(file.text)));
  return JSON.stringify([ts.version, program.getCompilerOptions(), others]);
}

export function check(draft: Trial, { last, only, report }: Scope = {}): CheckedDraft {
  const files = ownFiles(draft).filter(({ fileName }) => only?.has(fileName) ?? true);
  const stale = last ? affectedSince(draft, last) : new Set(files);
  const checked = new Map<string, NonNullable<ReturnType<Checked['get']>>>();
  let done = 0;
  for (const file of files) {
    const known = stale.has(file) ? undefined : last?.get(file.fileName);
    if (!known && ++done % REPORT_EVERY_FILES === 0) report?.(`checked ${done} of ${stale.size} files`);
    checked.set(file.fileName, known ?? { text: file.text, problems: problemsIn(draft, file) });
  }
  const problems = new Map<string, Problem>();
  for (const problem of [...checked.values()].flatMap((file) => file.problems)) {
    const edits = draft.edits.get(problem.file) ?? [];
    const [start, end] = [problem.start, problem.end].map((at) => positionBefore(edits, at));
    const id = `${problem.file}:${start}:${end}:${POSSIBLY_NULLISH.has(problem.code) ? 'nullish' : problem.code}`;
    problems.set(id, { ...problem, id });
  }
  return { ...draft, checked, problems };
}

export function markedBy({ program }: View, { file, start, end, code }: Problem): Marked | undefined {
  const source = program.getSourceFile(file);
  return source && { code, start, end, node: nodeAt(source, start, end) };
}

export function draftOf(base: View, fixes: Iterable<Fix>): Trial {
  const { ts, program } = base;
  const edits = editsByFile(fixes);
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
  return { ...(edits.size > 0 ? viewOf(ts, editedProgram(ts, program, new Map(texts))) : base), original, edits };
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
