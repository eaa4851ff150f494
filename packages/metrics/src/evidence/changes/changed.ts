import { groupBy } from '@ralph/core/internal';
import type TS from 'typescript';
import type { Side, Span } from '../../attempt/hunks.js';
import { lineOf, type Source } from '../../typescript/syntax/parse.js';
import { type Differences, definesFields, differencesOf, type Erased, erase } from './erased.js';
import { holds } from './lines.js';
import { type Unit, unitsOf } from './units.js';

/** One side of a changed file, as far as it can be run. */
export interface Script {
  source: Source;
  isComponent: boolean;
  units: Unit[];
  /** What stands for the expressions of a component's template. */
  template: TS.Statement[];
}

/** A unit whose JavaScript changed. */
export interface Changed {
  /** Undefined for new code. */
  before: Unit | undefined;
  after: Unit;
  differences: Differences;
}

const SCRIPT_BLOCK = /<!--[^]*?-->|<script\b(?:"[^"]*"|'[^']*'|[^>"'])*>[^]*?<\/script\s*>/g;

/** `text` is the file as it was written, which for a component is more than its code. */
export function scriptOf(source: Source, text: string): Script {
  const isComponent = source.component !== undefined;
  const blocks = isComponent ? scriptBlocks(text) : undefined;
  const isScript = (node: TS.Node): boolean => blocks?.some((lines) => holds(lines, lineOf(node))) ?? true;
  const { statements } = source.file;
  return {
    source,
    isComponent,
    units: unitsOf(source, statements.filter(isScript), isComponent),
    template: statements.filter((node) => !isScript(node) && !source.ts.isExportDeclaration(node)),
  };
}

export function changedIn(before: Script | undefined, after: Script, options: TS.CompilerOptions): Changed[] {
  const { ts } = after.source;
  const erased = (unit?: Unit): Erased[] => erase(ts, unit?.nodes ?? [], definesFields(ts, options));
  const textOf = ({ nodes }: Unit): string => nodes.map((node) => node.getText()).join('\n');
  const old = groupBy(before?.units ?? [], ({ key }) => key);
  // `module.exports = a` and `export = a` differ only if their values do.
  const isSameExport = (was: Unit, is: Unit): boolean => {
    const [[assignment], [statement]] = [was.nodes, is.nodes];
    if (!assignment || !ts.isExpressionStatement(assignment) || !ts.isBinaryExpression(assignment.expression))
      return false;
    if (!statement || !ts.isExportAssignment(statement)) return false;
    const [left, right] = erase(ts, [assignment.expression.right, statement.expression], definesFields(ts, options));
    return left?.text === right?.text;
  };
  const assigns = after.units.some(({ key }) => key.includes(' module.exports.'));
  // What CommonJS assigned to `exports` may be a named export now. Both versions are then reached in the old way.
  const assignedTwinOf = ({ key, isPublic }: Unit): Unit | undefined =>
    isPublic && !assigns ? old.get(key.replace(' ', ' module.exports.'))?.shift() : undefined;
  return after.units.flatMap((unit) => {
    const twin = old.get(unit.key)?.shift() ?? assignedTwinOf(unit);
    // A new import does nothing until changed code uses it.
    if (twin ? textOf(twin) === textOf(unit) : unit.kind === 'import') return [];
    if (unit.kind === 'import' && twin && originOf(after, twin) === originOf(after, unit)) return [];
    if (twin && isSameExport(twin, unit)) return [];
    const differences = differencesOf(erased(twin), erased(unit));
    const now = twin && twin.key !== unit.key ? { ...unit, key: twin.key, path: twin.path } : unit;
    return differences.before.length + differences.after.length > 0 ? { before: twin, after: now, differences } : [];
  });
}

/** What changed in a template, types aside. */
export function changedInTemplate(before: Script | undefined, after: Script): Differences {
  const { ts } = after.source;
  return differencesOf(erase(ts, before?.template ?? [], false), erase(ts, after.template, false));
}

/** The first import that now loads its module at another point. Trials load modules on first use, so they cannot tell. */
export function movedImport(before: Script | undefined, after: Script): { side: Side; node: TS.Node } | undefined {
  if (!before) return undefined;
  const { ts } = after.source;
  const loadsOf = ({ source }: Script): Map<string, TS.ImportDeclaration> => {
    const all = source.file.statements
      .filter(ts.isImportDeclaration)
      .filter(({ importClause }) => !importClause || !ts.isTypeOnlyImportDeclaration(importClause));
    return new Map(all.map((it) => [it.moduleSpecifier.getText().slice(1, -1), it]));
  };
  const [old, now] = [loadsOf(before), loadsOf(after)];
  // An import that gives names comes and goes with the code that uses them.
  const order = (own: typeof old, other: typeof old): [string, TS.Node][] =>
    [...own].filter(([name, { importClause }]) => !importClause || other.has(name));
  const [was, is] = [order(old, now), order(now, old)];
  const [, node] = is.find(([name], at) => was[at]?.[0] !== name) ?? [];
  const [, gone] = was[is.length] ?? [];
  return node ? { side: 'after', node } : gone && { side: 'before', node: gone };
}

function originOf({ source: { ts } }: Script, { nodes: [binding, from] }: Unit): string {
  const required = binding && (ts.isImportEqualsDeclaration(binding) || ts.isVariableDeclaration(binding));
  if (required)
    return binding
      .getText()
      .replace(/^import |[\s;]/g, '')
      .replaceAll("'", '"');
  const name = binding && ts.isImportSpecifier(binding) ? (binding.propertyName ?? binding.name).text : binding?.kind;
  return `${name} ${from?.getText().slice(1, -1)}`;
}

function scriptBlocks(text: string): Span[] {
  const lineAt = (offset: number): number => text.slice(0, offset).split('\n').length;
  return [...text.matchAll(SCRIPT_BLOCK)]
    .filter(([block]) => block.startsWith('<script'))
    .map(({ index, 0: block }) => ({ first: lineAt(index), last: lineAt(index + block.length) }));
}
