import type { Choices } from './choices.js';
import { drawFrom } from './pools.js';
import { type Field, literal, type ObjectShape, type Shape, unionOf } from './shapes.js';
import type { Vocabulary } from './vocabulary.js';

/** A value that is being written. */
export interface Slot {
  /** Names its picks, and the stand-in for it. */
  key: string;
  /** What the code calls it. */
  name: string;
  depth: number;
  /** It comes from a stand-in for a module or a global. */
  isOutside: boolean;
}

/** The code that is run and the code that is shown differ only in these. */
export interface Style {
  isShown: boolean;
  standIn(slot: Slot, shape: ObjectShape | undefined): string;
}

/** An object this deep is a stand-in, whose parts are written only if the code asks for them. */
const DEEPEST = 4;
/** With this pick, which is never drawn, objects have only the fields that the code mentions. */
export const LEAN = 'lean';
/** With this pick, which a search sets, lists and strings may have the length at that place in the vocabulary, from 1. */
export const LONG = 'long';
const MOST_VALUES = 250;
const ITEM_LIKELIHOODS = [0.75, 0.45, 0.25];
const PLAIN = unionOf([{ kind: 'number' }, { kind: 'string' }]);
const UNKNOWN = unionOf(
  [PLAIN, unionOf(['{}', '[]', 'true', 'false', "new Error('a')"].map(literal))],
  ['undefined', 'null'],
);

/** Writes values of given shapes as JavaScript. The same picks give the same values. */
export class Writer {
  readonly #choices: Choices;
  readonly #vocabulary: Vocabulary;
  readonly #style: Style;
  #left = MOST_VALUES;
  #isRepeating = false;

