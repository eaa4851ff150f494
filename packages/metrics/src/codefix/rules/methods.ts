import type TS from 'typescript';
import { bodyOf, type View } from '../../typescript/analysis/nodes.js';
import { overridesOf } from '../../typescript/analysis/uses.js';
import { type Draft, type Fix, insertion, type Marked } from '../fix.js';
import { written } from './imports.js';
import { spell } from './spelling.js';

const NOTHING = /^(void|Promise<void>)$/;
const PLAIN = /^(string|number|boolean)(\[\])*$/;

/** An abstract method, or one of an interface, returns what all its implementations return. */
export function untypedResult(draft: Draft, { node }: Marked): Fix[] {
  const { ts } = draft;
  const method = ts.isMethodSignature(node) ? node : node.parent;
  const subject = draft.original(method);
  if (!subject || (!ts.isMethodSignature(method) && !ts.isMethodDeclaration(method))) return [];
  const [type, other] = new Set(implementationsOf(draft, method).map((it) => resultOf(draft, it, method)));
  const end = subject.getChildren().find(({ kind }) => kind === ts.SyntaxKind.CloseParenToken)?.end;
  if (type === undefined || other !== undefined || type === '' || end === undefined) return [];
  const result = NOTHING.test(type) ? { text: type, imports: [] } : written(draft, type, subject.getSourceFile());
  return result
    ? [{ kind: 'result', subject, edits: [insertion(subject, end, `: ${result.text}`), ...result.imports] }]
    : [];
}

/** The type that all implementations write for this parameter of a method without a body. */
export function implementedType(view: View, parameter: TS.ParameterDeclaration): string | undefined {
  const method = parameter.parent;
  if (bodyOf(view.ts, method) || parameter.dotDotDotToken) return undefined;
  const index = method.parameters.indexOf(parameter);
  const slots = implementationsOf(view, method).flatMap((it) => it.parameters[index] ?? []);
  const types = new Set(
    slots.map(({ type }) => type && spell(view, view.checker.getTypeFromTypeNode(type), parameter)),
  );
  return types.size === 1 ? [...types][0] : undefined;
}

function implementationsOf(view: View, method: TS.Node): TS.SignatureDeclaration[] {
  const { ts } = view;
  return overridesOf(view, method)
    .map((it) => (ts.isPropertyDeclaration(it) ? (it.initializer ?? it) : it))
    .filter(ts.isFunctionLike)
    .filter((it) => bodyOf(ts, it) ?? it.type);
}

/** Empty where it cannot stand for the others: a class that one happens to return may be too narrow for the next. */
function resultOf(view: View, implementation: TS.SignatureDeclaration, at: TS.Node): string {
  const type = view.checker.getSignatureFromDeclaration(implementation)?.getReturnType();
  const text = (type && spell(view, type, at)) ?? '';
  return implementation.type || NOTHING.test(text) || PLAIN.test(text) ? text : '';
}
