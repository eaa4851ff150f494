import type TS from 'typescript';
import { annotationOf, branchesOf, isAssignment, isHolder, type View, withoutParentheses } from './nodes.js';
import { parameterFor } from './origins.js';
import { declarationsAt } from './uses.js';

/** The written type that a value has to fit, which may be part of a larger one. */
export function slotFor(view: View, value: TS.Node): TS.TypeNode | undefined {
  const { ts, checker } = view;
  const { parent } = value;
  if (ts.isReturnStatement(value)) return returnSlotOf(view, ts.findAncestor(value, ts.isFunctionLike));
  if (isAssignment(ts, parent) && parent.right === value) return slotOf(view, parent.left);
  if (branchesOf(ts, parent).some((branch) => branch === value)) return slotFor(view, parent);
  if (isHolder(ts, parent)) return parent.initializer === value ? parent.type : undefined;
  if (ts.isReturnStatement(parent)) return slotFor(view, parent);
  if (ts.isArrowFunction(parent) && parent.body === value) return returnSlotOf(view, parent);
  if (ts.isArrayLiteralExpression(parent)) {
    return elementSlotOf(
      view,
      slotFor(view, parent),
      parent.elements.findIndex((element) => element === value),
    );
  }
  if (ts.isPropertyAssignment(parent) || ts.isShorthandPropertyAssignment(parent)) {
    return memberSlotOf(view, checker.getContextualType(parent.parent), parent.name.getText(), value);
  }
  if (ts.isJsxExpression(parent) && ts.isJsxAttribute(parent.parent)) {
    return memberSlotOf(view, checker.getContextualType(parent.parent.parent), parent.parent.name.getText(), value);
  }
  const parameter = parameterFor(view, value);
  if (!parameter || !ts.isCallOrNewExpression(parent)) return undefined;
  const slot = parameter.dotDotDotToken ? elementSlotOf(view, parameter.type) : parameter.type;
  const receiver = ts.isPropertyAccessExpression(parent.expression) ? parent.expression.expression : undefined;
  return instantiated(view, slot, value, receiver);
}

/** The written return type, or the `T` of an async function's `Promise<T>`. */
export function returnSlotOf({ ts }: View, fn: TS.SignatureDeclaration | undefined): TS.TypeNode | undefined {
  if (!fn?.type || ('asteriskToken' in fn && fn.asteriskToken)) return undefined;
  if (!(ts.getCombinedModifierFlags(fn) & ts.ModifierFlags.Async)) return fn.type;
  return ts.isTypeReferenceNode(fn.type) ? fn.type.typeArguments?.[0] : undefined;
}

/** The written type of the elements of an array or tuple, or of the values of a record. */
export function elementSlotOf(view: View, slot: TS.TypeNode | undefined, index = -1): TS.TypeNode | undefined {
  const { ts } = view;
  const node = slot && coreOf(view, slot);
  if (!node) return undefined;
  if (ts.isArrayTypeNode(node)) return node.elementType;
  if (ts.isTypeLiteralNode(node)) return node.members.find(ts.isIndexSignatureDeclaration)?.type;
  if (ts.isTupleTypeNode(node)) {
    const element = node.elements[index];
    return element && !ts.isRestTypeNode(element) && !ts.isOptionalTypeNode(element) && !ts.isNamedTupleMember(element)
      ? element
      : undefined;
  }
  const isCollection = ts.isTypeReferenceNode(node) && /^((Readonly)?Array|Record)$/.test(node.typeName.getText());
  return isCollection ? node.typeArguments?.at(-1) : undefined;
}

/** Without parentheses, `readonly`, `| null` and `| undefined`. */
export function coreOf(view: View, node: TS.TypeNode): TS.TypeNode {
  const { ts } = view;
  if (ts.isParenthesizedTypeNode(node)) return coreOf(view, node.type);
  if (ts.isTypeOperatorNode(node) && node.operator === ts.SyntaxKind.ReadonlyKeyword) return coreOf(view, node.type);
  const [only, other] = ts.isUnionTypeNode(node)
    ? node.types.filter((it) => !/^(null|undefined)$/.test(it.getText()))
    : [];
  return only && !other ? coreOf(view, only) : node;
}

/** The written type of a variable, property or element. */
function slotOf(view: View, reference: TS.Node): TS.TypeNode | undefined {
  const { ts, checker } = view;
  const node = withoutParentheses(ts, reference);
  if (ts.isElementAccessExpression(node)) {
    const index = ts.isNumericLiteral(node.argumentExpression) ? Number(node.argumentExpression.text) : -1;
    return elementSlotOf(view, slotOf(view, node.expression), index);
  }
  if (!ts.isIdentifier(node) && !ts.isPropertyAccessExpression(node)) return undefined;
  const declarations = declarationsAt(view, ts.isIdentifier(node) ? node : node.name);
  const setter = declarations.find(ts.isSetAccessorDeclaration)?.parameters[0];
  const [declaration, other] = setter ? [setter] : declarations;
  if (!declaration || other || ts.isFunctionLike(declaration)) return undefined;
  const slot = annotationOf(ts, declaration);
  if (ts.isIdentifier(node)) return slot ?? aliasedSlot(view, declaration);
  const isOwn = slot && checker.getTypeFromTypeNode(slot) === checker.getTypeAtLocation(node);
  return isOwn ? slot : instantiated(view, slot, node, node.expression);
}

/** `const list = this.list` makes `list[0] = null` a write to the field's elements. */
function aliasedSlot(view: View, declaration: TS.Node): TS.TypeNode | undefined {
  const { ts } = view;
  const isConstant = ts.isVariableDeclaration(declaration) && declaration.parent.flags & ts.NodeFlags.Const;
  const value = isConstant ? declaration.initializer : undefined;
  const isField = value && ts.isPropertyAccessExpression(value) && value.expression.kind === ts.SyntaxKind.ThisKeyword;
  return isField ? slotOf(view, value) : undefined;
}

function memberSlotOf(view: View, owner: TS.Type | undefined, name: string, value: TS.Node): TS.TypeNode | undefined {
  const { ts, checker } = view;
  const [member, other] = (owner && checker.getNonNullableType(owner).getProperty(name)?.declarations) ?? [];
  return member && !other && !ts.isFunctionLike(member)
    ? instantiated(view, annotationOf(ts, member), value)
    : undefined;
}

/** A slot that is a type parameter belongs to whoever chose the argument: the `string` of `Map<number, string>`. */
function instantiated(
  view: View,
  slot: TS.TypeNode | undefined,
  at: TS.Node,
  receiver?: TS.Node,
): TS.TypeNode | undefined {
  const { ts, checker } = view;
  const type = slot && checker.getTypeFromTypeNode(slot);
  const parameter = type?.isTypeParameter() ? type.symbol.declarations?.find(ts.isTypeParameterDeclaration) : undefined;
  if (!parameter || ts.findAncestor(at, (it) => it === parameter.parent)) return slot;
  const owner = parameter.parent;
  // Other generic types use their argument in ways that a wider one may not suit.
  if (!ts.isInterfaceDeclaration(owner) || !/^(Array|(Weak)?Map|Set|Ref)$/.test(owner.name.text)) return undefined;
  const written = receiver && slotOf(view, receiver);
  const core = written && coreOf(view, written);
  if (owner.name.text === 'Array') return elementSlotOf(view, core);
  if (!core || !ts.isTypeReferenceNode(core) || core.typeName.getText() !== owner.name.text) return undefined;
  return core.typeArguments?.[owner.typeParameters?.indexOf(parameter) ?? -1];
}
