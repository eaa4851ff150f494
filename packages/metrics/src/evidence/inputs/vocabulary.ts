import type TS from 'typescript';
import type { View } from '../../typescript/analysis/nodes.js';
import { allNodes } from '../../typescript/syntax/parse.js';
import { lengthsFrom, type Pool, poolsFrom, quoted } from './pools.js';
import type { ObjectShape, Shape } from './shapes.js';
import { isForeign, shapeOfType } from './types.js';
import { guesser } from './usage.js';

/** What the code under test suggests for its own inputs. */
export interface Vocabulary {
  view: View;
  file: TS.SourceFile | undefined;
  strings: Pool;
  numbers: Pool;
  /** Its constants, which lists and strings have to outgrow. */
  lengths: number[];
  /** The names that it mentions. */
  names: ReadonlySet<string>;
  /** The names that it reads from index signatures. */
  members: string[];
  /** The strings that it looks up in collections, as code. */
  keys: string[];
  /** It handles errors, so a stand-in should fail at times. */
  catches: boolean;
  guess(name: string): Shape;
  /** What a call of that name gives where it is written, which for a generic function says more than its signature. */
  resultOf(name: string, callee: ObjectShape | undefined, which: string): Shape | undefined;
}

const MOST_IMPORTED = 8;

/** `now` and `old` are all the nodes of that code, the most relevant first. The compiler has checked only the new. */
export function vocabularyOf(
  view: View,
  now: readonly TS.Node[],
  old: readonly TS.Node[],
  changed: readonly TS.Node[],
): Vocabulary {
  const { ts } = view;
  const file = now[0]?.getSourceFile();
  const nodes = [...now, ...old];
  const imported = importedBy(view, now).flatMap((node) => allNodes(ts, node));
  const names = new Set([...nodes, ...imported].filter(ts.isMemberName).map(({ text }) => text));
  const isIndexed = ({ expression, name }: TS.PropertyAccessExpression): boolean => {
    const type = view.checker.getNonNullableType(view.checker.getTypeAtLocation(expression));
    return !(type.flags & ts.TypeFlags.Any) && !type.getProperty(name.text);
  };
  const calls = now.filter(ts.isCallExpression);
  return {
    view,
    file,
    ...poolsFrom(ts, [...nodes, ...imported], old),
    lengths: lengthsFrom(
      ts,
      changed.flatMap((node) => allNodes(ts, node)),
      [...nodes, ...imported],
    ),
    names,
    members: [
      ...new Set(
        now
          .filter(ts.isPropertyAccessExpression)
          .filter(isIndexed)
          .map(({ name }) => name.text),
      ),
    ],
    keys: calls
      .filter(({ expression }) => /\.(?:get|getAll|has)$/.test(expression.getText()))
      .flatMap(({ arguments: [first] }) => (first ? view.checker.getTypeAtLocation(first) : []))
      .flatMap((type) => (type.isStringLiteral() ? quoted(type.value) : [])),
    catches: names.has('catch') || names.has('allSettled') || nodes.some(ts.isTryStatement),
    guess: guesser(view, nodes, (node) => node.getSourceFile() === file),
    resultOf(name, callee, which) {
      const sites = calls.filter(
        (it) => /[\w$]*$/.exec(it.expression.getText())?.[0] === name && isCallOf(view, it, callee),
      );
      const hasArgument = ({ arguments: [first] }: TS.CallExpression): boolean =>
        first !== undefined && ts.isStringLiteralLike(first) && JSON.stringify(first.text) === which;
      const site = /^\d+$/.test(which) ? sites[Number(which) % sites.length] : (sites.find(hasArgument) ?? sites[0]);
      const type = site && typeOfResult(view, site);
      return type && shapeOfType(view, type);
    },
  };
}

/** The declarations in other files of the project that the code uses: their constants matter too. */
function importedBy({ ts, checker }: View, nodes: readonly TS.Node[]): TS.Node[] {
  const statements = nodes[0]?.getSourceFile().statements.filter(ts.isImportDeclaration) ?? [];
  const used = new Set(nodes.filter(ts.isIdentifier).map(({ text }) => text));
  return statements
    .flatMap(({ importClause }) => (importClause ? allNodes(ts, importClause) : []))
    .filter((node) => ts.isIdentifier(node) && used.has(node.text))
    .flatMap((node) => {
      const symbol = checker.getSymbolAtLocation(node);
      const declaration =
        symbol && symbol.flags & ts.SymbolFlags.Alias && checker.getAliasedSymbol(symbol).valueDeclaration;
      return declaration && !isForeign(declaration) && declaration.getWidth() < 3000 ? declaration : [];
    })
    .slice(0, MOST_IMPORTED);
}

function isCallOf({ checker }: View, call: TS.CallExpression, callee: ObjectShape | undefined): boolean {
  const declaration = checker.getResolvedSignature(call)?.declaration;
  return callee?.signatures
    ? callee.signatures.some((it) => it.declaration === declaration)
    : declaration === undefined;
}

/** Where the result is `any`, the type that the code gives it, as in `const user: User = await response.json()`. */
function typeOfResult({ ts, checker }: View, call: TS.CallExpression): TS.Type | undefined {
  const isAny = (type: TS.Type | undefined): boolean => !type || (type.flags & ts.TypeFlags.Any) !== 0;
  let value: TS.Expression = call;
  while (ts.isAwaitExpression(value.parent) || ts.isParenthesizedExpression(value.parent)) value = value.parent;
  if (!isAny(checker.getTypeAtLocation(value))) return checker.getTypeAtLocation(call);
  const [argument] = call.expression.getText() === 'defineProps' ? (call.typeArguments ?? []) : [];
  const { parent } = value;
  const isTyped = ts.isAssertionExpression(parent) || ts.isVariableDeclaration(parent);
  const written = argument ?? (isTyped ? parent.type : undefined);
  const type = written && checker.getTypeFromTypeNode(written);
  return isAny(type) ? undefined : type;
}
