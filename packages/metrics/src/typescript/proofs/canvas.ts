import type TS from 'typescript';
import type { View } from '../analysis/nodes.js';
import { ownFiles } from '../analysis/uses.js';
import { bare, declarationOf, standardCall } from './expressions.js';

const OTHER_CONTEXT = /\bgetContext\(\s*(?!['"`]2d['"`])[^)\s]|\btransferControlToOffscreen\b/;

/** A canvas refuses a 2D context only if it has one of another kind, as one that a caller hands in might. */
export function whyContextExists(view: View, value: TS.Expression): string | undefined {
  const { ts } = view;
  const call = standardCall(view, value);
  const [kind] = call?.name === 'getContext' ? call.args : [];
  if (!call || !kind || !ts.isStringLiteralLike(kind) || kind.text !== '2d' || ts.isOptionalChain(value))
    return undefined;
  let root = call.receiver;
  while (ts.isPropertyAccessExpression(root)) root = bare(view, root.expression);
  const declaration = declarationOf(view, root);
  if (declaration && (ts.isParameter(declaration) || ts.isBindingElement(declaration))) return undefined;
  return ownFiles(view).some(({ text }) => OTHER_CONTEXT.test(text))
    ? undefined
    : 'a canvas has a 2D context unless it has another, and the project asks for no other';
}
