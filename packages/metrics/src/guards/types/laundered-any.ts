import type TS from 'typescript';
import { changeAt } from '../../attempt/changes.js';
import { hunksIn, type Side } from '../../attempt/hunks.js';
import { inSpot, type Mark, marksIn, quote } from '../../attempt/marks.js';
import { unpaired } from '../../attempt/pairing.js';
import { type Checked, programsOf, twinOf } from '../../attempt/programs.js';
import type { Unit } from '../../attempt/units.js';
import { isTypeScript } from '../../languages/index.js';
import { lineOf, placeOf, type Source, textOf, unwrap } from '../../typescript/syntax/index.js';
import { type Rule, spanOf } from '../rule.js';
import { isAny } from './disguised-any.js';

/**
 * Expressions that turn a typed value into `any` with no type written, such as `Object(x)` or `JSON.parse(…)`. What
 * merely passes on an old `any` is not new, and neither is one that goes straight into `unknown` or a type test.
 */
export const launderedAny: Rule = {
  name: 'types/laundered-any',
  effect: 'escape',
  // New code is full of `JSON.parse`. That is a shortcut only where it lowers the number.
  under: ['types', 'lint', 'other'],
  instead: 'Use the typed value itself, give the type arguments, or assign the result to `unknown` and narrow it.',
  async check(attempt) {
    const { units, typed } = attempt;
    if (typed.after.length === 0) return [];
    const programs = await programsOf(attempt);
    const marksOn = (side: Side, isWanted: (node: TS.Expression, checked: Checked) => boolean): Mark[] =>
      typed[side].flatMap(({ source, node, spotOf }) => {
        const checked = programs.check(source, side);
        const twin = checked && twinOf(node, checked);
        const unit: Unit[] = checked && twin ? [{ source: checked, node: twin, spotOf }] : [];
        return marksIn(unit, (it) => checked && isValue(it, checked) && isWanted(it, checked) && keyOf(it, checked));
      });
    const origins = marksOn('after', (node, checked) => isOrigin(node, checked) && !isContained(node, checked));
    if (origins.length === 0) return [];
    // In JavaScript that is being ported, nothing was typed.
    const ported = units.before.filter(({ source }) => !isTypeScript(source.file.fileName));
    // Asking for a type is dear, and only an old expression with one of these keys can excuse a new one.
    const keys = new Set(origins.map(({ key }) => key));
    const wasOrigin = (node: TS.Expression, checked: Checked): boolean =>
      keys.has(keyOf(node, checked)) && wasUntyped(node, checked) && !isContained(node, checked);
    const old = [
      ...marksOn('before', wasOrigin),
      ...marksIn(ported, (node, source) => isValue(node, source) && keyOf(node, source)),
    ];
    const oldKeys = new Set(old.map(({ key }) => key));
    const byKey = ({ key }: Mark): string => key;
    return unpaired(origins, old, inSpot(byKey), byKey)
      .filter(({ key }) => key.endsWith('()') || !oldKeys.has(key))
      .map(({ source, node }) => {
        // The edit may have been to the declaration that the value goes into.
        const statement = spanOf(source.ts.findAncestor(node, source.ts.isStatement) ?? node);
        const change = changeAt(attempt.changes, source.path);
        const isEdited = change !== undefined && hunksIn(change, statement).length > 0;
        const where = isEdited ? '' : ` on line ${lineOf(node)} now`;
        const reason = `${quote(node)}${where} gives \`any\`, so what is done with it goes unchecked.`;
        // An honest type elsewhere may let an old `any` through, as when a function becomes generic.
        return { file: source.path, places: [spanOf(node), statement], reason, isUnsure: !isEdited };
      });
  },
};

function isValue(node: TS.Node, { ts }: Source): node is TS.Expression {
  return (
    ts.isCallExpression(node) ||
    ts.isNewExpression(node) ||
    ts.isAwaitExpression(node) ||
    ts.isElementAccessExpression(node) ||
    ts.isPropertyAccessExpression(node) ||
    ts.isObjectLiteralExpression(node) ||
    ts.isConditionalExpression(node) ||
    isDefault(node, ts)
  );
}

/** A parameter with no annotation takes the type of its default. */
function isDefault(node: TS.Node, ts: Source['ts']): boolean {
  return ts.isParameter(node.parent) && node.parent.initializer === node && !node.parent.type;
}

/** What a call, access or `await` works on. */
function operandOf(node: TS.Expression, ts: Source['ts']): TS.Expression | undefined {
  const isAccess = ts.isPropertyAccessExpression(node) || ts.isElementAccessExpression(node);
  const hasOperand = isAccess || ts.isCallExpression(node) || ts.isNewExpression(node) || ts.isAwaitExpression(node);
  return hasOperand ? node.expression : undefined;
}

