/** A string literal, what parts one type from the next, a bracket, a union's bar, or other text. */
const TOKEN = /"(?:[^"\\]|\\.){0,1000}"| \| |=> |[,;:] | (?:is|extends|\?) | \}|\{ |[\w$.]+|[^]/g;
const OPENS = /^(?:[(<[{]|\{ )$/;
const CLOSES = /^(?:[)>\]}]| \})$/;
const SEPARATES = /^(?:'|=> |[,;:] | (?:is|extends|\?) )$/;
const OMITTED = /^\.\.\. (\d+) more \.\.\.$/;
/** The compiler always prints these last. */
const LAST = ['null', 'undefined'];

/** The text between two brackets, as far as it has been read. */
interface Level {
  done: string;
  members: string[];
  current: string;
}

/**
 * A compiler's message with the members of each union sorted, or undefined if no order could vary. The compiler prints them
 * in the order in which it first met them, which an unrelated file can change.
 */
export function withSortedUnions(message: string): string | undefined {
  if (!message.includes(' | ')) return undefined;
  const outer: Level[] = [];
  let level: Level = { done: '', members: [], current: '' };
  const unions: string[][] = [];
  const text = ({ done, members, current }: Level): string => {
    unions.push([...members, current]);
    return done + unionOf([...members, current]);
  };
  for (const [token] of message.matchAll(TOKEN)) {
    const around = CLOSES.test(token) ? outer.pop() : undefined;
    if (around) level = { ...around, current: around.current + text(level) + token };
    else if (OPENS.test(token)) {
      outer.push({ ...level, current: level.current + token });
      level = { done: '', members: [], current: '' };
    } else if (SEPARATES.test(token)) level = { done: text(level) + token, members: [], current: '' };
    else if (token === ' | ') level.members.push(level.current);
    else level.current += token;
    if (token === ' | ') level.current = '';
  }
  // The compiler cuts a long type off with its brackets open.
  const sorted = [...outer, level].map(text).join('');
  return unions.some((members) => members.filter((member) => !LAST.includes(member)).length > 1) ? sorted : undefined;
}

function unionOf(members: readonly string[]): string {
  // Of a long union only the first and last members are shown, and which those are varies too.
  const omitted = members.map((member) => OMITTED.exec(member)?.[1]).find(Boolean);
  if (omitted) return `one of ${members.length - 1 + Number(omitted)} types`;
  const last = LAST.filter((member) => members.includes(member));
  return [...members.filter((member) => !last.includes(member)).sort(), ...last].join(' | ');
}
