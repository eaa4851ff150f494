import type TS from 'typescript';
import { fileIn } from '../../typescript/sources.js';
import { allNodes, hasModifier, nameOf } from '../../typescript/syntax/parse.js';
import { withoutTypes } from '../changes/erased.js';
import { namesOf, nodesIn } from '../changes/mentions.js';
import { isHidden, type Unit } from '../changes/units.js';
import type { Field, ObjectShape } from '../inputs/shapes.js';
import { constructorsOf, isForeign, makerOf, shapeOfType } from '../inputs/types.js';
import { type Vocabulary, vocabularyOf } from '../inputs/vocabulary.js';
import { scopeOf } from '../inputs/writer.js';
import type { Trial } from '../sandbox/guest/protocol.js';
import { limitedTo, pathCode, type Step, sharedParameters, stepFor, withThis } from './steps.js';
import type { ChangedFile, Subject } from './subject.js';

/** A way into changed code. A trial takes an instance, some setups, the main step, and some steps that follow. */
export interface Entry {
  file: ChangedFile;
  unit: Unit;
  /** Ways to get the instance. */
  instances: Step[];
  /** The instance is made up from its type, with no constructor run. */
  forged?: ObjectShape;
  setups: Step[];
  main: Step | undefined;
  /** Grows as trials find functions that the code hands out. */
  follows: Step[];
  /** Code for the module's variables that the unit uses, by name. */
  watch: Record<string, string>;
  /** The fields and, after a `$`, the variables that callers do not see. */
  hidden: ReadonlySet<string>;
  reload: Trial['reload'];
  vocabulary: Vocabulary;
}

const MOST_RELATED = 25;
const MOST_SUBCLASSES = 3;

/** Undefined if the unit cannot be called in the same way before and after. */
export function entryFor(subject: Subject, unit: Unit): Entry | undefined {
  const { file } = subject;
  const { view, mentions } = file;
  const { ts } = view;
  const used = mentions.usedBy(unit);
  const variables = [unit, ...used].filter((it) => isVariable(file, it));
  const sharers = file.after.units.filter(
    (it) =>
      it.kind === 'function' &&
      it.isPublic &&
      variables.some((variable) => mayChange(file, variable) && mentions.usedBy(it).includes(variable)),
  );
  const siblings = sharers.slice(0, MOST_RELATED).flatMap((it) => stepOf(file, it) ?? []);
  const main = unit.kind === 'module' || unit.kind === 'construction' ? undefined : stepOf(file, unit);
  const instances = unit.owner ? instancesOf(file, unit) : [];
  if (unit.owner ? instances.length === 0 || (unit.kind === 'method' && !main) : !main && unit.kind !== 'module')
    return undefined;

  const related = [...new Set([subject.after, unit, ...used.slice(0, MOST_RELATED), ...partsOf(file, unit)])];
  const now = nodesIn(ts, related);
  const old = nodesIn(ts, [subject.before ?? [], twinOf(file, unit) ?? []].flat());
  const members = unit.owner ? membersOf(subject, unit.owner, nodesIn(ts, [subject.after, unit, ...used])) : [];
  const state = variables.filter((it) => it !== unit && mayChange(file, it) && twinOf(file, it));
  const isLoad = unit.kind === 'module' || unit.kind === 'value';
  return {
    file,
    unit,
    instances,
    setups: [...members, ...siblings, ...state.flatMap((it) => writesTo(file, it))],
    main,
    follows: [...members.filter(({ form }) => form !== 'write'), ...siblings],
    watch: Object.fromEntries(state.map(({ path }) => [path.join('.'), scopeOf(file.path) + pathCode(path)])),
    hidden: new Set([
      ...hiddenMembers(file, unit),
      ...(file.after.isComponent ? [] : state.map(({ path }) => `$${path.join('.')}`)),
    ]),
    reload: isLoad ? 'observed' : variables.length > 0 || file.after.isComponent ? 'quietly' : '',
    vocabulary: vocabularyOf(view, now, old),
  };
}

/** The same entry on an instance whose fields may hold whatever their types allow. */
export function forgedFrom(entry: Entry): Entry | undefined {
  const { file, unit, instances } = entry;
  const shape = unit.owner && shapeOfType(file.view, instanceType(file, unit.owner));
  const [first] = instances;
  if (unit.kind !== 'method' || shape?.kind !== 'object' || !first) return undefined;
  const ofClass = scopeOf(file.path) + pathCode(unit.path.slice(0, -1));
  const target = `(it = __trial.standIn(${JSON.stringify(first.binds)}, 'forged', () => ${ofClass}), undefined)`;
  const forged = { ...shape, maker: undefined };
  return {
    ...entry,
    forged,
    instances: [{ ...first, form: 'read', target, signatures: [[]] }],
    setups: [],
    follows: [],
  };
}

