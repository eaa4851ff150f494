import type TS from 'typescript';
import { membersOf, type View } from '../../typescript/analysis/nodes.js';
import { realFileOf } from '../../typescript/sources.js';
import { hasModifier } from '../../typescript/syntax/parse.js';
import { quoted } from './pools.js';
import { ANY, type Field, literal, type Maker, once, type Shape, unionOf } from './shapes.js';

const SAMPLES: Record<string, string[]> = {
  Date: ["new Date('2024-01-15')", 'new Date(0)', "new Date('2023-12-31T23:59:59Z')", "new Date('2030-06-01')"],
  RegExp: ['/a/', '/\\d+/g'],
  Error: ["new Error('a')", "new Error('')"],
  ArrayBuffer: ['new ArrayBuffer(4)', 'new ArrayBuffer(0)'],
};
const URLS = ['https://example.com/', 'http://example.com:8080/a/b.c?a=1#b', 'https://a.example.com/a/'];
const LISTS = /^(?:Readonly)?Array$|^(?:Array|Iterable|AsyncIterable)(?:Like)?$|^RegExp(?:Match|Exec)Array$/;
/** These look like plain records, but turn what is written to them into strings. */
const CONVERTING = /^(?:DOMStringMap|ProcessEnv)$/;
const MOST_FOREIGN_FIELDS = 20;
const MOST_METHODS = 1;

const known = new WeakMap<TS.Type, Shape>();

export function shapeOfType(view: View, type: TS.Type): Shape {
  const shape = known.get(type) ?? workOut(view, type);
  known.set(type, shape);
  return shape;
}

export function parametersOf(view: View, signature: TS.Signature): Field[] {
  const { ts, checker } = view;
  return signature.parameters.map((symbol, at) => {
    const node =
      symbol.valueDeclaration && ts.isParameter(symbol.valueDeclaration) ? symbol.valueDeclaration : undefined;
    const shape = once(() => shapeOfType(view, checker.getTypeOfSymbol(symbol)));
    const name = symbol.name.startsWith('__') ? `argument${at + 1}` : symbol.name;
    const isOptional = node !== undefined && (node.questionToken ?? node.initializer) !== undefined;
    return { name, shape, isOptional, isRest: node?.dotDotDotToken !== undefined };
  });
}

/** Undefined unless the class has a name at the top of a module that can be run. */
export function makerOf(view: View, node: TS.Node | undefined): Maker | undefined {
  const { ts, checker } = view;
  if (!node || !ts.isClassDeclaration(node) || !node.name || !ts.isSourceFile(node.parent) || isForeign(node))
    return undefined;
  const isAbstract = hasModifier(ts, node, ts.SyntaxKind.AbstractKeyword);
  const signatures = once(() => (isAbstract ? [] : constructorsOf(view, checker.getTypeAtLocation(node))));
  return { file: realFileOf(node.parent.fileName), name: node.name.text, signatures };
}

export function constructorsOf(view: View, instance: TS.Type): Field[][] {
  const symbol = instance.getSymbol();
  const signatures = symbol ? view.checker.getTypeOfSymbol(symbol).getConstructSignatures() : [];
  return signatures.map((signature) => parametersOf(view, signature));
}

export function isForeign(node: TS.Node): boolean {
  const { isDeclarationFile, fileName } = node.getSourceFile();
  return isDeclarationFile || fileName.includes('/node_modules/');
}

/** Whether the language, the browser or Node declares it. The console is left out: all that it does is print. */
export function isPlatform({ ts, program }: View, node: TS.Node | undefined): boolean {
  const file = node?.getSourceFile();
  const isConsole = ts.findAncestor(node, ts.isInterfaceDeclaration)?.name.text === 'Console';
  if (!file || isConsole) return false;
  return program.isSourceFileDefaultLibrary(file) || /\/(?:@types\/node|undici-types)\//.test(file.fileName);
}

function workOut(view: View, type: TS.Type): Shape {
  const { ts, checker } = view;
  const { TypeFlags } = ts;
  const is = (flags: TS.TypeFlags): boolean => (type.flags & flags) !== 0;
  if (is(TypeFlags.Any)) return ANY;
  if (is(TypeFlags.Unknown)) return { kind: 'unknown' };
  if (is(TypeFlags.Undefined | TypeFlags.Void | TypeFlags.Never)) return literal('undefined');
  if (is(TypeFlags.Null)) return literal('null');
  if (type.isUnion()) {
    const has = (flags: TS.TypeFlags): boolean => type.types.some((it) => it.flags & flags);
    const present = type.types.filter((it) => !(it.flags & (TypeFlags.Undefined | TypeFlags.Void | TypeFlags.Null)));
    const absent = [has(TypeFlags.Undefined | TypeFlags.Void) ? 'undefined' : [], has(TypeFlags.Null) ? 'null' : []];
    return unionOf(
      present.map((it) => shapeOfType(view, it)),
      absent.flat(),
    );
  }
  if (type.isStringLiteral() || type.isNumberLiteral()) {
    const code = typeof type.value === 'string' ? quoted(type.value) : String(type.value);
    return { kind: 'literal', code, label: is(TypeFlags.EnumLiteral) ? checker.typeToString(type) : undefined };
  }
  if (is(TypeFlags.BooleanLiteral | TypeFlags.BigIntLiteral)) return literal(checker.typeToString(type));
  if (is(TypeFlags.TemplateLiteral)) return literal(quoted((type as TS.TemplateLiteralType).texts.join('1')));
  if (is(TypeFlags.StringLike)) return { kind: 'string' };
  if (is(TypeFlags.NumberLike)) return { kind: 'number' };
  if (is(TypeFlags.BigIntLike)) return unionOf(['1n', '0n', '-1n', '100n'].map(literal));
  if (is(TypeFlags.ESSymbolLike)) return literal("Symbol.for('a')");
  if (is(TypeFlags.Instantiable)) {
    const constraint = checker.getBaseConstraintOfType(type);
    return constraint && constraint !== type && !(constraint.flags & TypeFlags.Unknown)
      ? shapeOfType(view, constraint)
      : { kind: 'generic' };
  }
  // A brand, as in `string & { brand: 'id' }`, exists only for the compiler.
  const branded =
    type.isIntersection() && type.types.find((it) => !(it.flags & TypeFlags.Object) || checker.isArrayType(it));
  if (branded && !(branded.flags & (TypeFlags.Instantiable | TypeFlags.NonPrimitive)))
    return shapeOfType(view, branded);
  return builtIn(view, type) ?? objectOf(view, type);
}

