// Decides whether a value of one version's type can stand where the other's is expected.

import { groupBy } from '@ralph/core/internal';
import type TS from 'typescript';
import {
  argumentsOf,
  arityOf,
  hasDeclaredMembers,
  hasFlag,
  isObject,
  isPlaceholder,
  isReference,
  keyOf,
  membersOn,
  partsOf,
} from './shapes.js';
import type { Versions } from './versions.js';

/** Whether values go `out` to a caller, so that the new type has to fit the old, or come `in` from one. */
export type Way = 'in' | 'out';

/** A value of the type `source` is used as a `target`. */
export interface Flow {
  source: TS.Type;
  target: TS.Type;
  way: Way;
}

/** A type may unfold for ever, as `Box<T>` does that holds a `Box<T[]>`. */
const DEEPEST = 40;
/** Each method of a generic type may give another, so only this many are taken apart inside each other. */
const MOST_OPEN = 2;

export function reversed({ source, target, way }: Flow): Flow {
  return { source: target, target: source, way: way === 'in' ? 'out' : 'in' };
}

/**
 * The compiler's assignability decides. It cannot be asked about whole types: it takes two versions of a class with a
 * private member for strangers, lets a method's parameter narrow, and would blame one changed field on all that mention
 * it. So types are taken apart as far as both have the same shape, and the two versions of a named type count as equal.
 * Those go to `reach`, to be compared once by themselves.
 */
export class Fit {
  readonly #versions: Versions;
  readonly #reach: (flow: Flow) => void;
  readonly #known = new Map<TS.Type, Map<TS.Type, boolean>>();
  readonly #unions = new Map<TS.Type, Map<unknown, TS.Type[]>>();
  #depth = 0;
  #open = 0;

  constructor(versions: Versions, reach: (flow: Flow) => void) {
    this.#versions = versions;
    this.#reach = reach;
  }

