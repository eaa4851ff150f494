import type TS from 'typescript';
import type { Checked, Mark } from '../../attempt/index.js';
import { allNodes, squash } from '../../typescript/syntax/index.js';
import type { Attempt } from '../rule.js';

/** The `any` is in a constraint or a type argument, and has to repeat one that the old code has. */
export function isRequiredByOldType(mark: Mark, attempt: Attempt): boolean {
  const { node, checked } = attempt.resolve(mark) ?? {};
  if (!node || !checked) return false;
  const { ts } = checked;
  const had = (text: string): boolean =>
    attempt.edits.some(({ change }) => squash(change.before ?? '').includes(squash(text)));
  const isOld = (declaration: TS.Node): boolean =>
    had(declaration.getText()) ||
    !attempt.changes.some(({ path }) =>
      declaration.getSourceFile().fileName.endsWith(`/${path.replace(/^(?:\.\.\/)+/, '')}`),
    );
  /** Whether the old generic that gets `argument` says `type` there itself. */
  const repeats = (argument: TS.Node, type: TS.Node, part: 'constraint' | 'default'): boolean => {
    const parameter = parameterFor(argument, checked);
    return (
      parameter !== undefined && isOld(parameter) && squash(parameter[part]?.getText() ?? '') === squash(type.getText())
    );
  };
  for (let type: TS.Node = node; type.parent && !ts.isStatement(type); type = type.parent) {
    const { parent } = type;
    if (ts.isTypeParameterDeclaration(parent) && parent.constraint === type) {
      const constraint = type;
      const uses = allNodes(ts, parent.parent).filter(
        (it) => ts.isTypeReferenceNode(it) && it.getText() === parent.name.text,
      );
      const isMoved = attempt.edits.some(
        ({ change }) =>
          count(change.before, `: ${constraint.getText()}`) > count(change.after, `: ${constraint.getText()}`),
      );
      return (
        type !== node &&
        (isMoved || had(`extends ${type.getText()}`) || uses.some((use) => repeats(use, constraint, 'constraint')))
      );
    }
    if (type !== node && repeats(type, type, 'constraint')) return true;
    // An argument cannot be left to its default once a later one is given.
    if (argumentsAround(type, checked).at(-1)?.kind !== node.kind && repeats(type, type, 'default')) return true;
  }
  return false;
}

function count(text: string | undefined, part: string): number {
  return squash(text ?? '').split(squash(part)).length;
}

function argumentsAround({ parent }: TS.Node, { ts }: Checked): readonly TS.Node[] {
  return ((ts.isTypeReferenceNode(parent) || ts.isExpressionWithTypeArguments(parent)) && parent.typeArguments) || [];
}

/** The type parameter that a type argument is given for. */
function parameterFor(argument: TS.Node, checked: Checked): TS.TypeParameterDeclaration | undefined {
  const { ts, checker } = checked;
  const at = argumentsAround(argument, checked).indexOf(argument);
  const name = at < 0 ? undefined : argument.parent.getChildAt(0);
  const symbol = name && checker.getSymbolAtLocation(name);
  const target = symbol && symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
  const isGeneric = (it: TS.Node): it is TS.TypeAliasDeclaration | TS.InterfaceDeclaration | TS.ClassLikeDeclaration =>
    ts.isTypeAliasDeclaration(it) || ts.isInterfaceDeclaration(it) || ts.isClassLike(it);
  return target?.declarations?.find(isGeneric)?.typeParameters?.[at];
}