function builtIn(view: View, type: TS.Type): Shape | undefined {
  const { ts, checker } = view;
  const argument = (at: number) => (): Shape => {
    const given = (type as TS.TypeReference).target && checker.getTypeArguments(type as TS.TypeReference)[at];
    const item = given ?? type.getNumberIndexType();
    return item ? shapeOfType(view, item) : ANY;
  };
  if (checker.isTupleType(type)) {
    const items = (type as TS.TupleTypeReference).target.elementFlags.map((flags, at) => {
      return { name: String(at), shape: argument(at), isOptional: !(flags & ts.ElementFlags.Required) };
    });
    return { kind: 'tuple', items };
  }
  const symbol = type.getSymbol();
  const isStandard = symbol?.declarations?.some((it) => isPlatform(view, it));
  const name = isStandard ? (symbol?.name ?? '') : '';
  const samples = SAMPLES[name.endsWith('Error') ? 'Error' : name];
  if (samples) return unionOf(samples.map(literal));
  const made = (maker: string) => (items: string) => `new ${maker}(${items === '[]' ? '' : items})`;
  const pairs = (key: () => Shape, value: () => Shape) => (): Shape => {
    const shapes = [(): Shape => (key().kind === 'string' ? { kind: 'key' } : key()), value];
    return { kind: 'tuple', items: shapes.map((shape, at) => ({ name: String(at), shape, isOptional: false })) };
  };
  const text = (): Shape => ({ kind: 'string' });
  const texts = pairs(text, text);
  if (name === 'URLSearchParams' || name === 'Headers') return { kind: 'list', item: texts, wrap: made(name) };
  if (name === 'URL') {
    const wrap = (items: string): string => `new URL('https://example.com/?' + new URLSearchParams(${items}))`;
    return unionOf([unionOf(URLS.map((it) => literal(`new URL('${it}')`))), { kind: 'list', item: texts, wrap }]);
  }
  if (/^RegExp\w+Array$/.test(name)) return { kind: 'list', item: text };
  if (LISTS.test(name)) return { kind: 'list', item: argument(0) };
  if (/^(?:Readonly)?Set$/.test(name)) return { kind: 'list', item: argument(0), wrap: made('Set') };
  if (/^(?:Int|Uint|Float)\d+\w*Array$/.test(name))
    return { kind: 'list', item: () => ({ kind: 'number' }), wrap: made(name) };
  if (/^Promise(?:Like)?$/.test(name)) return { kind: 'promise', value: argument(0) };
  if (/^(?:Readonly|Weak)?Map$/.test(name))
    return { kind: 'list', item: pairs(argument(0), argument(1)), wrap: made('Map') };
  if (name === 'Function') return { kind: 'object', fields: [], returns: () => ANY };
  return name === 'Object' ? ANY : undefined;
}

function objectOf(view: View, type: TS.Type): Shape {
  const { ts, checker } = view;
  const properties = type.getProperties().filter(({ name }) => !/^(?:__@|#)/.test(name));
  const signatures = [...type.getCallSignatures(), ...type.getConstructSignatures()];
  const [index] = checker.getIndexInfosOfType(type);
  // `{}` and `object` say nothing of what is inside.
  if (properties.length + signatures.length === 0 && !index && !type.isClass()) {
    return { kind: 'object', fields: [], index: { key: { kind: 'string' }, value: () => ({ kind: 'generic' }) } };
  }
  const fields = properties.map((symbol) => ({
    name: symbol.name,
    isOptional: (symbol.flags & ts.SymbolFlags.Optional) !== 0,
    isPlatform: isPlatform(view, symbol.valueDeclaration),
    shape: once(() => shapeOfType(view, checker.getTypeOfSymbol(symbol))),
  }));
  const foreign = properties.filter(({ declarations }) => declarations?.some(isForeign));
  const declaration = type.getSymbol()?.valueDeclaration;
  const last = signatures.at(-1);
  const isMethod = ({ flags }: TS.Symbol): boolean => (flags & ts.SymbolFlags.Method) !== 0;
  return {
    kind: 'object',
    fields,
    signatures,
    index: index && {
      key: keyOf(view, index.keyType),
      value: () => shapeOfType(view, index.type),
      isPlatform: isPlatform(view, index.declaration),
    },
    returns: last && (() => shapeOfType(view, last.getReturnType())),
    isForeign:
      CONVERTING.test(type.getSymbol()?.name ?? '') ||
      foreign.length > MOST_FOREIGN_FIELDS ||
      foreign.some(isMethod) ||
      properties.filter(isMethod).length > MOST_METHODS,
    maker: last ? undefined : makerOf(view, declaration),
  };
}

function keyOf(view: View, type: TS.Type): Shape {
  const isNumber = membersOf(type).every(({ flags }) => flags & view.ts.TypeFlags.NumberLike);
  return isNumber ? unionOf(['1', '0', '2'].map(literal)) : { kind: 'string' };
}