  /** `any` fits everything, so what had no type cannot break. */
  holds(flow: Flow): boolean {
    const { source, target } = flow;
    if (source === target || (source.flags | target.flags) & this.#versions.ts.TypeFlags.Any) return true;
    const known = this.#known.get(source) ?? new Map<TS.Type, boolean>();
    this.#known.set(source, known);
    if (!known.has(target) && this.#depth < DEEPEST) {
      known.set(target, true);
      this.#depth++;
      known.set(target, this.#areTwins(flow) || this.holdsInside(flow));
      this.#depth--;
    }
    return known.get(target) ?? true;
  }

  /** Looks into the types even if they are two versions of one declaration. */
  holdsInside(flow: Flow): boolean {
    const versions = this.#versions;
    const { ts, checker } = versions;
    const { source, target, way } = flow;
    if (source.isUnion()) return this.#all(source.types, (member) => this.holds({ ...flow, source: member }));
    if (target.isUnion()) {
      const kin = this.#membersByKey(target).get(this.#kindOf(source));
      const fits = (member: TS.Type): boolean => this.holds({ ...flow, target: member });
      if (kin) return kin.some(fits);
      const isPlain = !(source.flags & (ts.TypeFlags.StructuredType | ts.TypeFlags.Instantiable));
      return this.#isAssignable(flow) || (!isPlain && (target.types.some(fits) || this.#holdsByConstraint(flow)));
    }
    const [parts, others] = [source, target].map((type) =>
      type.isIntersection() ? type.types : partsOf(versions, type),
    );
    if (parts && source.flags === target.flags && parts.length === others?.length && this.#pairwise(parts, others, way))
      return true;
    if (target.isIntersection()) return this.#all(target.types, (member) => this.holds({ ...flow, target: member }));
    if (source.isTypeParameter() && target.isTypeParameter() && this.#placeOf(source) === this.#placeOf(target))
      return true;
    if ((source.flags | target.flags) & ts.TypeFlags.Instantiable)
      return this.#isAssignable(flow) || this.#holdsByConstraint(flow);
    if (!isObject(versions, target) || !(isObject(versions, source) || source.isIntersection()))
      return this.#isAssignable(flow);
    if (checker.isArrayLikeType(target) && isReference(versions, source) && this.#isBuiltIn(target)) {
      const isSameKind = isReference(versions, target) && source.target === target.target;
      const isLoosened = checker.isArrayType(source) && target.getSymbol()?.name === 'ReadonlyArray';
      if (isSameKind || isLoosened)
        return this.#pairwise(argumentsOf(versions, source), argumentsOf(versions, target), way);
    }
    if (this.#isBuiltIn(target) && !hasFlag(versions, target, ts.ObjectFlags.Anonymous | ts.ObjectFlags.Mapped)) {
      const isSameKind = source.getSymbol() && source.getSymbol() === target.getSymbol();
      return isSameKind
        ? this.#pairwise(argumentsOf(versions, source), argumentsOf(versions, target), way)
        : this.#isAssignable(flow);
    }
    return this.#holdsByMembers(flow);
  }

  #holdsByMembers(flow: Flow): boolean {
    const versions = this.#versions;
    const { source, target, way } = flow;
    const [given, wanted] = [
      source.aliasTypeArguments ?? argumentsOf(versions, source),
      target.aliasTypeArguments ?? argumentsOf(versions, target),
    ];
    const opens = Number(wanted.length > 0);
    if (opens && this.#open === MOST_OPEN)
      return (given.length === wanted.length && this.#pairwise(given, wanted, way)) || this.#isAssignable(flow);
    this.#open += opens;
    const members = membersOn(versions, source);
    const fitsAll = this.#all([...membersOn(versions, target)], ([name, member]) =>
      this.holdsForMember(members.get(name), member, way),
    );
    const serves = this.holdsForCalls(flow);
    this.#open -= opens;
    return fitsAll && serves;
  }

  /** `given` is the source's member of the same name, if it has one. */
  holdsForMember(given: TS.Symbol | undefined, wanted: TS.Symbol, way: Way): boolean {
    const { ts, checker } = this.#versions;
    const isOptional = ({ flags }: TS.Symbol): boolean => (flags & ts.SymbolFlags.Optional) !== 0;
    // A caller may read a member that is gone, even an optional one.
    if (!given) return way === 'in' && isOptional(wanted);
    const [source, target] = [checker.getTypeOfSymbol(given), checker.getTypeOfSymbol(wanted)];
    if (way === 'in' ? isPlaceholder(this.#versions, given, source) : isPlaceholder(this.#versions, wanted, target))
      return true;
    return this.holds({ source, target, way }) && (isOptional(wanted) || !isOptional(given));
  }

  /** Calls, `new` and index signatures. */
  holdsForCalls(flow: Flow): boolean {
    const { ts, checker } = this.#versions;
    const { source, target, way } = flow;
    const serves = this.#all([ts.SignatureKind.Call, ts.SignatureKind.Construct], (kind) => {
      const [given, wanted] = [checker.getSignaturesOfType(source, kind), checker.getSignaturesOfType(target, kind)];
      return this.#all([...wanted.entries()], ([at, signature]) => {
        // A call takes the first overload that accepts its arguments. Where the lists line up, that is the same one.
        const twin = given.length === wanted.length ? given.slice(at, at + 1) : [];
        const chosen = [...twin, ...given].find((each) => this.#accepts(each, signature, way));
        return chosen !== undefined && this.#returns(chosen, signature, way);
      });
    });
    const indexes = this.#all(checker.getIndexInfosOfType(target), ({ keyType, type }) => {
      const given = checker.getIndexInfosOfType(source).find((it) => checker.isTypeAssignableTo(keyType, it.keyType));
      return given ? this.holds({ source: given.type, target: type, way }) : way === 'in' && this.#isAssignable(flow);
    });
    return serves && indexes;
  }

  #accepts(given: TS.Signature, wanted: TS.Signature, way: Way): boolean {
    const { ts } = this.#versions;
    const [has, needs] = [arityOf(this.#versions, given), arityOf(this.#versions, wanted)];
    if (has.least > needs.least || (way === 'out' && has.most < needs.most)) return false;
    const count = Math.min(Math.max(given.parameters.length, wanted.parameters.length), has.most, needs.most);
    // The compiler lets a caller's own method take less than it is given.
    const isLenient = way === 'in' && wanted.declaration?.kind === ts.SyntaxKind.MethodSignature;
    const takes = this.#all([...Array(count).keys()], (at) => {
      const old = (way === 'in' ? given : wanted).parameters[at];
      if (old && isPlaceholder(this.#versions, old, this.#versions.checker.getTypeOfSymbol(old))) return true;
      const flow = { source: given.getTypeParameterAtPosition(at), target: wanted.getTypeParameterAtPosition(at), way };
      return this.holds(reversed(flow)) || (isLenient && this.holds(flow));
    });
    return takes && this.holdsForConstraints(given.typeParameters, wanted.typeParameters, way);
  }

  /** A type parameter takes types as a parameter takes values. */
  holdsForConstraints(given: readonly TS.Type[] = [], wanted: readonly TS.Type[] = [], way: Way = 'out'): boolean {
    const { ts, checker } = this.#versions;
    const constraintOf = (type: TS.Type | undefined): TS.Type | undefined => {
      const node = type?.getSymbol()?.declarations?.find(ts.isTypeParameterDeclaration)?.constraint;
      return node && checker.getTypeFromTypeNode(node);
    };
    return this.#all([...wanted.entries()], ([at, parameter]) => {
      const [source, target] = [constraintOf(given[at]), constraintOf(parameter)];
      if (!given[at]) return way === 'in';
      if (!source || !target) return !source || (source.flags & (ts.TypeFlags.Any | ts.TypeFlags.Unknown)) !== 0;
      return this.holds(reversed({ source, target, way }));
    });
  }

