import type TS from 'typescript';
import { assignedAt, bodyOf, isAssignment, nullishIn, type View } from '../analysis/nodes.js';
import { testsPresence } from '../analysis/presence.js';
import { childrenOf, hasModifier } from '../syntax/parse.js';
import { bare, isExecutor } from './expressions.js';
import { factsAt, split } from './facts.js';

/**
 * What a piece of code does to a field that is still unset. `sets`: on every way through it that does not throw.
 * `returns`: it may leave its function with the field unset. `reads`: it may use the field too early.
 */
type Effect = 'sets' | 'nothing' | 'returns' | 'reads';

/** Whether a field without an initialiser is reset to `undefined` once the base class's constructor has run. */
export function definesFields({ ts, program }: View): boolean {
  const { useDefineForClassFields, target, module } = program.getCompilerOptions();
  const isModernByDefault = Number.parseInt(ts.version, 10) >= 6 || (module ?? 0) >= ts.ModuleKind.Node16;
  return useDefineForClassFields ?? (target === undefined ? isModernByDefault : target >= ts.ScriptTarget.ES2022);
}

/**
 * Follows `new` of the first class of `lineage` through constructors, initialisers and the methods that they call.
 * Gives a place that sets the field, if one always does so before anything reads it.
 */
export function setDuringConstruction(
  view: View,
  lineage: readonly TS.ClassLikeDeclaration[],
  name: string,
): TS.Node | undefined {
  const { ts, checker } = view;
  const { ThisKeyword, SuperKeyword, StaticKeyword, AsyncKeyword, DeclareKeyword, AbstractKeyword } = ts.SyntaxKind;
  const known = new Map<TS.Node, Effect>();
  let write: TS.Node | undefined;

  const isField = (node: TS.Node): boolean =>
    ts.isPropertyAccessExpression(node) && node.expression.kind === ThisKeyword && node.name.text === name;
  const store = (value: TS.Expression): Effect => {
    if (nullishIn(ts, checker.getTypeAtLocation(bare(view, value))).length > 0 && !allowsEmpty(value)) return 'reads';
    write = value;
    return 'sets';
  };
  const allowsEmpty = (value: TS.Expression): boolean => {
    const declared = ts.isNonNullExpression(value) ? undefined : checker.getContextualType(value);
    return declared !== undefined && nullishIn(ts, declared).length > 0;
  };
  const inOrder = (nodes: readonly TS.Node[]): Effect => {
    for (const node of nodes) {
      const effect = effectOf(node);
      if (effect !== 'nothing') return effect;
    }
    return 'nothing';
  };
  const andThen = (first: Effect, next: () => Effect): Effect => (first === 'nothing' ? next() : first);
  const either = (effects: readonly Effect[]): Effect =>
    (['reads', 'returns', 'nothing'] as const).find((it) => effects.includes(it)) ?? 'sets';
  const perhaps = (nodes: readonly TS.Node[]): Effect => either(['nothing', ...nodes.map(effectOf)]);
  const branch = (condition: TS.Expression, holds: boolean, body: TS.Node | undefined): Effect => {
    const isThere = split(view, condition, holds).some((fact) => fact.holds && isField(fact.condition));
    return isThere ? 'sets' : body ? effectOf(body) : 'nothing';
  };

  const run = (fn: TS.Node | undefined): Effect => {
    const body = fn && bodyOf(ts, fn);
    if (!fn || !body || hasModifier(ts, fn, AsyncKeyword) || ('asteriskToken' in fn && fn.asteriskToken))
      return 'nothing';
    if (!known.has(fn)) known.set(fn, 'nothing').set(fn, effectOf(body));
    const effect = known.get(fn) ?? 'nothing';
    return effect === 'returns' ? 'nothing' : effect;
  };
  const levelOf = (node: TS.Node): number => lineage.findIndex((it) => it === ts.findAncestor(node, ts.isClassLike));
  const membersOf = (owner: TS.ClassLikeDeclaration): TS.ClassElement[] =>
    owner.members.filter((it) => !hasModifier(ts, it, StaticKeyword));
  const memberAt = (access: TS.Node, isWanted: (member: TS.Node) => boolean): TS.Node | undefined => {
    if (!ts.isPropertyAccessExpression(access)) return undefined;
    const { kind } = access.expression;
    const classes = kind === ThisKeyword ? lineage : kind === SuperKeyword ? lineage.slice(levelOf(access) + 1) : [];
    const named = classes.map((it) => membersOf(it).filter((member) => member.name?.getText() === access.name.text));
    const member = named.find((list) => list.length > 0)?.findLast(isWanted);
    return member && ts.isPropertyDeclaration(member) ? member.initializer : member;
  };

  /** The base class's part, then the initialisers of the class at this level. */
  const initialise = (level: number): Effect => {
    const owner = lineage[level];
    if (!owner) return 'nothing';
    const before = construct(level + 1);
    const fields = membersOf(owner).filter(ts.isPropertyDeclaration);
    const own = fields.find((it) => it.name.getText() === name);
    const isErased = !own || hasModifier(ts, own, DeclareKeyword) || hasModifier(ts, own, AbstractKeyword);
    const isReset = before === 'sets' && !isErased && definesFields(view);
    const parameter = constructorOf(owner)?.parameters.find((it) => it.modifiers && it.name.getText() === name);
    let effect = parameter && ts.isIdentifier(parameter.name) ? store(parameter.name) : isReset ? 'nothing' : before;
    for (const { initializer } of fields) {
      if (initializer && initializer === own?.initializer) effect = store(initializer);
      else if (initializer) effect = andThen(effect, () => effectOf(initializer));
    }
    return effect;
  };
  const constructorOf = (owner: TS.ClassLikeDeclaration): TS.ConstructorDeclaration | undefined =>
    owner.members.filter(ts.isConstructorDeclaration).find(({ body }) => body);
  const construct = (level: number): Effect => {
    const owner = lineage[level];
    const own = owner && constructorOf(owner);
    if (!own) return initialise(level);
    const isDerived = owner.heritageClauses?.some(({ token }) => token === ts.SyntaxKind.ExtendsKeyword);
    return andThen(isDerived ? 'nothing' : initialise(level), () => run(own));
  };

  const effectOf = (node: TS.Node): Effect => {
    if (ts.isFunctionLike(node)) return ts.isArrowFunction(node) && isExecutor(view, node) ? run(node) : 'nothing';
    if (ts.isClassLike(node) || ts.isTypeNode(node)) return 'nothing';
    if (ts.isThrowStatement(node)) return 'sets';
    if (ts.isReturnStatement(node)) return andThen(inOrder(childrenOf(ts, node)), () => 'returns');
    if (ts.isIfStatement(node) || ts.isConditionalExpression(node)) {
      const [condition, yes, no] = ts.isIfStatement(node)
        ? [node.expression, node.thenStatement, node.elseStatement]
        : [node.condition, node.whenTrue, node.whenFalse];
      return andThen(effectOf(condition), () => either([branch(condition, true, yes), branch(condition, false, no)]));
    }
    if (isAssignment(ts, node)) {
      if (isField(node.left)) return andThen(effectOf(node.right), () => store(node.right));
      if (assignedAt(ts, node.left) && node.operatorToken.kind === ts.SyntaxKind.EqualsToken)
        return andThen(inOrder([node.left, node.right]), () => run(memberAt(node.left, ts.isSetAccessor)));
    }
    if (ts.isBinaryExpression(node) && /^(?:&&|\|\||\?\?)=?$/.test(node.operatorToken.getText()))
      return andThen(effectOf(node.left), () => perhaps([node.right]));
    if (isField(node)) {
      const isGuarded = factsAt(view, node).some((fact) => fact.holds && isField(fact.condition));
      return isGuarded || testsPresence(view, node) ? 'nothing' : 'reads';
    }
    const parts = childrenOf(ts, node);
    const mayBeSkipped =
      ts.isIterationStatement(node, false) ||
      ts.isCaseBlock(node) ||
      ts.isTryStatement(node) ||
      ts.isLabeledStatement(node) ||
      ts.isOptionalChain(node);
    if (mayBeSkipped) return perhaps(parts);
    if (!ts.isCallExpression(node)) return inOrder(parts);
    return andThen(inOrder(parts), () =>
      node.expression.kind === SuperKeyword
        ? initialise(levelOf(node))
        : run(memberAt(node.expression, (it) => !ts.isAccessor(it))),
    );
  };

  return construct(0) === 'sets' ? write : undefined;
}
