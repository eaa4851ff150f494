import { countWhile } from '@ralph/core/base';
import type TS from 'typescript';
import type { View } from '../analysis/nodes.js';
import { bare } from './expressions.js';

/** A condition that was seen to hold, or not to, on every way to some place. */
export interface Fact {
  condition: TS.Expression;
  holds: boolean;
  /** Code after the condition that is not on that way. */
  skipped?: TS.Node;
}

/** A proof looks no further back in one block, or a file of thousands of statements would take quadratic time. */
const MOST_SIBLINGS = 200;

/** Nearest first. Whether each still holds is for `isUndisturbed` to say. */
export function factsAt(view: View, place: TS.Node): Fact[] {
  const { ts } = view;
  const facts: Fact[] = [];
  for (let node = place; node.parent && !ts.isFunctionDeclaration(node); node = node.parent) {
    const { parent } = node;
    if (ts.isIfStatement(parent) && node !== parent.expression) {
      const holds = node === parent.thenStatement;
      facts.push(...split(view, parent.expression, holds, holds ? undefined : parent.thenStatement));
    } else if (ts.isConditionalExpression(parent) && node !== parent.condition) {
      facts.push(
        ...split(
          view,
          parent.condition,
          node === parent.whenTrue,
          node === parent.whenTrue ? undefined : parent.whenTrue,
        ),
      );
    } else if (ts.isWhileStatement(parent) && node === parent.statement)
      facts.push(...split(view, parent.expression, true));
    else if (ts.isForStatement(parent) && node === parent.statement && parent.condition) {
      facts.push(...split(view, parent.condition, true, parent.incrementor));
    } else if (
      ts.isBinaryExpression(parent) &&
      node === parent.right &&
      /^(?:&&|\|\|)$/.test(parent.operatorToken.getText())
    ) {
      facts.push(...split(view, parent.left, parent.operatorToken.getText() === '&&'));
    }
    for (const earlier of siblingsBefore(view, node).filter(ts.isIfStatement)) {
      if (leaves(view, earlier.thenStatement))
        facts.push(...split(view, earlier.expression, false, earlier.thenStatement));
    }
  }
  return facts;
}

/** The statements that have run whenever this place is reached, nearest first. */
export function statementsBefore(view: View, place: TS.Node): TS.Statement[] {
  const statements: TS.Statement[] = [];
  // A declared function can be called from above its declaration.
  for (let node = place; node.parent && !view.ts.isFunctionDeclaration(node); node = node.parent) {
    for (const statement of siblingsBefore(view, node)) statements.push(statement);
  }
  return statements;
}

/** The simple conditions that follow from a compound one. */
export function split(view: View, whole: TS.Expression, holds: boolean, skipped?: TS.Node): Fact[] {
  const { ts } = view;
  const condition = bare(view, whole);
  if (ts.isPrefixUnaryExpression(condition) && condition.operator === ts.SyntaxKind.ExclamationToken) {
    return split(view, condition.operand, !holds, skipped);
  }
  if (ts.isBinaryExpression(condition) && condition.operatorToken.getText() === (holds ? '&&' : '||')) {
    return [condition.left, condition.right].flatMap((part) => split(view, part, holds, skipped));
  }
  return [{ condition, holds, skipped }];
}

const OPPOSITES: Record<string, string> = {
  '<': '>=',
  '>=': '<',
  '>': '<=',
  '<=': '>',
  '===': '!==',
  '!==': '===',
  '==': '!=',
  '!=': '==',
};

/** The fact as a comparison that holds. */
export function comparisonOf(
  view: View,
  { condition, holds }: Fact,
): { left: TS.Expression; operator: string; right: TS.Expression } | undefined {
  if (!view.ts.isBinaryExpression(condition)) return undefined;
  const written = condition.operatorToken.getText();
  const operator = holds ? written : OPPOSITES[written];
  return operator ? { left: bare(view, condition.left), operator, right: bare(view, condition.right) } : undefined;
}

function siblingsBefore({ ts }: View, node: TS.Node): TS.Statement[] {
  const { parent } = node;
  const isList = ts.isBlock(parent) || ts.isSourceFile(parent) || ts.isCaseOrDefaultClause(parent);
  if (!isList) return [];
  const count = countWhile(parent.statements, ({ end }) => end <= node.pos);
  return parent.statements.slice(Math.max(count - MOST_SIBLINGS, 0), count).reverse();
}

function leaves(view: View, statement: TS.Statement): boolean {
  const { ts } = view;
  const last = ts.isBlock(statement) ? statement.statements.at(-1) : statement;
  return (
    last !== undefined &&
    (ts.isReturnStatement(last) || ts.isThrowStatement(last) || ts.isBreakOrContinueStatement(last))
  );
}
