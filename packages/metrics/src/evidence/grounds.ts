// Finds the declaration that an assertion rests on, so that all which share one are a single decision for a reviewer.
import { oneLine } from '@ralph/core/base';
import type TS from 'typescript';
import { annotationOf, branchesOf, isHolder, type View } from '../typescript/analysis/nodes.js';
import { propertiesBoundBy } from '../typescript/analysis/origins.js';
import { declarationsAt } from '../typescript/analysis/uses.js';
import { bare } from '../typescript/proofs/expressions.js';
import { placeOf } from '../typescript/syntax/parse.js';

export interface Ground {
  /** Such as "`Model.get()` gives". "a value" completes it, unless it is `whole`. */
  phrase: string;
  whole?: boolean;
  /** The declaration's file, which tells apart two of one name. */
  file: string;
}

const MOST_STEPS = 12;

export function groundOf(view: View, assertion: TS.Node): Ground | undefined {
  const { ts } = view;
  const file = assertion.getSourceFile().fileName;
  if (!ts.isNonNullExpression(assertion) && !ts.isAssertionExpression(assertion)) {
    const owner = `\`${placeOf(ts, assertion.parent) || 'the module'}\``;
    const phrase = `the ${ts.isPropertyDeclaration(assertion) ? 'fields' : 'variables'} of ${owner} are set before they are read`;
    return { phrase, whole: true, file };
  }
  const origin = originOf(view, assertion.expression, MOST_STEPS);
  if (origin)
    return { phrase: `\`${origin.name}\` ${origin.name.endsWith('()') ? 'gives' : 'has'}`, file: origin.file };
  if (ts.isNonNullExpression(assertion)) return undefined;
  return {
    phrase: `a value that is made on the spot has the type \`${oneLine(assertion.type.getText(), 60)}\``,
    whole: true,
    file: '',
  };
}

interface Origin {
  name: string;
  file: string;
}

/** Follows a value back through the variables that only hold it. */
function originOf(view: View, expression: TS.Expression, steps: number): Origin | undefined {
  const { ts, checker, program } = view;
  if (steps === 0) return undefined;
  const node = bare(view, expression);
  const behind = (inner: TS.Expression, ending = ''): Origin | undefined => {
    const origin = originOf(view, inner, steps - 1);
    return origin && { ...origin, name: origin.name + ending };
  };
  const branches = branchesOf(ts, node).map((it) => behind(it));
  if (branches.length > 0) return branches.findLast(Boolean);
  if (ts.isElementAccessExpression(node)) return behind(node.expression, '[…]');
  if (ts.isCallExpression(node)) return behind(node.expression, '()');
  const isMember = ts.isPropertyAccessExpression(node);
  if (!isMember && !ts.isIdentifier(node)) return undefined;
  const [declaration] = declarationsAt(view, isMember ? node.name : node);
  // Each map is a decision of its own, though all share `Map.get`.
  const isGeneral =
    !declaration ||
    (program.isSourceFileDefaultLibrary(declaration.getSourceFile()) &&
      'typeParameters' in declaration.parent &&
      declaration.parent.typeParameters);
  const own = isMember && isGeneral ? behind(node.expression, declaration ? `.${node.name.text}` : '[…]') : undefined;
  if (own || !declaration) return own;
  const isAlias = ts.isVariableDeclaration(declaration) && !annotationOf(ts, declaration) && isHolder(ts, declaration);
  // A value that is a function, or that is made on the spot, has no origin but its variable.
  const held = isAlias && declaration.initializer && behind(declaration.initializer);
  if (held) return held;
  const [named = declaration] = ts.isBindingElement(declaration) ? propertiesBoundBy(view, declaration) : [];
  const isLocal = ts.isParameter(named) && !named.modifiers;
  const place = placeOf(ts, named).replace('.constructor.', '.');
  const name = isLocal ? place.replace(/\.([^.]*)$/, '($1)') : place;
  return { name: name || checker.typeToString(checker.getTypeAtLocation(node)), file: named.getSourceFile().fileName };
}
