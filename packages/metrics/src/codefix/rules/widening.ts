import type TS from 'typescript';
import { annotationOf, type Nullish, nullishIn, type View } from '../../typescript/analysis/nodes.js';
import { declarationAround } from '../../typescript/analysis/origins.js';
import { coreOf, elementSlotOf } from '../../typescript/analysis/slots.js';
import { overridesOf } from '../../typescript/analysis/uses.js';
import { type Draft, type Fix, insertion } from '../fix.js';

/** A written type that lacks `null` or `undefined`. */
export interface Gap {
  slot: TS.TypeNode;
  lacks: Nullish;
  /** The property may be absent, not just undefined. */
  optional?: boolean;
}

const DEEPEST = 3;

/** Where `slot` must be wider to hold `source`. Undefined if the two differ in more than null and undefined. */
export function gapsBetween(view: View, source: TS.Type, slot: TS.TypeNode | undefined, depth = 0): Gap[] | undefined {
  const { ts, checker } = view;
  if (!slot || depth > DEEPEST || ts.isTypePredicateNode(slot)) return undefined;
  const target = checker.getTypeFromTypeNode(slot);
  const isOptional =
    'questionToken' in slot.parent && slot.parent.questionToken !== undefined && !ts.isFunctionLike(slot.parent);
  const takesUndefined =
    isOptional && (ts.isParameter(slot.parent) || !view.program.getCompilerOptions().exactOptionalPropertyTypes);
  const gaps = nullishIn(ts, source)
    .filter(
      (it) => !checker.isTypeAssignableTo(it === 'null' ? checker.getNullType() : checker.getUndefinedType(), target),
    )
    .filter((it) => it === 'null' || !takesUndefined)
    .map((lacks): Gap => ({ slot, lacks }));
  const rest = checker.getNonNullableType(source);
  if (checker.isTypeAssignableTo(rest, target)) return gaps;
  const inner = innerGaps(view, rest, slot, depth + 1);
  // Inside a generic type the two cannot be compared as written. The trial will tell.
  if (!inner?.length) return gaps.length > 0 ? gaps : undefined;
  return [...gaps, ...inner];
}

/** The same for a member that has to fit the member of another type. */
export function memberGaps(view: View, source: TS.Symbol, target: TS.Node, depth = 0): Gap[] | undefined {
  const { ts, checker } = view;
  const type = checker.getTypeOfSymbol(source);
  const slot = annotationOf(ts, target);
  if (ts.isMethodDeclaration(target) || ts.isMethodSignature(target)) {
    const [signature, overload] = type.getCallSignatures();
    return signature && !overload ? gapsBetween(view, signature.getReturnType(), slot, depth) : undefined;
  }
  const gaps = gapsBetween(view, type, slot, depth);
  const isRequired = (ts.isPropertySignature(target) || ts.isPropertyDeclaration(target)) && !target.questionToken;
  if (!slot || !isRequired || !(source.flags & ts.SymbolFlags.Optional)) return gaps;
  const others = (gaps ?? []).filter((gap) => gap.slot !== slot || gap.lacks === 'null');
  return [...others, { slot, lacks: 'undefined', optional: true }];
}

/** The fixes that close these gaps, or none if one of them cannot be closed. */
export function widen(draft: Draft, gaps: readonly Gap[] | undefined, proven = false): Fix[] {
  const fixes = (gaps ?? [])
    .flatMap((gap) => withOverrides(draft, gap))
    .map((gap) => gap && fixFor(draft, gap, proven));
  return fixes.every((fix) => fix !== undefined) ? fixes : [];
}

export function makeOptional(property: TS.PropertyDeclaration | TS.PropertySignature, proven: boolean): Fix {
  return {
    kind: 'optional',
    subject: property,
    edits: [insertion(property, property.name.end, '?')],
    adds: 'undefined',
    proven,
  };
}

