// Ralph's entries in the text of a host's settings.
import { getNodeValue, type Node } from 'jsonc-parser/lib/esm/main.js';
import { badInput } from '../base/errors.js';
import { append, parseText, removeValue, valueAt } from './json-text.js';

/** It knows an entry of any release and from any folder, so that installing again replaces it. */
const OWN_COMMAND = /^[^;|&\n]*\bralph(\.js|-converge)?['"]? hook( --host \w+)?$/;

/** `entries` has one entry for each event. `file` names the text in errors. */
export function withHooks(given: string, entries: Readonly<Record<string, object>>, file: string): string {
  const isThere = ([event, entry]: [string, object]): boolean =>
    valueAt(hooksIn(given, file), event)?.children?.some(
      (node) => JSON.stringify(getNodeValue(node)) === JSON.stringify(entry),
    ) ?? false;
  // Codex asks for trust again when an entry moves.
  if (Object.entries(entries).every(isThere)) return given;
  let text = withoutHooks(given, file);
  for (const [event, entry] of Object.entries(entries)) {
    if (!rootOf(text, file)) text += `${/[^\n]$/.test(text) ? '\n' : ''}{}\n`;
    const [root, hooks] = [rootOf(text, file), hooksIn(text, file)];
    const list = valueAt(hooks, event);
    if (list && list.type !== 'array') throw unusable(file, `hooks.${event} is not a list`);
    if (list) text = append(text, list, entry);
    else if (hooks) text = append(text, hooks, [entry], event);
    else if (root) text = append(text, root, { [event]: [entry] }, 'hooks');
  }
  return text;
}

export function withoutHooks(text: string, file: string): string {
  const hooks = hooksIn(text, file);
  const entries = hooks?.children?.flatMap(({ children }) => children?.[1]?.children ?? []) ?? [];
  let own = entries.flatMap((entry) => valueAt(entry, 'hooks')?.children ?? entry).find(isOwn);
  if (!own) return text;
  // A group, an event or `hooks` goes with it, if it holds nothing else.
  for (let outer = emptiedBy(own, text); outer && own !== hooks; outer = emptiedBy(own, text)) own = outer;
  return withoutHooks(removeValue(text, own), file);
}

function emptiedBy(value: Node, text: string): Node | undefined {
  const node = value.parent?.type === 'property' ? value.parent : value;
  const outer = node.parent;
  if (!outer) return undefined;
  // A group's other fields, such as its matcher, mean nothing without its hooks.
  if (outer.parent?.type === 'array') return outer;
  const rest =
    text.slice(outer.offset, node.offset) + text.slice(node.offset + node.length, outer.offset + outer.length);
  return /^[[\]{},\s]*$/.test(rest) && outer.children?.length === 1 ? outer : undefined;
}

function isOwn(hook: Node): boolean {
  const command: unknown = (valueAt(hook, 'command') ?? valueAt(hook, 'bash'))?.value;
  // Quoted paths may hold anything, and PowerShell's commands start with `&`.
  const bare = typeof command === 'string' ? command.replace(/^& /, '').replace(/\\'|'[^']*'/g, withoutOperators) : '';
  return OWN_COMMAND.test(bare);
}

function withoutOperators(quoted: string): string {
  return quoted.replace(/[;|&\n]/g, '');
}

function hooksIn(text: string, file: string): Node | undefined {
  const hooks = valueAt(rootOf(text, file), 'hooks');
  if (hooks && hooks.type !== 'object') throw unusable(file, '`hooks` is not an object');
  return hooks;
}

function rootOf(text: string, file: string): Node | undefined {
  const parsed = parseText(text);
  if (parsed.kind === 'broken') throw unusable(file, `line ${parsed.line} is not valid JSON`);
  if (parsed.root && parsed.root.type !== 'object') throw unusable(file, 'it holds no JSON object');
  return parsed.root;
}

export function unusable(file: string, why: string): Error {
  return badInput(`${file} is left as it is: ${why}. Mend that, and run this again.`);
}
