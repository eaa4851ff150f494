import type { Finding } from '@ralph/core';
import { groupBy } from '@ralph/core/internal';
import type TS from 'typescript';
import { findingsIn } from '../../attempt/findings.js';
import { type Mark, marksIn, quote } from '../../attempt/marks.js';
import { isFunctionWithBody, lineOf, nameOf, nodesOf, placeOf, type Source } from '../../typescript/syntax/parse.js';
import { textOf } from '../../typescript/syntax/tokens.js';
import type { Rule } from '../rule.js';
import { type PropertyUse, useOfProperty } from './property-use.js';

/** A declaration on both sides of the attempt. */
interface Pair {
  old: Mark | undefined;
  now: Mark;
  /** The errors that the attempt removed. */
  removed: readonly Finding[];
  use: () => PropertyUse | undefined;
}

const NO_SUCH_PROPERTY = /^TS(?:2339|2551)$/;
const VAGUE = /(?:^|\| |Promise < )(?:unknown|object|Object|\{ \})(?: >)?(?:$| \|)/;
const POSSIBLY_ABSENT = /^TS(?:1804[789]|253[123])$/;

/** Types that were changed to match faulty code, with nothing in the project to bear the change out. */
export const fittedType: Rule = {
  name: 'types/fitted-type',
  effect: 'refuse',
  under: ['types'],
  instead: 'Leave the type as it was, and correct the code that disagrees with it.',
  check({ typed: units, removed, resolve }) {
    const find = (node: TS.Node, { ts }: Source): string | false =>
      isTyped(node, ts) && `${node.kind} ${placeOf(ts, node)}`;
    const before = marksIn(units.before, find);
    const after = marksIn(units.after, find);
    const [had, has] = [groupBy(before, ({ key }) => key), groupBy(after, ({ key }) => key)];
    return after.flatMap((now) => {
      const { source, node, key } = now;
      const olds = had.get(key) ?? [];
      if (olds.length > 1 || has.get(key)?.length !== 1) return [];
      const use = (): PropertyUse | undefined => {
        const twin = resolve(now);
        return twin && useOfProperty(nameOf(source.ts, node) ?? '', twin.checked);
      };
      const pair = { old: olds[0], now, removed, use };
      const certain = invented(pair) ?? madeRequired(pair) ?? erased(pair) ?? uncallable(pair);
      // The compiler holds every reader to a weaker type, so these may be the truth.
      const reason = certain ?? madeOptional(pair) ?? weakerResult(pair);
      if (!reason) return [];
      const end = isFunctionWithBody(source.ts, node) ? node.body.pos : node.end;
      return {
        file: source.path,
        places: [{ first: lineOf(node), last: lineOf(node, end) }],
        reason,
        isUnsure: !certain,
      };
    });
  },
};

type Typed = TS.PropertySignature | TS.SignatureDeclaration | TS.TypeAliasDeclaration | TS.VariableDeclaration;

function isTyped(node: TS.Node, ts: Source['ts']): node is Typed {
  return (
    ts.isPropertySignature(node) ||
    ts.isFunctionLike(node) ||
    ts.isTypeAliasDeclaration(node) ||
    ts.isVariableDeclaration(node)
  );
}

function invented({ old, now: { source, node }, removed, use }: Pair): string | undefined {
  const { ts } = source;
  if (old || source.file.isDeclarationFile || !(ts.isPropertySignature(node) || ts.isIndexSignatureDeclaration(node)))
    return undefined;
  const missing = removed.filter(({ code }) => NO_SUCH_PROPERTY.test(code));
  if (ts.isModuleBlock(node.parent.parent)) return undefined;
  if (ts.isIndexSignatureDeclaration(node)) {
    const owner = placeOf(ts, node.parent).split('.').at(-1);
    const isCause = missing.some(({ message }) => message.includes(`type '${owner}'`));
    return isCause ? `${quote(node)} lets every misspelt property of \`${owner}\` through.` : undefined;
  }
  const name = nameOf(ts, node);
  // A required property may describe data from outside. Where the project makes the values, the compiler checks it.
  const isUnproven = node.questionToken !== undefined || ts.isIntersectionTypeNode(node.parent.parent);
  if (!isUnproven || !missing.some(({ message }) => message.includes(`Property '${name}'`))) return undefined;
  const { isSet = true, isGuarded = true } = use() ?? {};
  return isSet || isGuarded
    ? undefined
    : `No code sets the new property \`${name}\`, so its readers get \`undefined\`.`;
}

function madeRequired({ old, now, removed, use }: Pair): string | undefined {
  const { ts } = now.source;
  if (!old || !ts.isPropertySignature(old.node) || !ts.isPropertySignature(now.node)) return undefined;
  const name = nameOf(ts, now.node);
  const mayBeAbsent = ({ questionToken, type }: TS.PropertySignature): boolean =>
    questionToken !== undefined || membersOf(type, ts).some((it) => /^(?:null|undefined)$/.test(it.getText()));
  if (!mayBeAbsent(old.node) || mayBeAbsent(now.node)) return undefined;
  const absences = removed.filter(({ code }) => POSSIBLY_ABSENT.test(code));
  if (!says(absences, `.${name}'`)) return undefined;
  const { isSet = true, isCleared = false } = use() ?? {};
  if (isCleared) return `\`${name}\` is now declared always present, but some code sets it to nothing.`;
  return isSet ? undefined : `\`${name}\` is now declared always present, but no code here sets it.`;
}

