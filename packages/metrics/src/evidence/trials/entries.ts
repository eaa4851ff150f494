import { nodesIn } from '../changes/mentions.js';
import { type Unit } from '../changes/units.js';
import type { ObjectShape } from '../inputs/shapes.js';
import { shapeOfType } from '../inputs/types.js';
import { type Vocabulary, vocabularyOf } from '../inputs/vocabulary.js';
import { scopeOf } from '../inputs/writer.js';
import type { Trial } from '../sandbox/guest/protocol.js';
import { stepOf, twinOf } from './calls.js';
import { hiddenMembers, instancesOf, instanceType, membersOf } from './instances.js';
import { pathCode, type Step, withThis } from './steps.js';
import type { ChangedFile, Subject } from './subject.js';
import { isVariable, mayChange, writesTo } from './variables.js';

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
    vocabulary: vocabularyOf(view, now, old, [...subject.differences.after, ...subject.differences.before]),
  };
}

/** The same entry on an instance whose fields may hold whatever their types allow. */
export function forgedFrom(entry: Entry): Entry | undefined {
  const { file, unit, instances } = entry;
  if (unit.kind === 'function' && unit.signature && entry.main && unit.path.length > 1) {
    // A method of a plain object may be meant for other objects, into which it is mixed.
    const main = withThis(file.view, entry.main, unit.signature, true);
    return main === entry.main ? undefined : { ...entry, main, setups: [], follows: [] };
  }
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

/** The constructor and the fields of a method's class, whose constants may matter to it. */
function partsOf({ after }: ChangedFile, { owner }: Unit): Unit[] {
  return after.units.filter((it) => owner && it.kind === 'construction' && it.owner === owner);
}
