import type TS from 'typescript';
import type { Holder } from '../../typescript/analysis/nodes.js';
import { type Draft, type Fix, insertion, type Kind } from '../fix.js';
import { written } from './imports.js';

/** Room for one member per property, where the code beside the type lists them too. */
const LONGEST_LIST = 200;

/** Gives a declaration that has no type this one, if it is fit to be read. */
export function annotate(draft: Draft, declaration: Holder, type: string | undefined, kind: Kind): Fix[] {
  const { ts } = draft;
  const name = draft.original(declaration.name);
  const subject = name?.parent;
  if (!type || declaration.type || !name || !subject) return [];
  const longest = ts.isObjectBindingPattern(name) ? LONGEST_LIST : undefined;
  const mark = markOf(draft, subject);
  const isOptional = mark?.kind === ts.SyntaxKind.QuestionToken || (ts.isParameter(subject) && subject.initializer);
  const result = written(draft, isOptional ? type.replace(/ \| undefined$/, '') : type, name.getSourceFile(), longest);
  if (!result) return [];
  const arrow = subject.parent;
  const isBare =
    ts.isArrowFunction(arrow) && !arrow.getChildren().some(({ kind }) => kind === ts.SyntaxKind.OpenParenToken);
  const edits = [
    ...(isBare ? [insertion(name, name.getStart(), '(')] : []),
    insertion(name, (mark ?? name).end, `: ${result.text}${isBare ? ')' : ''}`),
  ];
  return [{ kind, subject, edits: [...edits, ...result.imports] }];
}

function markOf({ ts }: Draft, node: TS.Node): TS.Node | undefined {
  if (ts.isPropertyDeclaration(node)) return node.questionToken ?? node.exclamationToken;
  return ts.isParameter(node) ? node.questionToken : undefined;
}