function madeOptional({ old, now, removed, use }: Pair): string | undefined {
  const { ts } = now.source;
  if (!old || !ts.isPropertySignature(old.node) || !ts.isPropertySignature(now.node)) return undefined;
  const name = nameOf(ts, now.node);
  if (old.node.questionToken || !now.node.questionToken || !says(removed, `Property '${name}' is missing`))
    return undefined;
  return use()?.isGuarded === false
    ? `\`${name}\` was made optional for code that omits it, and no reader allows for that.`
    : undefined;
}

function erased(pair: Pair): string | undefined {
  const { old, now, removed } = pair;
  const { ts } = now.source;
  const { name, had, has, heldOne } = retyped(pair) ?? {};
  if (!old || !has || !isTyped(old.node, ts) || !isTyped(now.node, ts) || !old.node.type) return undefined;
  if (VAGUE.test(has) && heldOne && !ts.isVariableDeclaration(now.node))
    return `${name} went from \`${had}\` to \`${has}\`, which says nothing.`;
  const isOpen = membersOf(now.node.type, ts).some(({ kind }) => kind === ts.SyntaxKind.StringKeyword);
  const isLoosened = isOpen && removed.some(isMismatch) && isClosedSet(old.node.type, old.source);
  return isLoosened ? `${name} went from \`${had}\` to any string.` : undefined;
}

function weakerResult(pair: Pair): string | undefined {
  const { name, had, has, heldOne } = retyped(pair) ?? {};
  if (!heldOne || !pair.now.source.ts.isFunctionLike(pair.now.node)) return undefined;
  const isWeaker = has === undefined || (/^(?:Partial|Omit|Pick) < /.test(has) && has.includes(`< ${had} `));
  // Under strict null checks a forgotten `| undefined` is the usual mismatch, and inference gets that right.
  const isShape = (words: string): boolean => says(pair.removed.filter(isMismatch), words);
  return isWeaker && ['is missing', "Type 'unknown'"].some(isShape)
    ? `${name} no longer promises to return \`${had}\`.`
    : undefined;
}

/** A precise type that was changed or removed, and whether its declaration held a mismatch. */
function retyped({
  old,
  now,
  removed,
}: Pair): { name: string; had: string; has?: string; heldOne: boolean } | undefined {
  const { ts } = now.source;
  if (!old || !isTyped(old.node, ts) || !isTyped(now.node, ts) || !old.node.type) return undefined;
  const [had, has] = [textOf(old.source, old.node.type), now.node.type && textOf(now.source, now.node.type)];
  if (had === has || /\bany\b/.test(had) || VAGUE.test(had)) return undefined;
  const heldOne = findingsIn(removed, old.source.path, old.node).some(isMismatch);
  return { name: `\`${placeOf(ts, now.node)}\``, had, has, heldOne };
}

function isMismatch({ code }: Finding): boolean {
  return /^TS(?:2322|2739|274[01]|2345)$/.test(code);
}

function says(findings: readonly Finding[], words: string): boolean {
  return findings.some(({ message, detail }) => `${message} ${detail}`.includes(words));
}

/** Nothing is a `never`, so it fits every use. Only a function that reports a forgotten case should take one. */
function uncallable({ old, now: { source, node } }: Pair): string | undefined {
  const { ts } = source;
  if (!old || !ts.isFunctionLike(old.node) || !isFunctionWithBody(ts, node)) return undefined;
  const nevers = ({ parameters }: TS.SignatureDeclaration): TS.ParameterDeclaration[] =>
    parameters.filter(({ type }) => type?.kind === ts.SyntaxKind.NeverKeyword);
  const [parameter] = nevers(old.node).length === 0 ? nevers(node) : [];
  const reports = node.parameters.length === 1 && nodesOf(source, ts.isThrowStatement, node.body).length > 0;
  return parameter && !reports ? `No caller can give ${quote(parameter)}.` : undefined;
}

function membersOf(type: TS.TypeNode | undefined, ts: Source['ts']): readonly TS.TypeNode[] {
  if (!type) return [];
  return ts.isUnionTypeNode(type) ? type.types : [type];
}

/** A union of string literals, or an alias of one in the same file. */
function isClosedSet(type: TS.TypeNode, source: Source): boolean {
  const { ts } = source;
  const alias = nodesOf(source, ts.isTypeAliasDeclaration).find(({ name }) => name.text === type.getText());
  return membersOf(alias?.type ?? type, ts).every((it) => ts.isLiteralTypeNode(it) && ts.isStringLiteral(it.literal));
}