  #returns(given: TS.Signature, wanted: TS.Signature, way: Way): boolean {
    const { ts, checker } = this.#versions;
    const [has, needs] = [given, wanted].map((it) => checker.getTypePredicateOfSignature(it)?.type);
    if (needs) return has !== undefined && this.holds({ source: has, target: needs, way });
    const [source, target] = [given.getReturnType(), wanted.getReturnType()];
    return (target.flags & ts.TypeFlags.Void) !== 0 || this.holds({ source, target, way });
  }

  /** Whether both are the same declaration with the same type arguments. If so, it is reached. */
  #areTwins(flow: Flow): boolean {
    const versions = this.#versions;
    const { ts, checker } = versions;
    const { source, target, way } = flow;
    const isAlias = source.aliasSymbol !== undefined && target.aliasSymbol !== undefined;
    const [from, to] = isAlias ? [source.aliasSymbol, target.aliasSymbol] : [source.getSymbol(), target.getSymbol()];
    if (!from || !to || keyOf(versions, from) !== keyOf(versions, to)) return false;
    if (!isAlias && source.flags & (ts.TypeFlags.EnumLike | ts.TypeFlags.UniqueESSymbol)) return true;
    const { ClassOrInterface, Reference, Instantiated } = ts.ObjectFlags;
    const isNamed = isAlias || hasFlag(versions, source, ClassOrInterface | Reference);
    const isStatic = (from.flags & (ts.SymbolFlags.Class | ts.SymbolFlags.Module | ts.SymbolFlags.Enum)) !== 0;
    if (!isNamed && (!isStatic || !isObject(versions, source) || hasFlag(versions, source, Instantiated))) return false;
    const [given = [], wanted = []] = [source, target].map((it) =>
      isAlias ? it.aliasTypeArguments : argumentsOf(versions, it),
    );
    // What a type such as `Partial<Options>` makes of its arguments shows only in its members.
    const isMapped = hasFlag(versions, target, ts.ObjectFlags.Mapped) && !partsOf(versions, target);
    const isCopy = isMapped && given.length > 0 && hasDeclaredMembers(target) && target.getProperties().length > 0;
    if (isCopy && given.length === wanted.length && given.every((it, at) => this.#isSameName(it, wanted[at]))) {
      this.#reach(flow);
      return true;
    }
    if ((given.length > 0 && (isMapped || this.#isBuiltIn(target))) || given.length !== wanted.length) return false;
    const back = reversed(flow).way;
    if (!this.#pairwise(given, wanted, way) || !this.#pairwise(wanted, given, back)) return false;
    const declared = {
      source: checker.getDeclaredTypeOfSymbol(from),
      target: checker.getDeclaredTypeOfSymbol(to),
      way,
    };
    if (from !== to) this.#reach(isNamed ? declared : flow);
    return true;
  }

  #isSameName(first: TS.Type, second: TS.Type | undefined): boolean {
    const { checker } = this.#versions;
    return first === second || (!!second && checker.typeToString(first) === checker.typeToString(second));
  }

  /** A type parameter is read as its constraint. A new one, which a call infers, also takes all that that does. */
  #holdsByConstraint(flow: Flow): boolean {
    const { ts, checker } = this.#versions;
    const { source, target, way } = flow;
    if (source.flags & ts.TypeFlags.Instantiable) {
      const constraint = checker.getBaseConstraintOfType(source);
      return !!constraint && constraint !== source && this.holds({ ...flow, source: constraint });
    }
    if (way === 'out' || !target.isTypeParameter()) return false;
    const constraint = checker.getBaseConstraintOfType(target);
    return !constraint || this.holds({ ...flow, target: constraint });
  }

  /** A type parameter may be renamed, so it is known by its owner's kind and its position. */
  #placeOf(parameter: TS.Type): string | undefined {
    const { ts } = this.#versions;
    const node = parameter.getSymbol()?.declarations?.find(ts.isTypeParameterDeclaration);
    const owner = node?.parent;
    const all = owner && 'typeParameters' in owner ? owner.typeParameters : undefined;
    return node && `${ts.isFunctionLike(owner)} ${all?.findIndex((it) => it === node)}`;
  }

  /** Is equal for the members of two unions that are worth comparing. */
  #kindOf(type: TS.Type): unknown {
    if (type.flags & this.#versions.ts.TypeFlags.TypeParameter) return `parameter ${this.#placeOf(type)}`;
    const symbol = type.getSymbol();
    if (symbol && !symbol.name.startsWith('__')) return keyOf(this.#versions, symbol);
    return keyOf(this.#versions, type.aliasSymbol) ?? type;
  }

  #membersByKey(union: TS.UnionType): Map<unknown, TS.Type[]> {
    const known = this.#unions.get(union) ?? groupBy(union.types, (type) => this.#kindOf(type));
    this.#unions.set(union, known);
    return known;
  }

  #isBuiltIn(type: TS.Type): boolean {
    const file = type.getSymbol()?.declarations?.[0]?.getSourceFile();
    const { program, checker } = this.#versions;
    return file ? program.isSourceFileDefaultLibrary(file) : checker.isTupleType(type);
  }

  #isAssignable({ source, target }: Flow): boolean {
    return this.#versions.checker.isTypeAssignableTo(source, target);
  }

  #pairwise(sources: readonly TS.Type[], targets: readonly TS.Type[], way: Way): boolean {
    return this.#all([...sources.entries()], ([at, source]) =>
      this.holds({ source, target: targets[at] ?? source, way }),
    );
  }

  /** It goes on past a failure, since each item may reach declarations that nothing else does. */
  #all<T>(items: readonly T[], test: (item: T) => boolean): boolean {
    return items.map(test).every(Boolean);
  }
}
