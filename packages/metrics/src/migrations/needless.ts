// Finds the directives that silence nothing, by asking each tool what it reports without any.
import { join } from 'node:path';
import type { Context, Finding } from '@ralph/core';
import { groupBy } from '@ralph/core/internal';
import type { Directive } from '../guards/suppressions/read.js';
import { type Comment, isScript, proseOf, withoutComments } from '../languages/index.js';
import { command } from '../metrics/command/command.js';
import type { Compiler } from '../typescript/compiler.js';
import { readSource, writeSource } from '../typescript/sources.js';
import { checkersOf } from './checkers.js';
import { directivesOf, layoutOf, obeyedBy } from './directives.js';
import type { OwnFile } from './migration.js';
import { errorsOf, membersOf } from './programs.js';

type Tools = Context & { ts: Compiler };
type FindingLine = Pick<Finding, 'file' | 'line'>;

/** A file with directives that can be cut out whole. */
interface Candidate extends OwnFile {
  directives: Directive[];
  comments: Comment[];
}

/** Deletes them, and gives their number. `obeyed` names the directives that count. */
export async function removeNeedless(files: readonly OwnFile[], obeyed: Set<string>, tools: Tools): Promise<number> {
  const { ts, cwd } = tools;
  const candidates: Candidate[] = [];
  for (const file of files) {
    const directives = (await directivesOf(ts, file, obeyed)).filter(standsAlone);
    if (directives.length === 0 || readSource(join(cwd, file.path)) !== file.text) continue;
    candidates.push({ ...file, directives, comments: (await layoutOf(ts, file))?.comments ?? [] });
  }
  const needed = new Map<Directive, boolean>();
  const weigh = async (
    names: Set<string>,
    report: (bare: Candidate[]) => Promise<FindingLine[] | undefined>,
  ): Promise<void> => {
    const bare = candidates.map((file) => blanked(file, names)).filter(({ directives }) => directives.length > 0);
    const places = bare.length > 0 ? await report(bare) : [];
    const byFile = groupBy(places ?? [], ({ file }) => file);
    for (const it of bare.flatMap(({ directives }) => directives)) {
      const isHit = byFile.get(it.file)?.some(({ line }) => line === 0 || (it.first <= line && line <= it.last));
      needed.set(it, needed.get(it) === true || !places || isHit === true);
    }
  };
  await weigh(new Set(['typescript']), (bare) => compilerErrors(bare, tools));
  for (const checker of checkersOf(cwd))
    await weigh(obeyedBy(checker.tools), (bare) => reportOf(checker.lines, bare, tools));

  let count = 0;
  for (const file of candidates) {
    const needless = file.directives.filter((it) => needed.get(it) === false);
    if (needless.length === 0) continue;
    writeSource(join(cwd, file.path), withoutComments(file.text, commentsOf(needless, file)).text);
    count += needless.length;
  }
  return count;
}

/** A comment that says more before the directive, or that is the content of JSX braces, takes an edit with thought. */
function standsAlone({ syntax, comment, code }: Directive): boolean {
  const isFirst = syntax.pattern.exec(proseOf(comment))?.index === 0;
  return (
    isFirst && !syntax.inCode && comment.line === comment.lastLine && !/\{\s+\}/.test(code[comment.line - 1] ?? '')
  );
}

/** The comments of these directives, and those that end their reach. */
function commentsOf(directives: readonly Directive[], { comments }: Candidate): Comment[] {
  const closing = comments.filter((it) =>
    directives.some(({ syntax, last }) => it.line === last && syntax.until?.test(proseOf(it))),
  );
  return [...directives.map(({ comment }) => comment), ...closing];
}

/** The file without the directives of these tools, and with every line where it was. */
function blanked(file: Candidate, names: ReadonlySet<string>): Candidate {
  const directives = file.directives.filter(({ tool }) => names.has(tool));
  const lines = file.text.split('\n');
  for (const { line, text } of commentsOf(directives, file))
    lines[line - 1] = lines[line - 1]?.replace(text.trimEnd(), '') ?? '';
  return { ...file, text: lines.join('\n'), directives };
}

/** A file that the compiler does not take in is not known to be clean. */
async function compilerErrors(bare: readonly OwnFile[], tools: Tools): Promise<FindingLine[]> {
  const places = new Map(bare.map(({ path }) => [path, [{ file: path, line: 0 }]]));
  const scripts = bare.filter(({ path }) => isScript(path));
  for await (const member of membersOf(tools.ts, scripts, tools))
    places.set(
      member.path,
      errorsOf(member, tools.ts).map(({ line }) => ({ file: member.path, line })),
    );
  return [...places.values()].flat();
}

/** Undefined unless every command lists all its findings. The files are put back afterwards. */
async function reportOf(
  lines: readonly string[],
  bare: readonly OwnFile[],
  tools: Tools,
): Promise<FindingLine[] | undefined> {
  const originals = bare
    .map(({ path }) => join(tools.cwd, path))
    .map((file) => [file, readSource(file) ?? ''] as const);
  for (const { path, text } of bare) writeSource(join(tools.cwd, path), text);
  try {
    const places: FindingLine[] = [];
    for (const line of lines) {
      const reading = await command(line).measure({ ...tools, baseline: undefined });
      if (reading.kind === 'invalid' || (reading.findings?.length ?? 0) < reading.value) return undefined;
      places.push(...(reading.findings ?? []));
    }
    return places;
  } finally {
    for (const [file, text] of originals) writeSource(file, text);
  }
}
