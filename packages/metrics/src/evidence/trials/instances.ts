import type TS from 'typescript';
import { allNodes, hasModifier, nameOf } from '../../typescript/syntax/parse.js';
import { isHidden, type Unit } from '../changes/units.js';
import type { Field } from '../inputs/shapes.js';
import { constructorsOf, isForeign, makerOf } from '../inputs/types.js';
import { scopeOf } from '../inputs/writer.js';
import { instanceName, labelOf, stepOf, twinOf } from './calls.js';
import { limitedTo, pathCode, type Step, sharedParameters, stepFor } from './steps.js';
import type { ChangedFile, Subject } from './subject.js';

const MOST_SUBCLASSES = 3;

const hiddenIn = new WeakMap<TS.Program, string[]>();

/** The ways to make an instance on which a method can be called. */
export function instancesOf(file: ChangedFile, unit: Unit): Step[] {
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
export function membersOf({ file, after }: Subject, owner: TS.ClassLikeDeclaration, code: readonly TS.Node[]): Step[] {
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

export function instanceType({ view: { ts, checker } }: ChangedFile, owner: TS.ClassLikeDeclaration): TS.Type {
  const type = checker.getTypeAtLocation(owner);
  return ts.isClassExpression(owner) ? (type.getConstructSignatures()[0]?.getReturnType() ?? type) : type;
}

/** The names that some class of the project keeps private, less those that this unit's class does not. */
export function hiddenMembers(file: ChangedFile, { owner }: Unit): string[] {
  const { ts, program } = file.view;
  const fieldsOf = ({ members }: TS.ClassLikeDeclaration): TS.Node[] =>
    members.flatMap((it): readonly TS.Node[] => (ts.isConstructorDeclaration(it) ? it.parameters : [it]));
  const hiddenOf = (classes: readonly TS.ClassLikeDeclaration[]): string[] =>
    classes.flatMap(fieldsOf).flatMap((it) => (isHidden(ts, it) ? (nameOf(ts, it) ?? []) : []));
  const classes = (): TS.ClassDeclaration[] =>
    program.getSourceFiles().flatMap((it) => (isForeign(it) ? [] : it.statements.filter(ts.isClassDeclaration)));
  const all = hiddenIn.get(program) ?? [...new Set(hiddenOf(classes()))];
  hiddenIn.set(program, all);
  if (!owner) return all;
  const isShown = (name: string): boolean =>
    instanceType(file, owner)
      .getProperty(name)
      ?.declarations?.every((it) => !isHidden(ts, it)) === true;
  return [...all.filter((name) => !isShown(name)), ...hiddenOf([owner])];
}
