import { oneLine } from '@ralph/core/base';
import { quoted } from '../inputs/pools.js';
import { objectLiteral, propertyName } from '../inputs/writer.js';
import type { Behaviour, Call, Snapshot } from '../sandbox/guest/protocol.js';

/** How the two sides of a trial differ. */
export interface Difference {
  kind: 'differs' | 'swallows';
  /** What differs, as a phrase. */
  what: string;
  before: string;
  after: string;
  /** How many steps it takes to show. */
  steps: number;
  /** The argument, instance or variable that differs. */
  holder?: string;
  /** `private` state is out of a caller's sight. `unset` is private state that only had no value before. */
  sight: 'public' | 'private' | 'unset';
  /** Set if it is not to accuse the change. It says when or where the two differ, as a phrase. */
  doubt?: string;
}

interface Mismatch {
  path: string;
  before: Snapshot;
  after: Snapshot;
  sight: Difference['sight'];
}

const SIGHTS = ['public', 'private', 'unset'];
const LONGEST_VALUE = 100;

/** `hidden` names the fields and variables that callers do not see. */
export function compare(old: Behaviour, now: Behaviour, hidden: ReadonlySet<string>): Difference | undefined {
  const found: Difference[] = [];
  const shared = Math.min(old.results.length, now.results.length);
  for (let at = 0; at < shared; at++) {
    const [before = '', after = ''] = [old.results[at], now.results[at]];
    for (const mismatch of mismatches(before, after, hidden)) {
      const whole = [shown(before), shown(after)];
      const isShort =
        whole[0] !== whole[1] && whole.every((it) => it.length <= LONGEST_VALUE) && mismatch.sight === 'public';
      const texts = isShort ? { before: shown(before), after: shown(after) } : atPath(mismatch, 'the result');
      found.push({ kind: 'differs', what: 'gives another result', ...texts, steps: at + 1, sight: mismatch.sight });
    }
  }
  if (old.end !== now.end || old.results.length !== now.results.length) found.push(endings(old, now, shared));
  else found.push(...effectsDiffer(old, now, hidden));
  const rank = ({ sight, doubt }: Difference): number => (doubt ? 1.5 : SIGHTS.indexOf(sight));
  return found.toSorted((a, b) => rank(a) - rank(b))[0];
}

/** A crash may become a clear error, and may come sooner. What leads up to an error that the code chose must stay. */
function effectsDiffer(old: Behaviour, now: Behaviour, hidden: ReadonlySet<string>): Difference[] {
  const found = [...callsDiffer(old, now, hidden), ...stateDiffers(old, now, hidden)];
  const whole = { kind: 'differs', what: 'differs', steps: Infinity, sight: 'public' } as const;
  if (old.rest !== now.rest)
    found.push({ ...whole, before: 'one value', after: 'another', doubt: 'deep inside a large value' });
  if (old.end === 'done' || (!old.isCrash && old.error === now.error)) return found;
  const doubt = 'in how it fails';
  if (!old.isCrash) return [{ ...whole, before: `throws ${old.error}`, after: `throws ${now.error}`, doubt }];
  return found.filter(({ sight }) => sight !== 'unset').map((it) => ({ ...it, doubt }));
}

function endings(old: Behaviour, now: Behaviour, at: number): Difference {
  const endOf = ({ results, end }: Behaviour): Behaviour['end'] => (results.length > at ? 'done' : end);
  const textOf = (side: Behaviour): string => {
    if (endOf(side) === 'done') return shown(side.results[at] ?? 'undefined');
    return side.end === 'threw' ? `throws ${oneLine(side.error, 120)}` : 'does not finish';
  };
  const swallows = endOf(old) === 'threw' && endOf(now) === 'done';
  const change =
    endOf(now) === 'unfinished' ? 'no longer finishes' : endOf(now) === 'threw' ? 'now throws' : 'now finishes';
  const what = swallows ? 'used to throw, and now goes on quietly' : change;
  return {
    kind: swallows ? 'swallows' : 'differs',
    what,
    before: textOf(old),
    after: textOf(now),
    steps: at + 1,
    sight: 'public',
  };
}

function callsDiffer(old: Behaviour, now: Behaviour, hidden: ReadonlySet<string>): Difference[] {
  const treeOf = (call: Call | undefined): Snapshot =>
    call ? { type: `Object ${call.callee}`, entries: Object.fromEntries(call.args.entries()) } : 'nothing';
  const textOf = (call: Call | undefined): string => {
    if (!call) return 'makes no such call';
    const [callee, args] = [
      nameIn(call.callee),
      call.args
        .map(shown)
        .join(', ')
        .replace(/(?:^|, )undefined$/, ''),
    ];
    return callee.endsWith('=') ? `sets ${callee} ${args || 'undefined'}` : `calls ${callee}(${args})`;
  };
  for (let at = 0; at < Math.max(old.calls.length, now.calls.length); at++) {
    let [before, after] = [old.calls[at], now.calls[at]];
    const mismatch = mismatches(treeOf(before), treeOf(after), hidden).find(({ sight }) => sight === 'public');
    if (!mismatch) continue;
    // Where one side only has a call more, the next call of the other has nothing to do with it.
    if (before?.callee !== after?.callee && old.calls.length !== now.calls.length) {
      [before, after] = old.calls.length > now.calls.length ? [before, undefined] : [undefined, after];
    }
    const isLong = before?.callee === after?.callee && textOf(before).length > LONGEST_VALUE * 2;
    const texts = isLong
      ? atPath(mismatch, `in the call of ${nameIn(before?.callee ?? '')}, arguments`)
      : { before: textOf(before), after: textOf(after) };
    return [{ kind: 'differs', what: 'makes other calls', ...texts, steps: Infinity, sight: 'public' }];
  }
  return [];
}

