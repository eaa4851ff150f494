import type TS from 'typescript';
import { type ChangedUnits, type Finder, marksIn } from '../../attempt/index.js';
import { placeOf, type Source, textOf, unwrap } from '../../typescript/syntax/index.js';

const ENDS_LIFE =
  'dispose|destroy|destruct|close|tear ?down|clean ?up|shut ?down|release|free|finali[sz]e|terminate|' +
  'unmount|unload|uninit|deinit|deactivate|detach|disconnect';
/** Matches the words of a name: `dispose`, `ngOnDestroy`, `disposeBuffers` and `afterEach`, but not `closeMenu`. */
const TEARDOWN = new RegExp(
  `^(?:dispose|destroy|tear ?down)\\b|^after (?:each|all)$|^(?!is |has |can )(?:.* )?(?:${ENDS_LIFE})(?:e?d)?(?: (?:all|a?sync|callback|impl|internal))?$`,
);

/**
 * Each `null!` or `undefined!` where a teardown method already assigned that value. Nothing uses an object after its
 * end, and a nullable type would only put a `!` on every use before it.
 */
export function clearedInTeardown(units: ChangedUnits): Set<TS.Node> {
  const old = new Set(marksIn(units.before, clearing).map(({ key }) => key));
  return new Set(marksIn(units.after, clearing).flatMap(({ node, key }) => (old.has(key) ? node : [])));
}

const clearing: Finder = (node, source) => {
  const { ts } = source;
  const { parent } = node;
  if (!ts.isBinaryExpression(parent) || parent.right !== node) return false;
  const value = unwrap(ts, parent.right);
  const isNothing = value.kind === ts.SyntaxKind.NullKeyword || (ts.isIdentifier(value) && value.text === 'undefined');
  if (!isNothing || parent.operatorToken.kind !== ts.SyntaxKind.EqualsToken) return false;
  const owner = ts.findAncestor(node, (it) => ts.isFunctionLike(it) && isTeardown(it, source));
  return owner && `${placeOf(ts, node)} ${textOf(source, parent.left).replaceAll(' !', '')} ${value.getText()}`;
};

/** A callback goes by the name of what it is given to, as in `onUnmounted(() => …)`. */
function isTeardown(owner: TS.SignatureDeclaration, { ts }: Source): boolean {
  const { parent } = owner;
  const name = ts.isCallExpression(parent) ? parent.expression : ts.getNameOfDeclaration(owner);
  const words =
    name
      ?.getText()
      .split('.')
      .at(-1)
      ?.match(/[A-Z]?[a-z]+/g) ?? [];
  return TEARDOWN.test(words.join(' ').toLowerCase());
}