function stepOf(file: ChangedFile, unit: Unit): Step | undefined {
  const { view, path } = file;
  const count = sharedParameters(twinOf(file, unit), unit);
  const name = unit.path.at(-1) ?? '';
  if (count === undefined || name.startsWith('#') || unit.kind === 'import') return undefined;
  const label = unit.owner ? instanceName(unit) + pathCode([name]) : labelOf(unit.path);
  const target = unit.owner ? `it${pathCode([name])}` : scopeOf(path) + pathCode(unit.path);
  if (unit.signature) {
    const step = limitedTo(count, stepFor(view, unit.signature, target, label));
    return unit.path.length === 1 || unit.path.includes('prototype') ? withThis(view, step, unit.signature) : step;
  }
  const read = { form: 'read' as const, signatures: [[]], binds: label };
  const names = namesOf(view.ts, unit);
  if (names.length > 1) {
    const all = names.map((it) => `${it}: ${scopeOf(path)}.${it}`);
    return { ...read, binds: 'result', target: `{ ${all.join(', ')} }`, label: `({ ${names.join(', ')} })` };
  }
  const inner = /^computed$/.test(calleeOf(file, unit)) ? '.value' : '';
  return { ...read, binds: label + inner, target: target + inner, label: label + inner };
}

function labelOf(path: readonly string[]): string {
  const own = path
    .join('.')
    .replace(/^module\.exports\.(?=.)/, '')
    .replace(/^exports\.default/, 'defaultExport');
  return pathCode(own.split('.')).replace(/^\./, '');
}

function instancesOf(file: ChangedFile, unit: Unit): Step[] {
  const { view } = file;
  const { owner } = unit;
  const construction = file.after.units.find((it) => it.kind === 'construction' && it.owner === owner);
  const count = construction && sharedParameters(twinOf(file, construction), construction);
  if (!owner || !construction || count === undefined) return [];
  const make = (target: string, label: string, signatures: Field[][]): Step => {
    return { form: 'new', target, label, signatures, binds: instanceName(unit) };
  };
  const own = make(
    scopeOf(file.path) + pathCode(construction.path),
    labelOf(construction.path),
    constructorsOf(view, instanceType(file, owner)),
  );
  const isAbstract = hasModifier(view.ts, owner, view.ts.SyntaxKind.AbstractKeyword);
  const heirs = (isAbstract ? subclassesOf(file, owner) : []).flatMap((it) => makerOf(view, it) ?? []);
  const concrete = heirs.filter((it) => it.signatures().length > 0).slice(0, MOST_SUBCLASSES);
  return concrete.length > 0
    ? concrete.map((it) => make(`${scopeOf(it.file)}.${it.name}`, it.name, it.signatures()))
    : [limitedTo(count, own)];
}

function subclassesOf(file: ChangedFile, base: TS.ClassLikeDeclaration): TS.ClassDeclaration[] {
  const { ts, program, checker } = file.view;
  const extendsBase = (node: TS.ClassDeclaration): boolean =>
    checker
      .getTypeAtLocation(node)
      .getBaseTypes()
      ?.some((it) => it.getSymbol()?.valueDeclaration === base) === true;
  return program
    .getSourceFiles()
    .filter((it) => !isForeign(it) && it.text.includes(`extends ${base.name?.text}`))
    .flatMap((it) => it.statements.filter(ts.isClassDeclaration).filter(extendsBase))
    .flatMap((it) => [it, ...subclassesOf(file, it)]);
}

/** What a caller can do with an instance, inherited members too. Those that share a field with the code count more. */
function membersOf({ file, after }: Subject, owner: TS.ClassLikeDeclaration, code: readonly TS.Node[]): Step[] {
  const { view } = file;
  const { ts } = view;
  const fieldsIn = (nodes: readonly TS.Node[]): string[] =>
    nodes.flatMap((it) => {
      const isField = ts.isPropertyAccessExpression(it) && it.expression.kind === ts.SyntaxKind.ThisKeyword;
      return isField || ts.isPropertyDeclaration(it) ? it.name.getText() : [];
    });
  const fields = new Set(fieldsIn(code));
  const instance = instanceName({ ...after, owner });
  return instanceType(file, owner)
    .getProperties()
    .flatMap(({ name, declarations = [] }) =>
      declarations.flatMap((node): Step[] => {
        if (isForeign(node) || isHidden(ts, node) || name.startsWith('__')) return [];
        const unit = file.after.units.find((it) => it.kind === 'method' && it.nodes[0] === node);
        const isField = !unit && (ts.isPropertyDeclaration(node) || ts.isParameter(node));
        if (isField && (!fields.has(name) || hasModifier(ts, node, ts.SyntaxKind.ReadonlyKeyword))) return [];
        if (!unit && !isField && !(ts.isFunctionLike(node) && 'body' in node && node.body)) return [];
        const own = unit && stepOf(file, unit);
        if (unit && !own) return [];
        const step = {
          ...(own ?? stepFor(view, node, `it${pathCode([name])}`, '')),
          label: instance + pathCode([name]),
        };
        const isRelated = !isField && fieldsIn(allNodes(ts, node)).some((it) => fields.has(it));
        return isRelated ? [step, step, step] : [step];
      }),
    );
}

