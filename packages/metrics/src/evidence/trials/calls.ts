import { namesOf } from '../changes/mentions.js';
import { type Unit } from '../changes/units.js';
import { scopeOf } from '../inputs/writer.js';
import { limitedTo, pathCode, type Step, sharedParameters, stepFor, withThis } from './steps.js';
import type { ChangedFile } from './subject.js';

export function stepOf(file: ChangedFile, unit: Unit): Step | undefined {
  const { view, path } = file;
  const count = sharedParameters(twinOf(file, unit), unit);
  const name = unit.path.at(-1) ?? '';
  if (count === undefined || name.startsWith('#') || unit.kind === 'import') return undefined;
  const label = unit.owner ? instanceName(unit) + pathCode([name]) : labelOf(unit.path);
  const target = unit.owner ? `it${pathCode([name])}` : scopeOf(path) + pathCode(unit.path);
  if (unit.signature) {
    const step = limitedTo(count, stepFor(view, unit.signature, target, label));
    return unit.path.length === 1 || unit.path.includes('prototype') ? withThis(view, step, unit.signature) : step;
  }
  const read = { form: 'read' as const, signatures: [[]], binds: label };
  const names = namesOf(view.ts, unit);
  if (names.length > 1) {
    const all = names.map((it) => `${it}: ${scopeOf(path)}.${it}`);
    return { ...read, binds: 'result', target: `{ ${all.join(', ')} }`, label: `({ ${names.join(', ')} })` };
  }
  const inner = /^computed$/.test(calleeOf(file, unit)) ? '.value' : '';
  return { ...read, binds: label + inner, target: target + inner, label: label + inner };
}

export function labelOf(path: readonly string[]): string {
  const own = path
    .join('.')
    .replace(/^module\.exports\.(?=.)/, '')
    .replace(/^exports\.default/, 'defaultExport');
  return pathCode(own.split('.')).replace(/^\./, '');
}

export function calleeOf({ view: { ts } }: ChangedFile, { nodes: [node] }: Unit): string {
  const value = node && ts.isVariableDeclaration(node) ? node.initializer : undefined;
  return value && ts.isCallExpression(value) ? value.expression.getText() : '';
}

export function instanceName({ owner }: Unit): string {
  const name = owner?.name?.text.replace(/^[A-Z]+(?![a-z])|^[A-Z]/, (start) => start.toLowerCase());
  return name &&
    name !== owner?.name?.text &&
    !/^(?:function|class|case|default|switch|package|import|export|interface|enum)$/.test(name)
    ? name
    : 'instance';
}

export function twinOf({ before }: ChangedFile, { key }: Unit): Unit | undefined {
  return before?.units.find((it) => it.key === key);
}