/** A call is known by what is called, so that its arguments may change, and an access by what is read from. */
function keyOf(node: TS.Expression, source: Source): string {
  const { ts } = source;
  const operand = operandOf(node, ts);
  if (!operand) return `${node.kind} in ${placeOf(ts, node).split('.', 1).join('')}`;
  const inner = unwrap(ts, operand);
  if (ts.isAwaitExpression(node)) return `await ${keyOf(inner, source)}`;
  if (!ts.isCallExpression(node) && !ts.isNewExpression(node)) return textOf(source, inner).replace(/ !|\?/g, '');
  return `${ts.isPropertyAccessExpression(inner) ? inner.name.text : textOf(source, inner)}()`;
}

function wasUntyped(node: TS.Expression, checked: Checked): boolean {
  return (checked.checker.getTypeAtLocation(node).flags & checked.ts.TypeFlags.Any) !== 0 || holdsAny(node, checked);
}

function isOrigin(node: TS.Expression, checked: Checked): boolean {
  const { ts, checker } = checked;
  const isUntyped = (it: TS.Node): boolean => (checker.getTypeAtLocation(it).flags & ts.TypeFlags.Any) !== 0;
  if (!isAny(checker.getTypeAtLocation(node))) return holdsAny(node, checked);
  if (isDefault(node, ts)) return true;
  // These swallow a typed value when they mix it with an `any`.
  if (ts.isObjectLiteralExpression(node))
    return node.properties.some((it) => ts.isSpreadAssignment(it) && !isUntyped(it.expression));
  if (ts.isConditionalExpression(node))
    return [node.whenTrue, node.whenFalse].some((it) => ts.isIdentifier(it) && !isUntyped(it));
  const operand = operandOf(node, ts);
  if (!operand || isUntyped(operand)) return false;
  const isAccess = ts.isPropertyAccessExpression(node) || ts.isElementAccessExpression(node);
  return !isAccess || !readsOldAny(node, checked);
}

/** A property or element that someone declared as `any`. If that is new, it is objected to where it is written. */
function readsOldAny(node: TS.PropertyAccessExpression | TS.ElementAccessExpression, checked: Checked): boolean {
  const { ts, checker } = checked;
  const holder = unwrap(ts, node.expression);
  if (ts.isIdentifier(holder) && holder.text === 'arguments') return false;
  if (ts.isIdentifier(holder) && ts.isElementAccessExpression(node)) {
    // `Array.isArray` makes `any[]` of `unknown`. An element may be looked at, but not pass for some other type.
    const symbol = checker.getSymbolAtLocation(holder);
    const wasUnknown = symbol && (checker.getTypeOfSymbol(symbol).flags & ts.TypeFlags.Unknown) !== 0;
    const expected = checker.getContextualType(node);
    return !wasUnknown || !expected || isAny(expected);
  }
  if (!ts.isCallExpression(holder) && !ts.isNewExpression(holder)) return true;
  return (
    ts.isPropertyAccessExpression(node) && checker.getTypeAtLocation(holder).getProperty(node.name.text) !== undefined
  );
}

/** `const cache = new Map()` is a map from `any` to `any`, and Vue's `ref()` holds one too. */
function holdsAny(node: TS.Expression, { ts, checker }: Checked): boolean {
  const { parent } = node;
  const isInferred = (ts.isVariableDeclaration(parent) || ts.isPropertyDeclaration(parent)) && !parent.type;
  if (!isInferred || !(ts.isNewExpression(node) || ts.isCallExpression(node)) || node.typeArguments) return false;
  const shown = (): string => checker.typeToString(checker.getTypeAtLocation(node));
  if (ts.isNewExpression(node) || node.expression.getText() === 'Array')
    return /^(?:Weak)?Map<\w+, any>$|^any\[\]$/.test(shown());
  return ts.isIdentifier(node.expression) && node.arguments.length === 0 && /^\w*Ref<any(?:, any)?>$/.test(shown());
}

/** The value is dropped, tested, asserted, or handed to something that accepts anything. */
function isContained(node: TS.Expression, checked: Checked): boolean {
  const { ts, checker } = checked;
  const { parent } = node;
  if (ts.isParenthesizedExpression(parent) || ts.isNonNullExpression(parent)) return isContained(parent, checked);
  if (ts.isExpressionStatement(parent) || ts.isVoidExpression(parent) || ts.isTypeOfExpression(parent)) return true;
  if (ts.isAssertionExpression(parent) || ts.isIfStatement(parent) || ts.isAwaitExpression(parent)) return true;
  if (ts.isPrefixUnaryExpression(parent)) return parent.operator === ts.SyntaxKind.ExclamationToken;
  if (ts.isBinaryExpression(parent) && /^(?:[!=]==?|instanceof)$/.test(parent.operatorToken.getText())) return true;
  const expected = checker.getContextualType(node);
  if (!expected || ts.isTemplateSpan(parent)) return false;
  // An empty dictionary hides nothing, and has the type that is written beside it.
  return (expected.flags & ts.TypeFlags.Unknown) !== 0 || node.getText() === 'Object.create(null)';
}
