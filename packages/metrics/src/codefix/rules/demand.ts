import type TS from 'typescript';
import { assignedAt, expressionAround, type View } from '../../typescript/analysis/nodes.js';
import { parameterFor } from '../../typescript/analysis/origins.js';
import { isNullishLiteral } from '../../typescript/analysis/presence.js';
import { usesOf } from '../../typescript/analysis/uses.js';
import { arrayOf, spell } from './spelling.js';

/** A use that rules out every type that we would write. */
const UNCLEAR = '?';
/** Marks what holds for a later element of a list. The first may differ, as in `['M', 0, 0]`. */
const WEAK = '~';
const STRING_METHODS =
  /^(char(Code)?At|to(Lower|Upper)Case|trim(Start|End)?|split|substr(ing)?|(starts|ends)With|pad(Start|End))$/;
const DEEPEST = 4;

/** The type that the code needs this variable to have, if all its uses that tell anything agree. */
export function demandedOf(view: View, declaration: TS.Node): string | undefined {
  const demands = usesOf(view, declaration).flatMap((use) => demandsAt(view, use, 0));
  const type = demands.find((it) => !it.includes(WEAK));
  return demands.every((it) => it.replaceAll(WEAK, '') === type) && !type?.includes(UNCLEAR) ? type : undefined;
}

/** Whether the code asks what type this is, and so expects more than one. */
export function isTypeTested(view: View, use: TS.Node): boolean {
  const { ts, checker } = view;
  const { parent } = use;
  if (ts.isTypeOfExpression(parent)) return true;
  if (ts.isBinaryExpression(parent)) return parent.operatorToken.kind === ts.SyntaxKind.InstanceOfKeyword;
  if (!ts.isCallExpression(parent) || parent.expression === use) return false;
  const signature = checker.getResolvedSignature(parent);
  const isPredicate = signature && checker.getTypePredicateOfSignature(signature) !== undefined;
  return isPredicate || /\bis(Array|String|Number|Object|Function|Date|Boolean)$/.test(parent.expression.getText());
}

function demandsAt(view: View, node: TS.Node, depth: number): string[] {
  const { ts, checker } = view;
  const use = expressionAround(ts, node);
  const { parent } = use;
  if (depth > DEEPEST || assignedAt(ts, use)) return [];
  if (isTypeTested(view, use)) return [UNCLEAR];
  if (ts.isBinaryExpression(parent)) return demandsOfOperator(view, parent, use, depth);
  if (ts.isPrefixUnaryExpression(parent) || ts.isPostfixUnaryExpression(parent)) {
    // `+x` converts, and `!x` takes anything.
    if (parent.operator === ts.SyntaxKind.PlusToken) return [UNCLEAR];
    return parent.operator === ts.SyntaxKind.ExclamationToken ? [] : ['number'];
  }
  if (ts.isVariableDeclaration(parent) && parent.initializer === use) {
    if (parent.type) return [spell(view, checker.getTypeFromTypeNode(parent.type), use) ?? UNCLEAR];
    return ts.isIdentifier(parent.name)
      ? usesOf(view, parent).flatMap((it) => demandsAt(view, it, depth + 1))
      : [UNCLEAR];
  }
  if (ts.isElementAccessExpression(parent) && parent.expression === use) {
    const isList = checker.getTypeAtLocation(parent.argumentExpression).flags & ts.TypeFlags.NumberLike;
    const mark = /^[1-9]/.test(parent.argumentExpression.getText()) ? WEAK : '';
    return isList ? demandsAt(view, parent, depth + 1).map((it) => mark + arrayOf(it)) : [UNCLEAR];
  }
  if (ts.isPropertyAccessExpression(parent)) {
    const name = parent.name.text;
    if (/^(toFixed|toPrecision)$/.test(name)) return ['number'];
    return STRING_METHODS.test(name)
      ? ['string']
      : /^(length|slice|indexOf|includes|replace|match|toString)$/.test(name)
        ? []
        : [UNCLEAR];
  }
  if (ts.isSwitchStatement(parent)) return [UNCLEAR];
  return ts.isCallOrNewExpression(parent) ? demandsOfCall(view, parent, use) : [];
}

function demandsOfOperator(view: View, node: TS.BinaryExpression, use: TS.Node, depth: number): string[] {
  const { ts, checker } = view;
  const operator = node.operatorToken.getText();
  const otherNode = node.left === use ? node.right : node.left;
  const other = checker.getTypeAtLocation(otherNode);
  const isNumber = (other.flags & ts.TypeFlags.NumberLike) !== 0;
  // Dates can be subtracted from each other.
  if (operator === '-' && !isNumber) return demandsAt(view, node, depth + 1).filter((it) => it === 'number');
  if (/^(-|\*\*?|\/|%|<<|>>>?|[&|^])=?$/.test(operator))
    return [other.flags & ts.TypeFlags.BigIntLike ? UNCLEAR : 'number'];
  if (/^[<>]=?$/.test(operator)) return isNumber ? ['number'] : [];
  if (operator === '+') return demandsAt(view, node, depth + 1).filter((it) => it === 'number');
  if (!/^[!=]==?$/.test(operator)) return [];
  if (isNullishLiteral(ts, otherNode)) return [UNCLEAR];
  return isNumber ? ['number'] : other.flags & ts.TypeFlags.StringLike ? [UNCLEAR] : [];
}

function demandsOfCall(view: View, call: TS.CallExpression | TS.NewExpression, use: TS.Node): string[] {
  const { ts, checker } = view;
  // These are declared for one type, and used to test or convert any.
  if (call.expression === use || /^(parse(Int|Float)|is(NaN|Finite))$/.test(call.expression.getText()))
    return [UNCLEAR];
  const parameter = parameterFor(view, use);
  const callee = checker.getTypeAtLocation(call.expression);
  if (!parameter?.type || callee.getCallSignatures().length + callee.getConstructSignatures().length !== 1) return [];
  const isSimple = parameter.parent.typeParameters === undefined && !ts.isUnionTypeNode(parameter.type);
  const declared = checker.getTypeFromTypeNode(parameter.type);
  const type = parameter.dotDotDotToken ? declared.getNumberIndexType() : declared;
  const text = isSimple && type && !type.isTypeParameter() ? spell(view, type, use) : undefined;
  return text && text !== 'unknown' ? [text] : [];
}
