import type TS from 'typescript';
import type { View } from '../../typescript/analysis/nodes.js';
import { descendantsOf } from '../../typescript/analysis/nodes.js';
import type { Unit } from '../changes/units.js';
import type { Field } from '../inputs/shapes.js';
import { parametersOf, shapeOfType } from '../inputs/types.js';
import { propertyName } from '../inputs/writer.js';

/** One thing that a trial does. */
export interface Step {
  form: 'call' | 'new' | 'read' | 'write';
  /** What is called, read or written, as code for the sandbox. */
  target: string;
  /** The same for people. */
  label: string;
  /** One is chosen. A first parameter named `this` is passed as that. */
  signatures: Field[][];
  /** The name under which later steps find the result. */
  binds: string;
  /** Said after the step, where code cannot say it. */
  note?: string;
}

/** The ways to call, read or write a function, accessor or field. */
export function stepFor(view: View, node: TS.Node, target: string, label: string): Step {
  const { ts, checker } = view;
  const step = { target, label, binds: 'result' };
  if (ts.isGetAccessor(node)) return { ...step, form: 'read', signatures: [[]] };
  if (!ts.isFunctionLike(node) || ts.isSetAccessor(node)) {
    const shape = (): ReturnType<Field['shape']> => shapeOfType(view, checker.getTypeAtLocation(node));
    return {
      ...step,
      form: 'write',
      signatures: [[{ name: label.split('.').at(-1) ?? '', isOptional: false, shape }]],
    };
  }
  // Overloads say what callers may pass. The implementation's own signature allows more.
  const overloads = checker.getNonNullableType(checker.getTypeAtLocation(node)).getCallSignatures();
  const signatures = overloads.length > 0 ? overloads : [checker.getSignatureFromDeclaration(node) ?? []].flat();
  return { ...step, form: 'call', signatures: signatures.map((it) => parametersOf(view, it)) };
}

/** The step with a generated `this`, if the function uses one. */
export function withThis(view: View, step: Step, node: TS.Node, isUntyped = false): Step {
  const { ts, checker } = view;
  const sharesThis = (it: TS.Node): boolean => ts.isArrowFunction(it) || !(ts.isFunctionLike(it) || ts.isClassLike(it));
  const use = descendantsOf(node, sharesThis).find(({ kind }) => kind === ts.SyntaxKind.ThisKeyword);
  if (!use || ts.isArrowFunction(node) || step.form !== 'call' || step.signatures[0]?.[0]?.name === 'this') return step;
  // In an object literal the compiler takes `this` for that object, which a framework's options are not.
  const isGuessed = isUntyped || (node.getSourceFile().fileName.includes('.vue.') && ts.isObjectLiteralElement(node));
  const type = isGuessed ? checker.getAnyType() : checker.getTypeAtLocation(use);
  const self: Field = { name: 'this', isOptional: false, shape: () => shapeOfType(view, type) };
  return { ...step, signatures: step.signatures.map((parameters) => [self, ...parameters]) };
}

/**
 * How many arguments mean the same to both versions of a function. Undefined if its callers had to change with it,
 * so that no one call fits both.
 */
export function sharedParameters(before: Unit | undefined, after: Unit): number | undefined {
  if (!before || before.kind !== after.kind) return undefined;
  const [old, now] = [before, after].map(({ signature }) =>
    signature?.parameters.filter((it) => it.name.getText() !== 'this'),
  );
  if (!old || !now) return Infinity;
  const names = now.map(({ name }) => name.getText().replace(/^_/, ''));
  const places = old.map(({ name }) => names.indexOf(name.getText().replace(/^_/, '')));
  if (places.some((place, at) => place >= 0 && place !== at)) return undefined;
  if (old.length === now.length) return Infinity;
  const isRequired = (it: TS.ParameterDeclaration): boolean =>
    !(it.questionToken ?? it.initializer ?? it.dotDotDotToken);
  const isRearranged = places.slice(0, now.length).includes(-1) || now.slice(old.length).some(isRequired);
  return isRearranged ? undefined : old.length;
}

export function limitedTo(count: number, step: Step): Step {
  return { ...step, signatures: step.signatures.map((parameters) => parameters.slice(0, count)) };
}

export function pathCode(path: readonly string[]): string {
  return path
    .map((name) =>
      name.startsWith('[')
        ? name
        : propertyName(name) === name && !/^\d/.test(name)
          ? `.${name}`
          : `[${JSON.stringify(name)}]`,
    )
    .join('');
}