function stateDiffers(old: Behaviour, now: Behaviour, hidden: ReadonlySet<string>): Difference[] {
  return Object.entries(old.state).flatMap(([key, before]) => {
    // What a stand-in gave may be a copy that nothing else sees. It counts only if both sides asked for it.
    const isGiven = key.startsWith('@');
    const holder = isGiven ? nameIn(key.slice(1)) : key;
    const after = now.state[key] ?? (isGiven ? before : 'undefined');
    return mismatches(before, after, hidden, hidden.has(`$${holder}`)).map((mismatch) => ({
      kind: 'differs' as const,
      what: `leaves \`${holder}\` in another state`,
      ...atPath(mismatch, holder),
      steps: Infinity,
      holder,
      sight: mismatch.sight,
      doubt: isGiven ? 'in how it changes what a mock gave it' : undefined,
    }));
  });
}

function mismatches(
  oldRoot: Snapshot,
  newRoot: Snapshot,
  hidden: ReadonlySet<string>,
  isRootHidden = false,
): Mismatch[] {
  // `depth` counts from the nearest private field above, and is 0 where there is none.
  const visit = (before: Snapshot, after: Snapshot, path: string, depth: number): Mismatch[] => {
    if (before === after || before === '…' || after === '…') return [];
    if (typeof before === 'string' || typeof after === 'string' || before.type !== after.type) {
      // A private field may start with a value, change its kind of container, or go, without a caller's noticing.
      const isInternal = [before, after].some((it) => typeof it !== 'string' || it === 'undefined' || it === 'null');
      const isNothing = [before, after].every((it) => it === 'undefined' || it === 'null');
      return [
        {
          path,
          before,
          after,
          sight: depth === 0 ? 'public' : isNothing || (depth === 1 && isInternal) ? 'unset' : 'private',
        },
      ];
    }
    const isInstance = !/^(?:Object\b.*|Array|Map|Set|Promise)$/.test(before.type);
    return [...new Set([...Object.keys(before.entries), ...Object.keys(after.entries)])].flatMap((key) => {
      const step = before.type === 'Promise' ? '' : /^[a-z_$][\w$]*$/i.test(key) ? `.${key}` : `[${propertyName(key)}]`;
      const isHidden = isInstance && (hidden.has(key) || key.startsWith('_'));
      const absent = /^(?:Array|Map|Set)$/.test(before.type) ? 'missing' : 'undefined';
      return visit(
        before.entries[key] ?? absent,
        after.entries[key] ?? absent,
        path + step,
        isHidden ? 1 : depth && depth + 1,
      );
    });
  };
  return visit(oldRoot, newRoot, '', Number(isRootHidden));
}

function atPath({ path, before, after }: Mismatch, root: string): { before: string; after: string } {
  const place = root === 'the result' && path ? `result${path}` : root + path;
  return { before: `${place} is ${shown(before)}`, after: `${place} is ${shown(after)}` };
}

/** Stand-ins are named after the step whose argument they are, which a reader need not know. */
export function nameIn(path: string): string {
  return path.replace(/^(?:instance|main|setup\d|follow\d):/, '').replace(/\.default\b|~/g, '');
}

/** A long run of one character is counted, so that two lengths can be told apart. */
function shownText(text: string): string {
  const [run = '', character = ''] = /^(.)\1{19,}/.exec(text) ?? [];
  if (!run) return quoted(text).slice(0, 400);
  const rest = text.slice(run.length);
  return `${quoted(character)}.repeat(${run.length})${rest && ` + ${shownText(rest)}`}`;
}

function shown(value: Snapshot): string {
  if (typeof value === 'string') {
    if (value.startsWith('"')) return shownText(String(JSON.parse(value)));
    return value.startsWith('<') ? nameIn(value.slice(1, -1)) : value;
  }
  const { type, entries } = value;
  const items = Object.values(entries).map(shown);
  if (type === 'Promise') return `a promise of ${items.join('')}`;
  if (type === 'Array') return `[${items.join(', ')}]`;
  if (type === 'Map' || type === 'Set') return `new ${type}([${items.join(', ')}])`;
  const body = objectLiteral(Object.keys(entries).map((key, at) => `${propertyName(key)}: ${items[at]}`));
  return type === 'Object' ? body : `${type} ${body}`;
}