function innerGaps(view: View, source: TS.Type, slot: TS.TypeNode, depth: number): Gap[] | undefined {
  const { ts, checker } = view;
  const core = coreOf(view, slot);
  const element = source.getNumberIndexType();
  if (element)
    return checker.isArrayType(source) ? gapsBetween(view, element, elementSlotOf(view, core), depth) : undefined;
  if (ts.isFunctionTypeNode(core)) {
    const [signature] = source.getCallSignatures();
    return signature && gapsBetween(view, signature.getReturnType(), core.type, depth);
  }
  if (!((source.getSymbol()?.flags ?? 0) & ts.SymbolFlags.ObjectLiteral)) return undefined;
  const gaps = checker
    .getTypeFromTypeNode(core)
    .getProperties()
    .map((wanted) => {
      const given = source.getProperty(wanted.name);
      if (!given || checker.isTypeAssignableTo(checker.getTypeOfSymbol(given), checker.getTypeOfSymbol(wanted)))
        return [];
      return wanted.valueDeclaration && memberGaps(view, given, wanted.valueDeclaration, depth);
    });
  return gaps.every((list) => list !== undefined) ? gaps.flat() : undefined;
}

/** The compiler lets a method take less than the one it overrides, so only a change to both tests the bodies. */
function withOverrides(view: View, gap: Gap): (Gap | undefined)[] {
  const { ts, checker } = view;
  const parameter = gap.slot.parent;
  if (!ts.isParameter(parameter)) return [gap];
  const owner = parameter.parent;
  // Every function that is passed there would have to take more.
  if (ts.isTypeNode(owner) || ts.isCallSignatureDeclaration(owner) || ts.isConstructSignatureDeclaration(owner))
    return [undefined];
  const declarations = (owner.name && checker.getSymbolAtLocation(owner.name)?.declarations) ?? [];
  const siblings = ts.isConstructorDeclaration(owner) ? owner.parent.members : declarations;
  if (siblings.filter(({ kind }) => kind === owner.kind).length > 1) return [undefined];
  const type = gap.lacks === 'null' ? checker.getNullType() : checker.getUndefinedType();
  const index = owner.parameters.indexOf(parameter);
  const others = overridesOf(view, owner).flatMap((it) =>
    ts.isFunctionLike(it) ? (it.parameters[index]?.type ?? []) : [],
  );
  return [gap, ...others.flatMap((slot) => gapsBetween(view, type, slot) ?? [undefined])];
}

function fixFor(draft: Draft, { slot, lacks, optional }: Gap, proven: boolean): Fix | undefined {
  const { ts } = draft;
  const node = draft.original(ts.isParenthesizedTypeNode(slot) ? slot.type : slot);
  if (!node) return undefined;
  const { parent } = node;
  const subject = declarationAround(draft, node);
  const isExact = draft.program.getCompilerOptions().exactOptionalPropertyTypes;
  const startsUnset = ts.isPropertyDeclaration(parent) && !parent.initializer && !isExact;
  if (
    lacks === 'undefined' &&
    (optional || startsUnset) &&
    (ts.isPropertyDeclaration(parent) || ts.isPropertySignature(parent))
  ) {
    const isPlain = !parent.questionToken && !(ts.isPropertyDeclaration(parent) && parent.exclamationToken);
    return isPlain ? makeOptional(parent, proven) : undefined;
  }
  // Where a function type and its return type end together, the inner one's edits come first.
  const [start, order] = [node.getStart(), -4 * node.getStart()];
  const edits = [insertion(node, node.end, ` | ${lacks}`, order + (lacks === 'null' ? 1 : 2))];
  const isLoose = ts.isFunctionTypeNode(node) || ts.isConstructorTypeNode(node) || ts.isConditionalTypeNode(node);
  if (isLoose || ts.isArrayTypeNode(parent)) {
    edits.push(insertion(node, start, '(', -node.end), insertion(node, node.end, ')', order + (isLoose ? 0 : 3)));
  }
  return { kind: lacks, subject, edits, adds: lacks, proven };
}
