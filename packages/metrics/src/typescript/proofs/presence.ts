import { oneLine } from '@ralph/core/base';
import type TS from 'typescript';
import { nullishIn, returnedBy, type View } from '../analysis/nodes.js';
import { lineOf } from '../syntax/parse.js';
import { asLongAs, boundsOf, staysBelowLength } from './bounds.js';
import { whyContextExists } from './canvas.js';
import { bare, constantValueOf, declarationOf, isSame, iterationOf, mayBeAbsent, standardCall } from './expressions.js';
import { comparisonOf, type Fact, factsAt, split, statementsBefore } from './facts.js';
import { holdsAgain, isUndisturbed } from './stability.js';

/** An item that is taken from a list, a map or a record. */
interface Lookup {
  collection: TS.Expression;
  /** A number stands for the index that has to exist, as 0 does for `pop()`. */
  key: TS.Expression | number | string;
  isList: boolean;
}

type PresenceProof = (view: View, value: TS.Expression, lookup: Lookup | undefined) => string | undefined;

/** Why an expression can be neither `null` nor `undefined` where it stands. Undefined when in doubt. */
export function whyPresent(view: View, written: TS.Expression): string | undefined {
  const value = bare(view, written);
  const lookup = lookupOf(view, value);
  for (const rule of [inBounds, checked, justSet, ownKey, filtered, alwaysThere, copied, unpacked, whyContextExists]) {
    const reason = rule(view, value, lookup);
    if (reason) return reason;
  }
  return undefined;
}

const inBounds: PresenceProof = (view, value, lookup) => {
  if (!lookup?.isList || typeof lookup.key === 'string') return undefined;
  // `new Array(n)` has a length, and no items.
  if (/^(?:new )?Array\b[^.]*$/.test(constantValueOf(view, lookup.collection)?.getText() ?? '')) return undefined;
  const key = typeof lookup.key === 'object' && staysBelowLength(view, lookup.key, lookup.collection) ? 0 : lookup.key;
  const [first] = boundsOf(view, value, asLongAs(view, lookup.collection), key) ?? [];
  const isIndex = typeof key !== 'number' && !view.ts.isNumericLiteral(key);
  return (
    first &&
    `${view.ts.isBinaryExpression(first) ? 'the check ' : ''}${cite(first)} ${isIndex ? 'keeps the index within' : 'shows that there are enough items in'} \`${lookup.collection.getText()}\``
  );
};

const checked: PresenceProof = (view, value, lookup) => {
  const fact = factsAt(view, value).find(
    (it) => showsPresent(view, it, value, lookup) && lasts(view, it.condition, value, lookup, it.skipped),
  );
  return fact && `${cite(fact.condition)} has checked for it`;
};

/** `map.set(key, …)` or `x = …`, by itself or as what happens if the value is missing. */
const justSet: PresenceProof = (view, value, lookup) => {
  const { ts, checker } = view;
  const sets = (statement: TS.Statement): boolean => {
    if (ts.isBlock(statement)) return statement.statements.some((it) => sets(it) && lasts(view, it, value, lookup));
    if (ts.isIfStatement(statement)) {
      if (sets(statement.thenStatement) && holdsAgain(view, statement.expression, value)) return true;
      const isThere = split(view, statement.expression, false).some((fact) => showsPresent(view, fact, value, lookup));
      const otherwise = statement.elseStatement ? sets(statement.elseStatement) : isThere;
      return otherwise && sets(statement.thenStatement);
    }
    if (!ts.isExpressionStatement(statement)) return false;
    const { expression } = statement;
    if (ts.isBinaryExpression(expression) && /^(?:\?\?|\|\|)?=$/.test(expression.operatorToken.getText())) {
      return (
        isSame(view, expression.left, value) &&
        !mayBeAbsent(view, checker.getTypeAtLocation(bare(view, expression.right)))
      );
    }
    const call = standardCall(view, expression);
    return call?.name === 'set' && isLookupOf(view, lookup, call.receiver, call.args[0]);
  };
  const statement = statementsBefore(view, value).find((it) => sets(it) && lasts(view, it, value, lookup));
  return statement && `line ${lineOf(statement)} makes sure that it is set`;
};

/** The key comes from the collection itself. */
const ownKey: PresenceProof = (view, value, lookup) => {
  const { ts } = view;
  const declaration = typeof lookup?.key === 'object' ? declarationOf(view, bare(view, lookup.key)) : undefined;
  const loop = declaration && ts.isVariableDeclaration(declaration) ? declaration.parent.parent : undefined;
  const iteration = iterationOf(view, declaration);
  const source =
    loop && (ts.isForOfStatement(loop) || ts.isForInStatement(loop))
      ? loop.expression
      : iteration?.place === 0 && iteration.receiver;
  if (!source || !lookup) return undefined;
  const owner = loop && ts.isForInStatement(loop) ? source : ownerOfKeys(view, source);
  const holds = owner && isSame(view, owner, lookup.collection) && lasts(view, owner, value, lookup);
  return holds ? `the key comes from ${cite(source)}` : undefined;
};

