import type { Evidence } from '@ralph/core';
import { oneLine, some } from '@ralph/core/base';
import type { Edit } from '../../attempt/edits.js';
import { hunksOf, type Side } from '../../attempt/hunks.js';
import { nodeAt } from '../../typescript/analysis/nodes.js';
import { lineOf, type Source } from '../../typescript/syntax/parse.js';
import { changedLineNear } from '../changes/lines.js';
import type { Check } from '../checked.js';
import { type Member, surfaceOf } from './surface.js';

interface Changed {
  member: Member;
  side: Side;
  text: string;
  /** For a change that hardly bears on callers, the heading under which a file's are listed together. */
  heading?: string;
}

const MOST_PER_ITEM = 4;

/** One item for each exported declaration whose type changed, with the minor changes of a file gathered into one or two. */
export function apiEvidence({ change, before, after }: Edit, check: Check): Evidence[] {
  if (!before || !after) return [];
  const [old, now] = [surfaceOf(before), surfaceOf(after)];
  const [oldOwners, newOwners] = [old, now].map((members) => new Set([...members.values()].map(({ owner }) => owner)));
  const changes: Changed[] = [];
  for (const [key, member] of now) {
    const twin = old.get(key);
    const isInOldSignature =
      !/[(<]/.test(key) || [...old.keys()].some((it) => it.startsWith(key.replace(/[(<].*/, '(')));
    if (!twin && member.isDemand && oldOwners?.has(member.owner) && isInOldSignature) {
      changes.push({ member, side: 'after', text: `\`${member.name}\` is new and required` });
    }
    if (!twin || (twin.node.getText() === member.node.getText() && twin.written === member.written)) continue;
    const isComparable = twin.written !== undefined && member.written !== undefined;
    const [was, is] = isComparable
      ? [twin.written, member.written]
      : [typeOf(twin, before, 'before', check), typeOf(member, after, 'after', check)];
    if (was === undefined || is === undefined || (sameType(was, is) && twin.isOptional === member.isOptional)) continue;
    const wasUntyped = twin.written === undefined && /\bany\b|^(?:\{\}|null|undefined|never\[\])$/.test(was);
    // What the compiler now infers in place of `any` is nobody's claim.
    if (wasUntyped && member.written === undefined) continue;
    const heading = wasUntyped
      ? 'Newly typed'
      : takesMore(twin, member, was, is)
        ? 'Parameters that take more'
        : undefined;
    changes.push({ member, side: 'after', text: describe(twin, member, was, is, wasUntyped), heading });
  }
  const gone = [...old].filter(([key, { owner }]) => !now.has(key) && newOwners?.has(owner) && !key.includes('<'));
  for (const [, member] of gone) changes.push({ member, side: 'before', text: `\`${member.name}\` is gone` });

  const groups = new Map<string, Changed[]>();
  for (const it of changes) {
    const key = it.heading ?? it.member.owner;
    groups.set(key, [...(groups.get(key) ?? []), it]);
  }
  return [...groups.values()].flatMap((group) => {
    const [first] = group;
    if (!first) return [];
    const list = some(
      group.map(({ text }) => text),
      MOST_PER_ITEM,
    ).join('; ');
    const line = changedLineNear(hunksOf(change), first.side, lineOf(first.member.node));
    return { kind: 'api', file: change.path, line, detail: first.heading ? `${first.heading}: ${list}.` : `${list}.` };
  });
}

function describe(twin: Member, member: Member, was: string, is: string, wasUntyped: boolean): string {
  const [name, old, now] = [member.name, was, is].map((it) => `\`${oneLine(it, 90)}\``);
  const subject = member.name.endsWith('()') ? `${name} returns` : `${name}:`;
  const need = twin.isOptional === member.isOptional ? '' : `, now ${member.isOptional ? 'optional' : 'required'}`;
  return `${subject} ${wasUntyped || sameType(was, is) ? now : `${old} → ${now}`}${need}`;
}

/** A parameter that takes all it took, and `null` or `undefined` besides. */
function takesMore(twin: Member, member: Member, was: string, is: string): boolean {
  const withoutAbsent = (text: string): string => text.replace(/ ?\| ?(?:null|undefined)\b/g, '');
  const isWider = is.length >= was.length && sameType(withoutAbsent(was), withoutAbsent(is));
  return /[^(]\)$/.test(member.name) && isWider && (member.isOptional || !twin.isOptional);
}

/** Layout and the order of a union do not count. */
function sameType(first: string, second: string): boolean {
  const plain = (text: string): string =>
    text
      .replace(/[\s;,]/g, '')
      .replaceAll('"', "'")
      .split('|')
      .sort()
      .join('|');
  return plain(first) === plain(second);
}

/** As the compiler prints it, so that a written type and an inferred one can be compared. */
function typeOf({ node: unchecked, isOptional }: Member, source: Source, side: Side, check: Check): string | undefined {
  const { ts } = source;
  const isUntyped =
    ts.isParameter(unchecked) && !unchecked.type && !unchecked.initializer && ts.isIdentifier(unchecked.name);
  if (isUntyped && !ts.getJSDocType(unchecked)) return 'any';
  const checked = check(source, side);
  const node =
    checked &&
    ts.findAncestor(nodeAt(checked.file, unchecked.getStart(), unchecked.end), ({ kind }) => kind === unchecked.kind);
  if (!checked || !node) return undefined;
  const { checker } = checked;
  const type = ts.isFunctionLike(node)
    ? checker.getSignatureFromDeclaration(node)?.getReturnType()
    : checker.getTypeAtLocation(node);
  const text =
    type && checker.typeToString(checker.getBaseTypeOfLiteralType(type), undefined, ts.TypeFormatFlags.NoTruncation);
  return isOptional ? text?.replace(/ \| undefined$/, '') : text;
}
