import { remembered } from '@ralph/core/base';
import { groupBy } from '@ralph/core/internal';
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
    .flatMap((file) => (file.isDeclarationFile ? [] : (mentionsIn(ts)(file).get(name) ?? [])))
    .map(({ node }) => node);
  const reads = nodes.filter(ts.isPropertyAccessExpression);
  const values = [
    ...reads.flatMap((node) => assignedTo(node, ts) ?? []),
    ...nodes.flatMap((node) => initialValueOf(node, ts) ?? []),
  ];
  const isNothing = (node: TS.Expression): boolean => /^(?:null|undefined)$/.test(unwrap(ts, node).getText());
  const isTested = (node: TS.Node): boolean => ts.isBindingElement(node) || ts.isStringLiteralLike(node);
  return {
    isSet: values.some((value) => !isNothing(value)),
    isCleared: values.some(isNothing),
    isGuarded: reads.some((node) => isGuarded(node, ts)) || nodes.some(isTested),
  };
}

/** A file's nodes by the property that each may name, since an attempt can ask for thousands of names. */
const mentionsIn = remembered((ts: Checked['ts']) =>
  remembered((file: TS.SourceFile) =>
    groupBy(
      allNodes(ts, file).flatMap((node) => {
        const name = mentionedBy(node, ts);
        return name === undefined ? [] : { name, node };
      }),
      ({ name }) => name,
    ),
  ),
);

function mentionedBy(node: TS.Node, ts: Checked['ts']): string | undefined {
  if (ts.isPropertyAccessExpression(node)) return node.name.text;
  if (ts.isBindingElement(node)) return (node.propertyName ?? node.name).getText();
  if (ts.isStringLiteralLike(node)) return node.text;
  return initialValueOf(node, ts) && nameOf(ts, node);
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
