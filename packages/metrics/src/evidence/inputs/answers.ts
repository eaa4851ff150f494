import type TS from 'typescript';
import type { View } from '../../typescript/analysis/nodes.js';
import { fileIn } from '../../typescript/sources.js';
import { allNodes } from '../../typescript/syntax/parse.js';
import { SETTINGS, type Setting } from '../sandbox/lender.js';
import { Choices } from './choices.js';
import { ANY, literal, type ObjectShape, type Shape, unionOf } from './shapes.js';
import { isForeign, isPlatform, shapeOfType } from './types.js';
import type { Vocabulary } from './vocabulary.js';
import { objectLiteral, propertyName, type Slot, type Style, scopeOf, Writer } from './writer.js';

interface StandIn {
  slot: Slot;
  /** Undefined if nothing is known of it. */
  shape: ObjectShape | undefined;
}

/** Who would really answer a question. */
interface Origin {
  /** The language, the browser or Node. */
  isPlatform?: boolean;
  /** Any code but the project's. */
  isForeign?: boolean;
  /** The name that it would look up, as in `getItem('name')` or `dataset.name`. */
  key?: string;
}

/** One thing that a stand-in was asked for in a trial. */
export interface Question extends Origin {
  path: string;
  step: string;
  slot: Slot;
  shape: Shape;
  isCall: boolean;
  /** What was called, or what has the property. */
  holder?: ObjectShape;
  /** As code. It is empty for a step that needs none. */
  answer: string;
}

