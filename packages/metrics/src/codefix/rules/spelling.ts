import type TS from 'typescript';
import { membersOf, type View } from '../../typescript/analysis/nodes.js';

/** A type as source text. Names that are not in scope read `import("./file").Name` until `written` resolves them. */
export function spell(view: View, type: TS.Type, at: TS.Node): string | undefined {
  const { ts, checker } = view;
  if (holdsAny(view, type, 0)) return undefined;
  const isNamed = type.aliasSymbol !== undefined || (type.isUnion() && type.types.every((it) => it.isLiteral()));
  const wide = checker.getWidenedType(isNamed ? type : checker.getBaseTypeOfLiteralType(type));
  return checker.typeToString(wide, at, ts.TypeFormatFlags.NoTruncation);
}

/** One type for all these, if they agree but for null and undefined, or are a mix of strings and numbers. */
export function unite(types: readonly (string | undefined)[]): string | undefined {
  if (!types.every((type) => type !== undefined)) return undefined;
  const parts = new Set(types.flatMap((type) => (/=>|[<({]/.test(type) ? splitNullish(type) : type.split(' | '))));
  const nullish = ['null', 'undefined'].filter((it) => parts.delete(it));
  if (parts.has('string')) for (const part of parts) if (part.startsWith('"')) parts.delete(part);
  const agree =
    parts.size === 1 || [...parts].every((it) => /^(string|number|".*")$/.test(it)) || new Set(types).size === 1;
  if (parts.size === 0 || !agree) return undefined;
  return [...[...parts].map((it) => (nullish.length > 0 && isFunction(it) ? `(${it})` : it)), ...nullish].join(' | ');
}

export function arrayOf(type: string): string {
  return /^[^<{(]* \| |\| (null|undefined)$/.test(type) || isFunction(type) ? `(${type})[]` : `${type}[]`;
}

function splitNullish(type: string): string[] {
  const [, core = type, rest = ''] = (!isFunction(type) && /^(.*?)((?: \| null| \| undefined)+)$/.exec(type)) || [];
  return [/^\(\(.*=>.*\)$/.test(core) ? core.slice(1, -1) : core, ...rest.split(' | ').slice(1)];
}

function isFunction(type: string): boolean {
  return /^(new )?(<|\([^()]*\) =>)/.test(type);
}

/** An alias can hide it from the text. */
function holdsAny(view: View, type: TS.Type, depth: number): boolean {
  const { ts, checker } = view;
  if (type.flags & ts.TypeFlags.Any) return true;
  if (depth > 2) return false;
  const indexed = membersOf(type).flatMap((it) => checker.getIndexInfosOfType(it).map((info) => info.type));
  return [...indexed, ...(type.aliasTypeArguments ?? [])].some((it) => holdsAny(view, it, depth + 1));
}
