import { withoutTypes } from '../changes/erased.js';
import { type Unit } from '../changes/units.js';
import type { Field } from '../inputs/shapes.js';
import { shapeOfType } from '../inputs/types.js';
import { scopeOf } from '../inputs/writer.js';
import { calleeOf } from './calls.js';
import { type Step, stepFor } from './steps.js';
import type { ChangedFile } from './subject.js';

/** Not a constant that is written out as a primitive: the module must be run again to get its first value back. */
export function isVariable({ view: { ts } }: ChangedFile, { kind, nodes: [node] }: Unit): boolean {
  if (kind !== 'value' || !node || ts.isEnumDeclaration(node)) return false;
  const isConstant = ts.isVariableDeclaration(node) && node.parent.flags & ts.NodeFlags.Const;
  return !(isConstant && node.initializer && ts.isLiteralExpression(node.initializer));
}

/** A table that is written out with its entries is taken for a constant. */
export function mayChange({ view: { ts }, after }: ChangedFile, { nodes: [node] }: Unit): boolean {
  if (!node || !(ts.isVariableDeclaration(node) || ts.isPropertyDeclaration(node))) return false;
  if (!node.initializer || !(node.parent.flags & ts.NodeFlags.Const) || after.isComponent) return true;
  const value = withoutTypes(ts, node.initializer);
  return (
    ts.isNewExpression(value) ||
    ts.isObjectLiteralExpression(value) ||
    /^\[\s*\]$|^(?:ref|reactive)\b/.test(value.getText())
  );
}

/** A component's template can set its state, as `v-model` and `bind:` do. */
export function writesTo(file: ChangedFile, unit: Unit): Step[] {
  const { view } = file;
  const [[node], [name = '']] = [unit.nodes, unit.path];
  if (!file.after.isComponent || !node || !view.ts.isVariableDeclaration(node) || !view.ts.isIdentifier(node.name))
    return [];
  const step = stepFor(view, node, `${scopeOf(file.path)}.${name}`, name);
  if (!(node.parent.flags & view.ts.NodeFlags.Const)) return calleeOf(file, unit).startsWith('$derived') ? [] : [step];
  if (!/^(?:ref|shallowRef)$/.test(calleeOf(file, unit))) return [];
  const [written] =
    (node.initializer && view.ts.isCallExpression(node.initializer) && node.initializer.typeArguments) || [];
  const inner = view.checker.getTypeAtLocation(node).getProperty('value');
  const type = inner ? view.checker.getTypeOfSymbol(inner) : written && view.checker.getTypeFromTypeNode(written);
  const value: Field = {
    name: 'value',
    isOptional: false,
    shape: () => shapeOfType(view, type ?? view.checker.getAnyType()),
  };
  return [{ ...step, target: `${step.target}.value`, label: `${name}.value`, signatures: [[value]] }];
}
