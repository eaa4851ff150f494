// Walks all that a package's entry points reach, and finds the declarations that no longer serve an old caller.
import type TS from 'typescript';
import { Fit, type Flow, reversed, type Way } from './fit.js';
import {
  hasDeclaredMembers,
  hasFlag,
  hasModifierFlag,
  isObject,
  isPlaceholder,
  isWritable,
  membersOn,
  partsOf,
} from './shapes.js';
import type { Versions } from './versions.js';

/** The two versions of one declaration. */
interface Pair {
  old: TS.Symbol;
  now: TS.Symbol;
}

export type Break =
  | ({ kind: 'changed'; was: TS.Type; is: TS.Type } & Pair)
  | ({ kind: 'type-parameters' } & Pair)
  /** It became `readonly`, `protected` or `abstract`. */
  | ({ kind: 'restricted'; word: string } & Pair)
  /** `owner` is the new version of what held it. */
  | { kind: 'gone'; old: TS.Symbol; owner: TS.Symbol | undefined }
  | { kind: 'required'; now: TS.Symbol };

/** A module has no new version if it is gone, or has lost its last export. */
export type Modules = Pick<Pair, 'old'> & Partial<Pair>;

/** At most one for each declaration, however many others mention it. */
export function breaksIn(versions: Versions, modules: readonly Modules[]): Break[] {
  const { ts, checker } = versions;
  const { SymbolFlags, ModifierFlags } = ts;
  const found = new Map<TS.Node | TS.Symbol, Break>();
  const queue: Flow[] = [];
  const queued = new Map<TS.Type, Set<TS.Type>>();
  const visited = new Set<TS.Symbol>();
  const fit = new Fit(versions, reach);

  function reach(flow: Flow): void {
    // A caller gets its instances from the package, so it never has to build one.
    const isInstance = flow.source.isClass();
    const own = isInstance && flow.way === 'in' ? reversed(flow) : flow;
    const targets = queued.get(own.source) ?? new Set();
    if (!targets.has(own.target)) queue.push(own);
    queued.set(own.source, targets.add(own.target));
  }

  function report(item: Break): void {
    const symbol = item.kind === 'gone' ? item.old : item.now;
    const key = symbol.declarations?.[0] ?? symbol;
    if (!found.has(key)) found.set(key, item);
  }

  function compareExports({ old, now }: Modules): void {
    const exportsOf = (module: TS.Symbol): TS.Symbol[] => {
      const assigned = module.exports?.get(ts.InternalSymbolName.ExportEquals);
      return assigned ? [assigned] : checker.getExportsOfModule(module);
    };
    const present = new Map((now ? exportsOf(now) : []).map((symbol) => [symbol.name, symbol]));
    for (const symbol of exportsOf(old).filter(
      ({ flags }) => !(flags & (SymbolFlags.ClassMember | SymbolFlags.Prototype)),
    )) {
      const twin = present.get(symbol.name);
      const [before, after] = [resolved(symbol), twin && resolved(twin)];
      const lacks = (meaning: TS.SymbolFlags): boolean =>
        !!(before.flags & meaning) && !((after?.flags ?? 0) & meaning);
      if (!after || lacks(SymbolFlags.Value) || lacks(SymbolFlags.Type))
        report({ kind: 'gone', old: symbol, owner: now });
      else if (before !== after && !visited.has(before)) compareExport({ old: before, now: after });
    }
  }

  function resolved(symbol: TS.Symbol): TS.Symbol {
    return symbol.flags & SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
  }

  function compareExport(pair: Pair): void {
    const { old, now } = pair;
    visited.add(old);
    if (old.flags & SymbolFlags.Module && now.flags & SymbolFlags.Module) compareExports(pair);
    if (old.flags & (SymbolFlags.Class | SymbolFlags.Interface | SymbolFlags.TypeAlias)) {
      const flow: Flow = {
        source: checker.getDeclaredTypeOfSymbol(now),
        target: checker.getDeclaredTypeOfSymbol(old),
        way: 'out',
      };
      // A caller that can name a type can both read such a value and write one.
      compareDeclared(pair, flow);
      if (!(old.flags & SymbolFlags.Class)) compareDeclared(pair, reversed(flow));
      if (!takesOldArguments(pair)) report({ kind: 'type-parameters', ...pair });
    }
    if (old.flags & SymbolFlags.Value & ~SymbolFlags.ValueModule) {
      const [target, source] = [checker.getTypeOfSymbol(old), checker.getTypeOfSymbol(now)];
      if (!isPlaceholder(versions, old, target)) compareDeclared(pair, { source, target, way: 'out' });
    }
    if (
      !hasModifierFlag(versions, old, ModifierFlags.Abstract) &&
      hasModifierFlag(versions, now, ModifierFlags.Abstract)
    )
      report({ kind: 'restricted', word: 'abstract', ...pair });
  }

  function takesOldArguments({ old, now }: Pair): boolean {
    const [before = [], after = []] = [old, now].map(({ declarations = [] }) =>
      declarations
        .flatMap((it) =>
          ts.isClassLike(it) || ts.isInterfaceDeclaration(it) || ts.isTypeAliasDeclaration(it)
            ? [it.typeParameters ?? []]
            : [],
        )
        .at(0),
    );
    const needed = (all: readonly TS.TypeParameterDeclaration[]): number => all.filter((it) => !it.default).length;
    const typesOf = (all: readonly TS.Node[]): TS.Type[] => all.map((it) => checker.getTypeAtLocation(it));
    return needed(after) <= needed(before) && fit.holdsForConstraints(typesOf(after), typesOf(before));
  }

  /** A type that the declaration writes out is compared member by member, so that each break has its own name. */
  function compareDeclared(pair: Pair, flow: Flow): void {
    const { source, target, way } = flow;
    const [was, is] = way === 'out' ? [target, source] : [source, target];
    const isOwnType = (symbol: TS.Symbol, type: TS.Type): boolean => {
      const named = type.aliasSymbol ?? type.getSymbol();
      return named === symbol || (!type.aliasSymbol && (!named || named.name.startsWith('__')));
    };
    const isSpelled = (type: TS.Type): boolean =>
      isObject(versions, type) &&
      !partsOf(versions, type) &&
      hasDeclaredMembers(type) &&
      !checker.isArrayLikeType(type);
    const isOwn = isOwnType(pair.old, was) || isOwnType(pair.now, is) || hasFlag(versions, is, ts.ObjectFlags.Mapped);
    const hasMembers = isOwn && isSpelled(was) && isSpelled(is);
    if (hasMembers) compareMembers(pair.now, flow);
    const isUntyped = ((was.flags | is.flags) & ts.TypeFlags.Any) !== 0;
    const holds = hasMembers ? fit.holdsForCalls(flow) : isOwn && !isUntyped ? fit.holdsInside(flow) : fit.holds(flow);
    if (!holds) report({ kind: 'changed', ...pair, was, is });
  }

  function compareMembers(owner: TS.Symbol, { source, target, way }: Flow): void {
    const [given, wanted] = [membersOn(versions, source), membersOn(versions, target)];
    for (const [name, member] of wanted) {
      const twin = given.get(name);
      if (twin) compareMember(way === 'out' ? { old: member, now: twin } : { old: twin, now: member }, way);
      else if (!fit.holdsForMember(twin, member, way))
        report(way === 'out' ? { kind: 'gone', old: member, owner } : { kind: 'required', now: member });
    }
    if (way === 'in') return;
    for (const [name, now] of given)
      if (!wanted.has(name) && hasModifierFlag(versions, now, ModifierFlags.Abstract))
        report({ kind: 'required', now });
  }

  function compareMember(pair: Pair, way: Way): void {
    const { old, now } = pair;
    if (old === now) return;
    const isField = old.valueDeclaration !== undefined && ts.isClassLike(old.valueDeclaration.parent);
    const ways: Way[] = isField && way === 'out' && isWritable(versions, old) ? ['out', 'in'] : [way];
    const holds = ways.map((it) =>
      it === 'out' ? fit.holdsForMember(now, old, it) : fit.holdsForMember(old, now, it),
    );
    if (holds.includes(false))
      report({ kind: 'changed', ...pair, was: checker.getTypeOfSymbol(old), is: checker.getTypeOfSymbol(now) });
    if (way === 'in') return;
    const gained = (flag: TS.ModifierFlags): boolean =>
      !hasModifierFlag(versions, old, flag) && hasModifierFlag(versions, now, flag);
    const restrictions = {
      protected: gained(ModifierFlags.Protected),
      abstract: gained(ModifierFlags.Abstract),
      readonly: isWritable(versions, old) && !isWritable(versions, now) && !(now.flags & SymbolFlags.Method),
    };
    for (const [word, isNew] of Object.entries(restrictions)) if (isNew) report({ kind: 'restricted', word, ...pair });
  }

  for (const pair of modules) compareExports(pair);
  for (const flow of queue) {
    const [source, target] = [flow.source, flow.target].map((type) => type.aliasSymbol ?? type.getSymbol());
    if (source && target)
      compareDeclared(flow.way === 'out' ? { old: target, now: source } : { old: source, now: target }, flow);
  }
  return [...found.values()];
}
