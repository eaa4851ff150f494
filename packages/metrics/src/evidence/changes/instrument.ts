import type TS from 'typescript';
import type { Hunk } from '../../attempt/hunks.js';
import type { Compiler } from '../../typescript/compiler.js';
import { allNodes, hasModifier, isFunctionWithBody, lineOf, type Source } from '../../typescript/syntax/parse.js';
import { isTypeOnly } from './erased.js';
import { holds } from './lines.js';
import { isRegion, type Probes } from './probes.js';
import { boundNames } from './units.js';

/** A module as it is given to the sandbox. */
export interface Instrumented {
  source: Source;
  /** The code that gets probes. */
  watched: readonly TS.Node[];
  /** Statements that are not run. */
  omitted: readonly TS.Node[];
}

interface Splice {
  start: number;
  end: number;
  text: string;
  /** Splices that must be made or left together share these lines. */
  lines: number[];
  /** Orders insertions at one place. */
  rank: number;
}

/**
 * The module's text with probes, without decorators, and with its top-level names opened to trials. The hunks in
 * `undone` have the lines of `original` again.
 */
export function instrument(
  module: Instrumented,
  probes: Probes,
  undone?: { hunks: readonly Hunk[]; original: Instrumented },
): string {
  const { ts, file } = module.source;
  const regions = new Set(module.watched.flatMap((node) => regionsOf(ts, node)));
  const isKept = ({ lines }: Splice): boolean =>
    !undone?.hunks.some(({ after }) => lines.some((it) => holds(after, it)));
  const marks = [...regions].flatMap((region) => probeAt(ts, region, probes.idOf(region))).filter(isKept);
  const lines = spliced(file.text, [...marks, ...preparations(module)]).split('\n');
  if (undone) {
    const old = spliced(undone.original.source.file.text, preparations(undone.original)).split('\n');
    for (const { before, after } of undone.hunks.toSorted((a, b) => b.after.first - a.after.first)) {
      lines.splice(after.first - 1, after.last - after.first + 1, ...old.slice(before.first - 1, before.last));
    }
  }
  return `${lines.join('\n').replace(/^#!.*/, '')}\n;${exposure(ts, file)}`;
}

function regionsOf(ts: Compiler, root: TS.Node): TS.Node[] {
  const around = ts.findAncestor(root, (it) => !ts.isSourceFile(it) && isRegion(ts, it));
  const isRun = (node: TS.Node): boolean => isRegion(ts, node) && !ts.findAncestor(node, ts.isDecorator);
  return [...(around ? [around] : []), ...allNodes(ts, root).filter(isRun)];
}

function probeAt(ts: Compiler, region: TS.Node, id: number): Splice[] {
  const depth = depthOf(region);
  const around = (node: TS.Node, open: string, close: string, start = node.getStart()): Splice[] => {
    const lines = [lineOf(node), ...(close ? [lineOf(node, node.end)] : [])];
    return [
      { start, end: start, text: open, lines, rank: depth },
      { start: node.end, end: node.end, text: close, lines, rank: -depth },
    ];
  };
  if (isFunctionWithBody(ts, region)) {
    const { body } = region;
    if (!ts.isBlock(body)) return around(body, `(__enter(${id}), `, ')');
    return around(body, `__enter(${id});`, '', body.getStart() + 1);
  }
  if (ts.isExpression(region)) return around(region, `(__hit(${id}), `, ')');
  const isInList = 'statements' in region.parent;
  return isInList ? around(region, `;__hit(${id});`, '') : around(region, `{__hit(${id});`, '}');
}

function preparations({ source: { ts, file, path }, omitted }: Instrumented): Splice[] {
  const replace = (start: number, end: number, text: string): Splice => ({
    start,
    end,
    text,
    lines: [],
    rank: -Infinity,
  });
  const decorators = file.text.includes('@') ? allNodes(ts, file).filter(ts.isDecorator) : [];
  const blanks = [...omitted, ...decorators].map((it) =>
    replace(it.getStart(), it.end, it.getText().replace(/./g, '')),
  );
  // The props of a Svelte component come from outside, as globals do.
  const props = (path.endsWith('.svelte') ? file.statements : [])
    .filter((node) => hasModifier(ts, node, ts.SyntaxKind.ExportKeyword))
    .flatMap((node) => (ts.isVariableStatement(node) ? node.declarationList.declarations : []))
    .filter(({ initializer }) => !initializer)
    .map(({ name, end }) => replace(end, end, ` = __given("${name.getText()}")`));
  return [...blanks, ...props];
}

/** Hands the module's top-level names, exported or not, to the loader. */
function exposure(ts: Compiler, file: TS.SourceFile): string {
  const names = file.statements
    .filter((node) => !isTypeOnly(ts, node))
    .flatMap((node) => {
      if (ts.isVariableStatement(node))
        return node.declarationList.declarations.flatMap((it) => boundNames(ts, it.name));
      const isNamed =
        ts.isFunctionDeclaration(node) ||
        ts.isClassDeclaration(node) ||
        ts.isEnumDeclaration(node) ||
        ts.isModuleDeclaration(node);
      return isNamed && node.name && ts.isIdentifier(node.name) ? node.name.text : [];
    });
  const accessors = [...new Set(names)].map((it) => `get ${it}() { return ${it}; }, set ${it}(__v) { ${it} = __v; }`);
  return `__expose({ ${accessors.join(', ')} });`;
}

function spliced(text: string, splices: readonly Splice[]): string {
  let [result, at] = ['', 0];
  for (const { start, end, text: inserted } of splices.toSorted((a, b) => a.start - b.start || a.rank - b.rank)) {
    result += text.slice(at, Math.max(start, at)) + inserted;
    at = Math.max(at, end);
  }
  return result + text.slice(at);
}

function depthOf(node: TS.Node): number {
  let depth = 0;
  for (let at = node; at.parent; at = at.parent) depth++;
  return depth;
}
