import { countWhile } from '@ralph/core/base';
import type TS from 'typescript';
import type { Hunk, Side } from '../../attempt/hunks.js';
import type { Compiler } from '../../typescript/compiler.js';
import { allNodes, isFunctionWithBody, lineOf } from '../../typescript/syntax/parse.js';
import type { Changed } from './changed.js';
import { isTypeOnly, withoutTypes } from './erased.js';
import { holds, nearestHunk } from './lines.js';

/** Changed code that a trial has to reach. */
export interface Target {
  /** The probe that says so. Undefined for code that runs whenever its unit does. */
  probe: number | undefined;
  side: Side;
  line: number;
  hunk: Hunk;
}

/** Numbers the regions of code that report when they run. One instance serves all files of an attempt. */
export class Probes {
  readonly #ids = new Map<TS.Node, number>();
  readonly #regions: TS.Node[] = [];

  idOf(region: TS.Node): number {
    const id = this.#ids.get(region) ?? this.#regions.push(region) - 1;
    this.#ids.set(region, id);
    return id;
  }

  regionOf(id: number): TS.Node | undefined {
    return this.#regions[id];
  }
}

/** One target for each difference, and one more for each further changed line that a difference spans. */
export function targetsOf(ts: Compiler, { differences }: Changed, hunks: readonly Hunk[], probes: Probes): Target[] {
  return (['after', 'before'] as const).flatMap((side) =>
    differences[side].flatMap((node) => {
      const regions = new Map([[lineOf(node), regionAround(ts, node)]]);
      const [first, last] = [lineOf(node), lineOf(node, node.end)];
      const inside = hunks.slice(
        countWhile(hunks, (hunk) => hunk[side].last < first),
        countWhile(hunks, (hunk) => hunk[side].first <= last),
      );
      for (const inner of allNodes(ts, node).filter((it) => isRegion(ts, it))) {
        const line = lineOf(inner);
        const hunk = nearestHunk(inside, side, line);
        if (!regions.has(line) && hunk && holds(hunk[side], line)) regions.set(line, inner);
      }
      return [...regions].flatMap(([line, region]) => {
        const hunk = nearestHunk(inside.length > 0 ? inside : hunks, side, line);
        return hunk ? { probe: region && probes.idOf(region), side, line, hunk } : [];
      });
    }),
  );
}

/** Code that may or may not run when the code around it does. A function's probe reports that it was entered. */
export function isRegion(ts: Compiler, node: TS.Node): boolean {
  const { parent, kind } = node;
  const { SyntaxKind } = ts;
  if (isFunctionWithBody(ts, node)) return true;
  if (kind >= SyntaxKind.FirstStatement && kind <= SyntaxKind.LastStatement) {
    // `continue label` needs the loop to follow its label directly.
    return !ts.isLabeledStatement(parent) && !isTypeOnly(ts, node);
  }
  if (isFunctionWithBody(ts, withoutTypes(ts, node))) return false;
  if (ts.isConditionalExpression(parent)) return parent.whenTrue === node || parent.whenFalse === node;
  if (ts.isBinaryExpression(parent))
    return parent.right === node && /^(&&|\|\||\?\?)/.test(parent.operatorToken.getText());
  return (ts.isParameter(parent) || ts.isPropertyDeclaration(parent)) && parent.initializer === node;
}

/** A fallback such as the `0` of `x ?? 0` is on the line of its operator, and need not run for that to be reached. */
function regionAround(ts: Compiler, node: TS.Node): TS.Node | undefined {
  // Decorators are taken out, so their probes never report.
  const decorator = ts.findAncestor(node, ts.isDecorator);
  const isOwnFallback = (it: TS.Node): boolean =>
    it === node && (ts.isBinaryExpression(it.parent) || ts.isParameter(it.parent));
  return decorator ?? ts.findAncestor(node, (it) => !ts.isSourceFile(it) && isRegion(ts, it) && !isOwnFallback(it));
}
