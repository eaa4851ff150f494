import type TS from 'typescript';
import type { Checked } from '../../attempt/programs.js';
import { allNodes, nameOf, unwrap } from '../../typescript/syntax/parse.js';

/** What the project's code does with properties of one name. Going by name errs towards believing a type. */
export interface PropertyUse {
  /** Some code gives it a value. */
  isSet: boolean;
  /** Some code sets it to `null` or `undefined`. */
  isCleared: boolean;
  /** Some code allows for its absence. */
  isGuarded: boolean;
}

export function useOfProperty(name: string, { ts, program }: Checked): PropertyUse {
  const nodes = program
    .getSourceFiles()
    .filter((file) => !file.isDeclarationFile && file.text.includes(name))
    .flatMap((file) => allNodes(ts, file));
  const reads = nodes.filter((node) => ts.isPropertyAccessExpression(node) && node.name.text === name);
  const values = [
    ...reads.flatMap((node) => assignedTo(node, ts) ?? []),
    ...nodes.flatMap((node) => (nameOf(ts, node) === name ? (initialValueOf(node, ts) ?? []) : [])),
  ];
  const isNothing = (node: TS.Expression): boolean => /^(?:null|undefined)$/.test(unwrap(ts, node).getText());
  const isTested = (node: TS.Node): boolean =>
    (ts.isBindingElement(node) && (node.propertyName ?? node.name).getText() === name) ||
    (ts.isStringLiteralLike(node) && node.text === name);
  return {
    isSet: values.some((value) => !isNothing(value)),
    isCleared: values.some(isNothing),
    isGuarded: reads.some((node) => isGuarded(node, ts)) || nodes.some(isTested),
  };
}

function assignedTo({ parent, pos }: TS.Node, ts: Checked['ts']): TS.Expression | undefined {
  const assigns = ts.isBinaryExpression(parent) && /^(?:\?\?|\|\|)?=$/.test(parent.operatorToken.getText());
  return assigns && parent.left.pos === pos ? parent.right : undefined;
}

function initialValueOf(node: TS.Node, ts: Checked['ts']): TS.Expression | undefined {
  if (ts.isShorthandPropertyAssignment(node)) return node.name;
  return ts.isPropertyAssignment(node) || ts.isPropertyDeclaration(node) ? node.initializer : undefined;
}

/** Any use but printing it, computing with it or reading through it may be one that copes with `undefined`. */
function isGuarded(node: TS.Node, ts: Checked['ts']): boolean {
  const { parent } = node;
  if (ts.isPropertyAccessExpression(parent) || ts.isElementAccessExpression(parent))
    return parent.questionDotToken !== undefined;
  if (ts.isBinaryExpression(parent)) return !/^[-+*/%]$/.test(parent.operatorToken.getText());
  return !ts.isTemplateSpan(parent) && !ts.isNonNullExpression(parent);
}
