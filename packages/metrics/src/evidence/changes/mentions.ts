import type TS from 'typescript';
import type { Compiler } from '../../typescript/compiler.js';
import { allNodes } from '../../typescript/syntax/parse.js';
import { isTypeOnly } from './erased.js';
import { boundNames, type Unit } from './units.js';

/** Which units of one module name which others. Going by name errs towards seeing a use. */
export interface Mentions {
  /** Nearest first, without the unit itself. */
  usedBy(unit: Unit): Unit[];
  /** Nearest first, and not past a public one. */
  usersOf(unit: Unit): Unit[];
}

export function mentionsAmong(ts: Compiler, units: readonly Unit[]): Mentions {
  const byName = new Map<string, Unit[]>();
  for (const unit of units) {
    for (const name of namesOf(ts, unit)) if (!byName.get(name)?.push(unit)) byName.set(name, [unit]);
  }
  const uses = new Map(units.map((unit) => [unit, new Set<Unit>()]));
  const users = new Map(units.map((unit) => [unit, new Set<Unit>()]));
  for (const unit of units.filter(({ kind }) => kind !== 'import')) {
    for (const node of unit.nodes.flatMap((it) => allNodes(ts, it))) {
      if (!ts.isMemberName(node) || isInType(ts, node)) continue;
      const isMember = ts.isPropertyAccessExpression(node.parent) && node.parent.name === node;
      for (const used of byName.get(node.text) ?? []) {
        if (used.path.length > 1 !== isMember) continue;
        uses.get(unit)?.add(used);
        users.get(used)?.add(unit);
      }
    }
  }
  return {
    usedBy: (unit) => reachable(unit, (it) => uses.get(it)),
    usersOf: (unit) => reachable(unit, (it) => (it === unit || !it.isPublic ? users.get(it) : undefined)),
  };
}

/** The names by which code refers to a unit: a pattern declares several. */
export function namesOf(ts: Compiler, { nodes: [node], path, kind }: Unit): string[] {
  const isPattern = kind === 'value' && node !== undefined && ts.isVariableDeclaration(node);
  return isPattern ? boundNames(ts, node.name) : path.slice(-1);
}

export function nodesIn(ts: Compiler, units: readonly Unit[]): TS.Node[] {
  return units.flatMap(({ nodes }) => nodes.flatMap((node) => allNodes(ts, node)));
}

function isInType(ts: Compiler, { parent }: TS.Node): boolean {
  return (
    ts.isQualifiedName(parent) || isTypeOnly(ts, ts.isExpressionWithTypeArguments(parent) ? parent.parent : parent)
  );
}

function reachable(from: Unit, next: (unit: Unit) => Iterable<Unit> | undefined): Unit[] {
  const found = new Set([from]);
  for (const unit of found) for (const other of next(unit) ?? []) found.add(other);
  return [...found].slice(1);
}
