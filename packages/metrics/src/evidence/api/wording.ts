import { oneLine } from '@ralph/core/base';
import type TS from 'typescript';
import { placeOf } from '../../typescript/syntax/parse.js';
import type { Break } from './breaks.js';
import { unmarked, type Versions } from './versions.js';

const LONGEST = 110;
/** How much of what two long types share is shown on either side of their difference. */
const AROUND = 24;

/** Names the declaration, and says what became of it. */
export function describeBreak(versions: Versions, item: Break): { cause: string; detail: string } {
  const { ts, checker } = versions;
  const cause = `\`${nameFor(versions, item.kind === 'gone' ? item.old : item.now)}\``;
  if (item.kind === 'gone') return { cause, detail: `${cause} is gone.` };
  if (item.kind === 'required') return { cause, detail: `${cause} is new and required.` };
  if (item.kind === 'restricted') return { cause, detail: `${cause} is now \`${item.word}\`.` };
  const { old, now } = item;
  if (item.kind === 'type-parameters')
    return { cause, detail: `${cause}: ${contrast(parametersOf(ts, old), parametersOf(ts, now))}.` };

  const { NoTruncation, InTypeAlias, UseAliasDefinedOutsideCurrentScope } = ts.TypeFormatFlags;
  const print = (type: TS.Type, flags: number): string => {
    // A class or an interface would be printed as its name.
    const signatures = [...type.getCallSignatures(), ...type.getConstructSignatures()];
    const isNamed = (type.getSymbol()?.flags ?? 0) & (ts.SymbolFlags.Class | ts.SymbolFlags.Interface);
    const text =
      isNamed && flags && signatures.length > 0
        ? signatures.map((it) => checker.signatureToString(it, undefined, NoTruncation)).join('; ')
        : checker.typeToString(type, undefined, NoTruncation | UseAliasDefinedOutsideCurrentScope | flags);
    return unmarked(text).replace(/import\("[^"]*\/([^"/]*)"\)/g, 'import("$1")');
  };
  const isAlias = item.was.aliasSymbol === old || item.is.aliasSymbol === now;
  const [was = '', is = ''] =
    (isAlias ? [InTypeAlias] : [0, InTypeAlias])
      .map((flags) => [print(item.was, flags), print(item.is, flags)])
      .find(([a, b]) => a !== b) ?? [];
  const [wasOptional, isOptional] = [old, now].map(({ flags }) => (flags & ts.SymbolFlags.Optional) !== 0);
  const need = wasOptional === isOptional ? '' : `, now ${isOptional ? 'optional' : 'required'}`;
  const change =
    was === is
      ? `\`${oneLine(print(item.is, 0), LONGEST)}\`${need ? '' : ', which now stands for another type'}`
      : contrast(was, is);
  return { cause, detail: `${cause}: ${change}${need}.` };
}

/** Old and new. Of long ones, most of what they share at the start and at the end is left out. */
export function contrast(was: string, is: string): string {
  const shortest = Math.min(was.length, is.length);
  let [start, end] = [0, 0];
  if (Math.max(was.length, is.length) > LONGEST) {
    while (start < shortest && was[start] === is[start]) start++;
    while (end < shortest - start && was.at(-1 - end) === is.at(-1 - end)) end++;
  }
  const [from, to] = [Math.max(start - AROUND, 0), Math.max(end - AROUND, 0)];
  const cut = (text: string): string => {
    const kept = text.slice(from, text.length - to);
    const short = kept.length > LONGEST * 2 ? `${kept.slice(0, LONGEST)}…${kept.slice(-LONGEST)}` : kept;
    return `\`${from ? '…' : ''}${short}${to ? '…' : ''}\``;
  };
  return `${cut(was)} → ${cut(is)}`;
}

function nameFor({ ts }: Versions, { name, declarations: [node] = [] }: TS.Symbol): string {
  const place = node && placeOf(ts, node);
  const own = name.replace(/^__@(.*)@\d+$/, '[$1]');
  if (!place) return own;
  // A field that a constructor declares belongs to the class.
  return unmarked(name.startsWith('__@') ? `${place}${own}` : place).replace('.constructor.', '.');
}

function parametersOf(ts: Versions['ts'], { declarations = [] }: TS.Symbol): string {
  const all = declarations[0]
    ?.getChildren()
    .flatMap((it) => (it.kind === ts.SyntaxKind.SyntaxList ? it.getChildren() : []));
  return `<${all
    ?.filter(ts.isTypeParameterDeclaration)
    .map((it) => oneLine(it.getText(), 400))
    .join(', ')}>`;
}