/** `list.filter((it) => it.email).map((it) => it.email!)` */
const filtered: PresenceProof = (view, value) => {
  const { ts } = view;
  let root = value;
  while (ts.isPropertyAccessExpression(root)) root = bare(view, root.expression);
  const iteration = iterationOf(view, declarationOf(view, root));
  const isItem = iteration && (iteration.place === 0 || (iteration.place === 1 && /sort/i.test(iteration.name)));
  const filter = isItem ? standardCall(view, iteration.receiver) : undefined;
  const [test] = filter?.name === 'filter' ? filter.args : [];
  if (!test || !ts.isFunctionLike(test) || !isUndisturbed(view, { from: test, values: [value] }, value))
    return undefined;
  const [[parameter], [result, another]] = [test.parameters, returnedBy(ts, test)];
  if (!parameter || !result || another || !ts.isExpression(result)) return undefined;
  const pathOf = (node: TS.Node): string => node.getText().replace(/[?!\s]/g, '');
  const wanted = parameter.name.getText() + pathOf(value).slice(root.getText().length);
  const isShown = split(view, result, true).some((fact) => {
    const tested = comparisonOf(view, fact)?.left ?? fact.condition;
    const subject = ts.isTypeOfExpression(tested) ? tested.expression : tested;
    return pathOf(subject) === wanted && showsPresent(view, fact, subject, undefined, value);
  });
  return isShown ? `the \`filter\` on line ${lineOf(test)} keeps only items that have it` : undefined;
};

const alwaysThere: PresenceProof = (view, _, lookup) => {
  const { ts } = view;
  if (!lookup || typeof lookup.key === 'string') return undefined;
  const index = typeof lookup.key === 'number' ? lookup.key : Number(lookup.key.getText());
  const isCall = ts.isCallExpression(lookup.collection);
  const call = standardCall(view, constantValueOf(view, lookup.collection) ?? lookup.collection);
  const [argument, limit] = call?.args ?? [];
  const isFresh =
    isCall ||
    (call &&
      isUndisturbed(
        view,
        { from: call.receiver.parent.parent, values: [], collection: lookup.collection },
        lookup.collection,
      ));
  if (!call || !argument || !isFresh) return undefined;
  if (call.name === 'split') {
    return index === 0 && !limit && ts.isStringLiteralLike(argument) && argument.text
      ? '`split` gives at least one item'
      : undefined;
  }
  const subject = call.name === 'exec' ? call.receiver : call.name === 'match' ? argument : undefined;
  const pattern = subject && (constantValueOf(view, subject) ?? subject);
  if (
    !pattern ||
    !ts.isRegularExpressionLiteral(pattern) ||
    mayBeAbsent(view, view.checker.getTypeAtLocation(lookup.collection))
  )
    return undefined;
  const isGlobalMatch = call.name === 'match' && /\/\w*g\w*$/.test(pattern.text);
  return index === 0 || (!isGlobalMatch && index <= sureGroupsOf(pattern.text))
    ? `every match of ${cite(pattern)} has that part`
    : undefined;
};

/** A constant is whatever its initialiser was. */
const copied: PresenceProof = (view, value) => {
  const initialiser = constantValueOf(view, value);
  return initialiser && initialiser.end <= value.pos && initialiser.getSourceFile() === value.getSourceFile()
    ? whyPresent(view, initialiser)
    : undefined;
};

/** `const [first] = list` is `list[0]`. */
const unpacked: PresenceProof = (view, value) => {
  const { ts, checker } = view;
  const element = declarationOf(view, value);
  if (!element || !ts.isBindingElement(element) || !ts.isArrayBindingPattern(element.parent)) return undefined;
  const variable = element.parent.parent;
  const isConstant = ts.isVariableDeclaration(variable) && variable.parent.flags & ts.NodeFlags.Const;
  if (!isConstant || !variable.initializer || element.dotDotDotToken) return undefined;
  const collection = bare(view, variable.initializer);
  if (mayBeAbsent(view, checker.getTypeAtLocation(collection).getNumberIndexType())) return undefined;
  const lookup = { collection, key: element.parent.elements.indexOf(element), isList: true };
  return inBounds(view, collection, lookup) ?? alwaysThere(view, collection, lookup);
};