  constructor(choices: Choices, vocabulary: Vocabulary, style: Style) {
    [this.#choices, this.#vocabulary, this.#style] = [choices, vocabulary, style];
  }

  /** One value that stands alone. */
  write(shape: Shape, slot: Slot): string {
    const outer = this.#left;
    this.#left = MOST_VALUES;
    const code = this.#value(shape, slot);
    this.#left = outer;
    return code;
  }

  arguments(parameters: readonly Field[], slot: Slot): string[] {
    const values = parameters.flatMap((field) => {
      const [own, shape] = [inside(slot, slot.depth === 0 ? field.name : `.${field.name}`, field.name), field.shape()];
      if (field.isRest) return this.#items(shape.kind === 'list' ? shape.item() : PLAIN, own);
      return field.isOptional && !this.#choices.has(`${own.key}!`, 0.7) ? 'undefined' : this.write(shape, own);
    });
    while (values.at(-1) === 'undefined' && parameters[values.length - 1]?.isOptional) values.pop();
    return values;
  }

  #value(shape: Shape, slot: Slot, wasGuessed = false): string {
    const choices = this.#choices;
    this.#left--;
    switch (shape.kind) {
      case 'any': {
        if (!wasGuessed) return this.#value(this.#vocabulary.guess(slot.name), slot, true);
        return slot.isOutside ? this.#style.standIn(slot, undefined) : this.#value(PLAIN, slot);
      }
      case 'unknown': {
        const guess = choices.has(`${slot.key}=`, 0.5) ? this.#vocabulary.guess(slot.name) : UNKNOWN;
        return this.#value(guess, { ...slot, key: `${slot.key}~` }, true);
      }
      case 'generic': {
        const guess = this.#vocabulary.guess(slot.name);
        return this.#value(guess.kind === 'union' ? { ...guess, absent: [] } : guess, slot, true);
      }
      case 'string': {
        const [text, length] = [drawFrom(this.#vocabulary.strings, choices, slot.key), this.#lengthOf(slot)];
        return length === 0 ? text : `'a'.repeat(${length})${text === "''" ? '' : ` + ${text}`}`;
      }
      case 'key': {
        const { keys, strings } = this.#vocabulary;
        const named = keys.length > 0 && choices.has(`${slot.key}.`, 0.7) && choices.oneOf(`${slot.key}.`, keys);
        return named || drawFrom(strings, choices, slot.key);
      }
      case 'number':
        return drawFrom(this.#vocabulary.numbers, choices, slot.key);
      case 'literal':
        return (this.#style.isShown && shape.label) || shape.code;
      case 'union': {
        const isThere = shape.absent.length === 0 || choices.has(slot.key, 0.7);
        const option = isThere ? choices.oneOf(`${slot.key}|${shape.options.length}`, shape.options) : undefined;
        if (!option) return choices.oneOf(`${slot.key}!`, shape.absent) ?? 'undefined';
        return this.#value(option, option.kind === 'union' ? { ...slot, key: `${slot.key}~` } : slot, wasGuessed);
      }
      case 'list': {
        const items = `[${this.#items(shape.item(), slot).join(', ')}]`;
        return shape.wrap?.(items) ?? items;
      }
      case 'tuple':
        return `[${this.#tuple(shape.items, slot).join(', ')}]`;
      case 'promise': {
        if (this.fails(slot)) return "Promise.reject(new Error('failed'))";
        const value = this.#value(shape.value(), slot);
        return `Promise.resolve(${value === 'undefined' ? '' : value})`;
      }
      case 'object':
        return this.#object(shape, slot);
    }
  }

  fails({ key }: Slot): boolean {
    return this.#vocabulary.catches && this.#choices.pick(`${key}^`, (random) => Number(random() < 0.15)) > 0;
  }

  #items(item: Shape, slot: Slot): string[] {
    if (slot.depth > DEEPEST || this.#left < 0 || (item.kind === 'literal' && item.code === 'undefined')) return [];
    const guess = item.kind === 'any' ? this.#vocabulary.guess(slot.name) : undefined;
    const shape = guess?.kind === 'list' ? guess.item() : item;
    const items = ITEM_LIKELIHOODS.flatMap((likelihood, at) => {
      const own = inside(slot, `[${at}]`, '');
      return this.#choices.has(`${own.key}+`, likelihood) ? this.#value(shape, own) : [];
    });
    const length = this.#lengthOf(slot);
    if (length === 0) return items;
    this.#isRepeating = true;
    const repeated = this.#numbered(shape, inside(slot, '[at]', ''));
    this.#isRepeating = false;
    return [`...Array.from({ length: ${length} }, (_, at) => ${repeated.replace(/^\{[^]*/, '($&)')})`, ...items];
  }

  /** How many items or characters go before the usual ones. A key is never long, nor is a part of what is repeated. */
  #lengthOf({ key, depth }: Slot): number {
    const length = this.#vocabulary.lengths[this.#choices.pick(LONG, () => 0) - 1];
    return length && depth > 0 && !this.#isRepeating && this.#choices.has(`${key}...`, 0.6) ? length : 0;
  }

  /** The item at the place `at` of a long list. Where it can, it differs from the others, so that a set keeps them all. */
  #numbered(shape: Shape, slot: Slot): string {
    if (shape.kind === 'number' || shape.kind === 'generic') return 'at + 1';
    if (shape.kind === 'string' || shape.kind === 'key') return "'a' + at";
    const [first] = shape.kind === 'tuple' ? shape.items : [];
    if (!first || shape.kind !== 'tuple') return this.#value(shape, slot);
    return `[${[this.#numbered(first.shape(), slot), ...this.#tuple(shape.items, slot).slice(1)].join(', ')}]`;
  }

  #tuple(items: readonly Field[], slot: Slot): string[] {
    if (slot.depth > DEEPEST * 3) return [];
    const end = items.findIndex(({ isOptional }, at) => isOptional && !this.#choices.has(`${slot.key}[${at}]+`, 0.5));
    return items
      .slice(0, end < 0 ? undefined : end)
      .map(({ shape }, at) => this.#value(shape(), inside(slot, `[${at}]`, '')));
  }

  #object(shape: ObjectShape, slot: Slot): string {
    const { maker, fields, index } = shape;
    const parameters = maker && slot.depth <= 2 ? this.#choices.oneOf(`${slot.key}new`, maker.signatures()) : undefined;
    // A real instance is the simpler choice. A stand-in also shows what is called on it.
    if (maker && parameters && this.#choices.pick(`${slot.key}*`, (random) => Number(random() < 0.4)) === 0) {
      const name = this.#style.isShown ? maker.name : `(${scopeOf(maker.file)}.${maker.name})`;
      return `new ${name}(${this.arguments(parameters, slot).join(', ')})`;
    }
    const isLazy = maker || shape.returns || shape.isForeign || (shape.isOpen && slot.isOutside && !index);
    if (isLazy || slot.depth > DEEPEST || (this.#left < 0 && fields.length > 0))
      return this.#style.standIn(slot, shape);
    const isLean = this.#choices.pick(LEAN, () => 0) > 0;
    const entries = fields
      .filter(({ name }) => !isLean || this.#vocabulary.names.has(name))
      .flatMap(({ name, isOptional, shape: shapeOf }) => {
        const own = inside(slot, `.${name}`, name);
        if (isOptional && !this.#choices.has(`${own.key}!`, this.#vocabulary.names.has(name) ? 0.75 : 0.15)) return [];
        const value = this.#value(shapeOf(), own);
        return value === 'undefined' && (isOptional || shape.isOpen) ? [] : `${propertyName(name)}: ${value}`;
      });
    const taken = new Set(fields.map(({ name }) => propertyName(name)));
    const more = (index ? ITEM_LIKELIHOODS : []).flatMap((likelihood, at) => {
      const own = inside(slot, `[${at}]`, '');
      if (!index || !this.#choices.has(`${own.key}+`, likelihood * 0.8)) return [];
      const name = this.#keyOf(index.key, own);
      if (taken.has(name) || name === '__proto__') return [];
      taken.add(name);
      return `${name}: ${this.#value(index.value(), { ...own, name })}`;
    });
    return objectLiteral([...entries, ...more]);
  }

  /** Code reads an index signature by name too, as in `env.PORT`. */
  #keyOf(shape: Shape, { key, name }: Slot): string {
    const { members } = this.#vocabulary;
    const isNamed = shape.kind === 'string' && members.length > 0 && this.#choices.has(`${key}.`, 0.6);
    const code = isNamed ? this.#choices.oneOf(`${key}.`, members) : undefined;
    return (
      code ??
      this.#value(shape, { key: `${key}key`, name, depth: 0, isOutside: false }).replace(/^'([a-z_]\w*)'$/i, '$1')
    );
  }
}

export function scopeOf(file: string): string {
  return `__trial.scope(${JSON.stringify(file)})`;
}

export function propertyName(name: string): string {
  return /^(?:[a-z_$][\w$]*|\d+)$/i.test(name) ? name : JSON.stringify(name);
}

export function objectLiteral(entries: readonly string[]): string {
  return entries.length === 0 ? '{}' : `{ ${entries.join(', ')} }`;
}

function inside(slot: Slot, step: string, name: string): Slot {
  return { ...slot, key: slot.key + step, name, depth: slot.depth + 1 };
}
