import type { View } from '../../typescript/analysis/nodes.js';
import type { Snapshot } from '../sandbox/guest/protocol.js';
import type { Question } from './answers.js';
import type { Field, Shape } from './shapes.js';
import { parametersOf } from './types.js';

const NOTHING = /^(?:undefined|null)$/;

/**
 * The place of the first signature that takes these arguments, or 0 for a property that takes this value. Undefined if
 * the types do not say what the real thing does. They never do for a missing value where one is due: some functions
 * ignore it, some convert it and some throw.
 */
export function signatureFor(
  view: View,
  { isCall, shape, holder }: Question,
  args: readonly Snapshot[],
): number | undefined {
  const isNothing = (value: Snapshot): boolean => typeof value === 'string' && NOTHING.test(value);
  if (!isCall) return args.every((it) => !isNothing(it) && fits(shape, it)) ? 0 : undefined;
  if (!holder?.signatures) return args.some(isNothing) ? undefined : 0;
  const takes = ({ shape, isOptional, isRest }: Field, at: number): boolean => {
    if (isRest) return fits(shape(), { type: 'Array', entries: Object.fromEntries(args.slice(at).entries()) });
    const value = args[at] ?? 'undefined';
    if (!isNothing(value)) return fits(shape(), value);
    return isOptional ? value === 'undefined' && (at > 0 || args.length === 0) : /^(?:any|unknown)$/.test(shape().kind);
  };
  const at = holder.signatures.findIndex((signature) => parametersOf(view, signature).every(takes));
  return at < 0 ? undefined : at;
}

function fits(shape: Shape, value: Snapshot): boolean {
  const code = typeof value === 'string' ? value : '';
  const entries = typeof value === 'string' ? [] : Object.entries(value.entries);
  const isObject = !code || /^(?:<|an? |new |…|\/)/.test(code);
  switch (shape.kind) {
    case 'any':
    case 'unknown':
    case 'generic':
      return true;
    case 'key':
    case 'string':
      return code.startsWith('"');
    case 'number':
      return /^-?(?:\d|Infinity)/.test(code);
    case 'literal':
      return /^(?:new |\/)/.test(shape.code) ? isObject : shape.code.replaceAll("'", '"') === code;
    case 'union':
      return shape.absent.includes(code) || shape.options.some((it) => fits(it, value));
    case 'list':
      return isObject && entries.every(([key, item]) => key === 'length' || fits(shape.item(), item));
    case 'tuple':
    case 'promise':
      return isObject;
    case 'object':
      return (
        isObject &&
        entries.every(([key, item]) => {
          const inner = shape.fields.find(({ name }) => name === key)?.shape() ?? shape.index?.value();
          return !inner || fits(inner, item);
        })
      );
  }
}