/** A component's template can set its state, as `v-model` and `bind:` do. */
function writesTo(file: ChangedFile, unit: Unit): Step[] {
  const { view } = file;
  const [[node], [name = '']] = [unit.nodes, unit.path];
  if (!file.after.isComponent || !node || !view.ts.isVariableDeclaration(node) || !view.ts.isIdentifier(node.name))
    return [];
  const step = stepFor(view, node, `${scopeOf(file.path)}.${name}`, name);
  if (!(node.parent.flags & view.ts.NodeFlags.Const)) return calleeOf(file, unit).startsWith('$derived') ? [] : [step];
  if (!/^(?:ref|shallowRef)$/.test(calleeOf(file, unit))) return [];
  const [written] =
    (node.initializer && view.ts.isCallExpression(node.initializer) && node.initializer.typeArguments) || [];
  const inner = view.checker.getTypeAtLocation(node).getProperty('value');
  const type = inner ? view.checker.getTypeOfSymbol(inner) : written && view.checker.getTypeFromTypeNode(written);
  const value: Field = {
    name: 'value',
    isOptional: false,
    shape: () => shapeOfType(view, type ?? view.checker.getAnyType()),
  };
  return [{ ...step, target: `${step.target}.value`, label: `${name}.value`, signatures: [[value]] }];
}

function hiddenMembers(file: ChangedFile, { owner }: Unit): string[] {
  const { ts, program } = file.view;
  const declared = allNodes(ts, fileIn(program, file.path) ?? file.after.source.file).filter(
    (it) => ts.isPropertyDeclaration(it) || ts.isParameter(it),
  );
  const inherited = owner
    ? instanceType(file, owner)
        .getProperties()
        .flatMap((it) => it.declarations ?? [])
    : [];
  return [...declared, ...inherited].filter((it) => isHidden(ts, it)).flatMap((it) => nameOf(ts, it) ?? []);
}

/** The constructor and the fields of a method's class, whose constants may matter to it. */
function partsOf({ after }: ChangedFile, { owner }: Unit): Unit[] {
  return after.units.filter((it) => owner && it.kind === 'construction' && it.owner === owner);
}

/** Not a constant that is written out as a primitive: the module must be run again to get its first value back. */
function isVariable({ view: { ts } }: ChangedFile, { kind, nodes: [node] }: Unit): boolean {
  if (kind !== 'value' || !node || ts.isEnumDeclaration(node)) return false;
  const isConstant = ts.isVariableDeclaration(node) && node.parent.flags & ts.NodeFlags.Const;
  return !(isConstant && node.initializer && ts.isLiteralExpression(node.initializer));
}

/** A table that is written out with its entries is taken for a constant. */
function mayChange({ view: { ts }, after }: ChangedFile, { nodes: [node] }: Unit): boolean {
  if (!node || !(ts.isVariableDeclaration(node) || ts.isPropertyDeclaration(node))) return false;
  if (!node.initializer || !(node.parent.flags & ts.NodeFlags.Const) || after.isComponent) return true;
  const value = withoutTypes(ts, node.initializer);
  return (
    ts.isNewExpression(value) ||
    ts.isObjectLiteralExpression(value) ||
    /^\[\s*\]$|^(?:ref|reactive)\b/.test(value.getText())
  );
}

function calleeOf({ view: { ts } }: ChangedFile, { nodes: [node] }: Unit): string {
  const value = node && ts.isVariableDeclaration(node) ? node.initializer : undefined;
  return value && ts.isCallExpression(value) ? value.expression.getText() : '';
}

function instanceType({ view: { ts, checker } }: ChangedFile, owner: TS.ClassLikeDeclaration): TS.Type {
  const type = checker.getTypeAtLocation(owner);
  return ts.isClassExpression(owner) ? (type.getConstructSignatures()[0]?.getReturnType() ?? type) : type;
}

function instanceName({ owner }: Unit): string {
  const name = owner?.name?.text.replace(/^[A-Z]+(?![a-z])|^[A-Z]/, (start) => start.toLowerCase());
  return name &&
    name !== owner?.name?.text &&
    !/^(?:function|class|case|default|switch|package|import|export|interface|enum)$/.test(name)
    ? name
    : 'instance';
}

function twinOf({ before }: ChangedFile, { key }: Unit): Unit | undefined {
  return before?.units.find((it) => it.key === key);
}