/** The stand-ins of one attempt. They answer with values that fit their types, and the same on both sides of a trial. */
export class StandIns {
  readonly #byPath = new Map<string, StandIn>();
  readonly #imports = new Map<string, { importer: string; specifier: string }>();
  readonly #style: Style = {
    isShown: false,
    standIn: (slot, shape) => {
      this.#byPath.set(slot.key, { slot, shape });
      const kind = !shape || shape.returns ? 'function' : 'object';
      const ofClass = shape?.maker ? `, () => ${scopeOf(shape.maker.file)}.${shape.maker.name}` : '';
      return `__trial.standIn(${JSON.stringify(slot.key)}, '${kind}'${ofClass})`;
    },
  };
  #trial: { choices: Choices; vocabulary: Vocabulary; asked: Map<string, Question> } | undefined;

  noteImport(name: string, importer: string, specifier: string): void {
    if (!this.#imports.has(name)) this.#imports.set(name, { importer, specifier });
  }

  /** Gives a writer for the trial's arguments, and a map that fills with what its runs ask. */
  begin(choices: Choices, vocabulary: Vocabulary): { writer: Writer; asked: ReadonlyMap<string, Question> } {
    this.#trial = { choices, vocabulary, asked: new Map() };
    return { writer: new Writer(choices, vocabulary, this.#style), asked: this.#trial.asked };
  }

  register(slot: Slot, shape: ObjectShape | undefined): void {
    this.#byPath.set(slot.key, { slot, shape });
  }

  answer(path: string, step: string, isSteady: boolean): string {
    if (!this.#trial) return 'undefined';
    const { choices, vocabulary, asked } = this.#trial;
    const question = this.#question(vocabulary, path, step);
    const writer = new Writer(isSteady ? new Choices('typical') : choices, vocabulary, this.#style);
    if (!isSteady) asked.set(path + step, question);
    if (/^[=!]/.test(step)) return 'undefined';
    question.answer = throws(writer, question) ? '__trial.fail()' : writer.write(question.shape, question.slot);
    return neverReturns(vocabulary, question) ? '__trial.fail()' : question.answer;
  }

  /** The trial's time zone or locale. It counts as a question, so that a witness names it. */
  setting(name: Setting): string {
    const value = this.#trial?.choices.oneOf(name, SETTINGS[name]) ?? SETTINGS[name][0] ?? '';
    const slot = { key: `the ${name}`, name, depth: 1, isOutside: true };
    const shape: Shape = { kind: 'union', absent: [], options: [literal(value)] };
    this.#trial?.asked.set(slot.key, { path: '', step: name, slot, shape, isCall: false, answer: value });
    return value;
  }

  #question(vocabulary: Vocabulary, path: string, step: string): Question {
    const isCall = step.startsWith('(');
    if (path === '') {
      const name = step.replace(/^=/, '');
      const slot = { key: name, name, depth: 1, isOutside: true };
      return { path, step, slot, isCall, answer: '', ...globalNamed(vocabulary, name) };
    }
    const { slot: outer, shape: holder } = this.#byPath.get(path) ?? this.#module(vocabulary, path);
    // What the caller passes in is shown as a function, which has one answer for all arguments.
    const key = path + (isCall && !outer.isOutside ? '()' : step);
    const slot = { key, name: isCall ? `${outer.name}()` : step.slice(1), depth: 2, isOutside: outer.isOutside };
    const shape = isCall
      ? (vocabulary.resultOf(outer.name, holder, step.slice(1, -1)) ?? holder?.returns?.() ?? ANY)
      : memberOf(holder, outer.name, slot.name);
    const question = { path, step, slot, shape, isCall, holder, answer: '' };
    return { ...question, ...originOf(vocabulary.view, question) };
  }

  #module({ view }: Vocabulary, name: string): StandIn {
    const { ts, program, checker } = view;
    const { importer = '', specifier } = this.#imports.get(name) ?? {};
    const file = fileIn(program, importer);
    const nodes = file?.statements.filter(ts.isImportDeclaration).flatMap((it) => allNodes(ts, it.moduleSpecifier));
    const node = nodes?.find((it) => ts.isStringLiteral(it) && it.text === specifier);
    const symbol = node && checker.getSymbolAtLocation(node);
    const exported = symbol && (symbol.exports?.get(ts.InternalSymbolName.ExportEquals) ?? symbol);
    const shape = exported && shapeOfType(view, checker.getTypeOfSymbol(exported));
    const slot = { key: name, name, depth: 1, isOutside: true };
    // Types of a module leave out what a bundler or an old declaration file does not know of.
    const standIn = { slot, shape: shape?.kind === 'object' ? { ...shape, isOpen: true } : undefined };
    this.#byPath.set(name, standIn);
    return standIn;
  }
}

/** Writes values for people: a stand-in becomes an object or a function with just the parts that were asked for. */
export function showing(
  choices: Choices,
  vocabulary: Vocabulary,
  asked: ReadonlyMap<string, Question>,
): { writer: Writer; given: string[] } {
  const questions = [
    ...new Map([...asked.values()].filter(({ answer }) => answer).map((it) => [it.slot.key, it])).values(),
  ];
  const shown = new Set<string>();
  const answerOf = (question: Question): string => {
    shown.add(question.slot.key);
    return throws(writer, question) ? "{ throw new Error('failed'); }" : writer.write(question.shape, question.slot);
  };
  const writer: Writer = new Writer(choices, vocabulary, {
    isShown: true,
    standIn({ key }, shape) {
      const own = questions.filter(({ path }) => path === key);
      const call = own.find(({ isCall }) => isCall);
      const result = call && answerOf(call);
      if (call || shape?.returns)
        return `() => ${result && result !== 'undefined' ? result.replace(/^\{(?! throw)[^]*/, '($&)') : '{}'}`;
      return objectLiteral(own.map((it) => `${propertyName(it.slot.name)}: ${answerOf(it)}`));
    },
  });
  const standIn = '\0';
  const flat = new Writer(choices, vocabulary, { isShown: true, standIn: () => standIn });
  const given = questions.flatMap((question) => {
    const { slot, shape } = question;
    if (!slot.isOutside || shown.has(slot.key)) return [];
    if (throws(flat, question)) return `${slot.key} throws`;
    const value = flat.write(shape, slot);
    const isSettled = shape.kind === 'literal' || value === standIn || value === `Promise.resolve(${standIn})`;
    return isSettled || (value === 'Promise.resolve()' && shape.kind === 'promise' && shape.value().kind === 'literal')
      ? []
      : `${slot.key} is ${answerOf(question)}`;
  });
  return { writer, given };
}

function throws(writer: Writer, { isCall, shape, slot }: Question): boolean {
  return isCall && shape.kind !== 'promise' && !slot.key.startsWith('console.') && writer.fails(slot);
}

/** As `process.exit`: the code after such a call does not run. */
function neverReturns({ view: { ts } }: Vocabulary, { isCall, holder, path }: Question): boolean {
  const isNever = (signature: TS.Signature): boolean => (signature.getReturnType().flags & ts.TypeFlags.Never) !== 0;
  return isCall && (path === 'process.exit' || (holder?.signatures?.some(isNever) ?? false));
}

function memberOf(holder: ObjectShape | undefined, holderName: string, name: string): Shape {
  if (holderName === 'env' && !holder?.signatures) return unionOf([{ kind: 'string' }], ['undefined']);
  if (holderName === 'process' && name === 'argv')
    return {
      kind: 'list',
      item: () => ({ kind: 'string' }),
      wrap: (items) => `['node', 'main.js'${items === '[]' ? '' : ', '}${items.slice(1)}`,
    };
  if (!holder) return ANY;
  const field = holder.fields.find((it) => it.name === name);
  if (field) return field.isOptional ? unionOf([field.shape()], ['undefined']) : field.shape();
  if (name === 'default' && holder.isOpen) return { ...holder, isForeign: true };
  if (holder.index && (holder.index.key.kind === 'string' || /^\d+$/.test(name)))
    return unionOf([holder.index.value()], ['undefined']);
  return holder.isOpen ? ANY : literal('undefined');
}

function globalNamed({ view, file }: Vocabulary, name: string): Origin & { shape: Shape } {
  const { ts, checker } = view;
  const symbol = checker.resolveName(name, file, ts.SymbolFlags.Value, false);
  const isOfPlatform = isPlatform(view, symbol?.valueDeclaration);
  const shape = symbol ? shapeOfType(view, checker.getTypeOfSymbol(symbol)) : ANY;
  return { shape, isPlatform: isOfPlatform, isForeign: isOfPlatform };
}

function originOf(view: View, { step, slot, isCall, holder }: Question): Origin {
  const isUntyped = slot.isOutside && !holder?.signatures && !slot.key.startsWith('console.');
  if (!isCall) {
    const field = holder?.fields.find(({ name }) => name === slot.name);
    // A member that the type lacks is one of a subtype, as `value` is of an event's target.
    const isOfPlatform = (field ?? holder?.index ?? holder?.fields.at(-1))?.isPlatform ?? false;
    const isNamed = !field && holder?.index && !/^\d+$/.test(slot.name);
    return { key: isNamed ? slot.name : undefined, isPlatform: isOfPlatform, isForeign: isOfPlatform || isUntyped };
  }
  const signatures = holder?.signatures ?? [];
  const first = step.startsWith('("') ? String(JSON.parse(step.slice(1, -1))) : undefined;
  // A word that has a signature of its own, as in `getContext('2d')`, names nothing that could be missing.
  const isMode = signatures.some(({ parameters: [parameter] }) => {
    const type = parameter && view.checker.getTypeOfSymbol(parameter);
    return type?.isStringLiteral() && type.value === first;
  });
  return {
    key: isMode ? undefined : first,
    isPlatform: signatures.some(({ declaration }) => isPlatform(view, declaration)),
    isForeign: isUntyped || signatures.some(({ declaration }) => declaration && isForeign(declaration)),
  };
}