/** How many groups every match fills. With any alternative, look-around or optional group, none are counted. */
function sureGroupsOf(literal: string): number {
  const syntax = literal.replace(/\\.|\[(?:\\.|[^\]\\])*\]/g, 'x');
  return /\||\)[?*{]|\(\?<?[=!]/.test(syntax) ? 0 : (syntax.match(/\((?!\?:)/g)?.length ?? 0);
}

function showsPresent(
  view: View,
  fact: Fact,
  value: TS.Expression,
  lookup: Lookup | undefined,
  typed = value,
): boolean {
  const { ts, checker } = view;
  const { condition, holds } = fact;
  if (holds && isSame(view, condition, value)) return true;
  const call = holds ? standardCall(view, condition) : undefined;
  if (call?.name === 'has' || call?.name === 'hasOwnProperty')
    return isLookupOf(view, lookup, call.receiver, call.args[0]);
  if (call?.name === 'hasOwn') return isLookupOf(view, lookup, call.args[0], call.args[1]);
  const comparison = comparisonOf(view, fact);
  if (!comparison) return false;
  const { left, operator, right } = comparison;
  if (operator === 'in') return isLookupOf(view, lookup, right, left);
  if (ts.isTypeOfExpression(left)) {
    return (
      /^===?$/.test(operator) &&
      /^.(?:string|number|boolean|function).$/.test(right.getText()) &&
      isSame(view, left.expression, value)
    );
  }
  if (!isSame(view, left, value)) return false;
  if (operator === 'instanceof' || (operator === '!=' && /^(?:null|undefined)$/.test(right.getText()))) return true;
  const absent = nullishIn(ts, checker.getTypeAtLocation(typed));
  return operator === '!==' && absent.length === 1 && absent[0] === right.getText();
}

function lasts(
  view: View,
  from: TS.Node,
  value: TS.Expression,
  lookup: Lookup | undefined,
  skipped?: TS.Node,
): boolean {
  const key = typeof lookup?.key === 'object' ? [lookup.key] : [];
  const reliance = {
    from,
    skipped,
    values: view.ts.isCallExpression(value) ? key : [value],
    collection: lookup?.collection,
  };
  return isUndisturbed(view, reliance, value);
}

function isLookupOf(view: View, lookup: Lookup | undefined, collection?: TS.Expression, key?: TS.Expression): boolean {
  if (!lookup || !collection || !key || !isSame(view, lookup.collection, collection)) return false;
  if (typeof lookup.key === 'object') return isSame(view, lookup.key, key);
  return view.ts.isStringLiteralLike(key) && key.text === lookup.key;
}

/** The `map` of `map.keys()`, and the `record` of `Object.keys(record)`, also spread or sorted. */
function ownerOfKeys(view: View, written: TS.Expression): TS.Expression | undefined {
  const { ts } = view;
  const keys = bare(view, written);
  const [only, another] = ts.isArrayLiteralExpression(keys) ? keys.elements : [];
  if (only && !another && ts.isSpreadElement(only)) return ownerOfKeys(view, only.expression);
  const call = standardCall(view, keys);
  if (call?.name === 'keys') return call.args[0] ?? call.receiver;
  if (call?.name === 'from' && call.args.length === 1 && call.args[0]) return ownerOfKeys(view, call.args[0]);
  return call && /^(?:sort|toSorted|reverse|filter|slice)$/.test(call.name)
    ? ownerOfKeys(view, call.receiver)
    : undefined;
}

/** Undefined too if the collection may hold `undefined` or `null` itself: then finding the item proves nothing. */
function lookupOf(view: View, value: TS.Expression): Lookup | undefined {
  const { ts, checker } = view;
  const call = standardCall(view, value);
  const isAccess = ts.isElementAccessExpression(value) || ts.isPropertyAccessExpression(value);
  const collection = isAccess ? bare(view, value.expression) : call?.receiver;
  if (!collection) return undefined;
  const type = checker.getNonNullableType(checker.getTypeAtLocation(collection));
  const isList = type.getProperty('length') !== undefined || (type.flags & ts.TypeFlags.StringLike) !== 0;
  const [argument] = call?.args ?? [];
  if (call?.name === 'get' && argument) {
    const [, item] = (type as TS.TypeReference).target ? checker.getTypeArguments(type as TS.TypeReference) : [];
    return mayBeAbsent(view, item) ? undefined : { collection, key: argument, isList: false };
  }
  const apparent = checker.getApparentType(type);
  if (mayBeAbsent(view, apparent.getNumberIndexType() ?? apparent.getStringIndexType())) return undefined;
  if (ts.isElementAccessExpression(value)) return { collection, key: value.argumentExpression, isList };
  if (ts.isPropertyAccessExpression(value))
    return type.getProperty(value.name.text) ? undefined : { collection, key: value.name.text, isList };
  const at =
    call?.name === 'at' ? Number(argument?.getText()) : /^(?:pop|shift)$/.test(call?.name ?? '') ? 0 : Number.NaN;
  return Number.isInteger(at) ? { collection, key: at < 0 ? -at - 1 : at, isList } : undefined;
}

function cite(node: TS.Node): string {
  return `\`${oneLine(node.getText().replace(/;$/, ''), 50)}\` on line ${lineOf(node)}`;
}
