// Which hunks cannot stay once another is dropped, as far as their text shows. A type checker would report most of
// these, but a linter or a test may not, and half of an edit must not land only because the metric is blind to it.
import type { Hunk, Lines } from '../goal/guard.js';

const COMMENT_OR_STRING = /\/\/.*|\/\*[^]*?\*\/|(?:^|\s)#\s.*|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'/gm;
const NAME = /(?<![\w$.])[A-Za-z_$][\w$]*/g;
const DECLARATION =
  /\b(?:const|let|var|function\*?|class|interface|type|enum|def|fn|func|struct)\s+(?:mut\s+)?([\w$]+|[{[][^=]*)|\bimport\b([^;'"]*)/g;
/** Words that unrelated hunks share, in the languages that Ralph knows. */
const RESERVED = new Set(
  `any as async await boolean const else export false for from function if import in let new never null number object
  of return string this true type typeof undefined unknown var void while None self`.split(/\s+/),
);

/** These hunks of one file, and all that go with them. */
export function withDependents(dropped: Iterable<Hunk>, hunks: readonly Hunk[]): Set<Hunk> {
  const edits = hunks.map(editOf);
  const all = new Set([...dropped].flatMap((hunk) => edits[hunks.indexOf(hunk)] ?? []));
  for (const edit of all) {
    for (const other of edits) if (!all.has(other) && needs(other, edit)) all.add(other);
    const partner = bracketPartner(edit, edits);
    if (partner) all.add(partner);
  }
  return new Set([...all].map(({ hunk }) => hunk));
}

/** Whether the hunk takes a name out of the code, as one does that renames or deletes a declaration. */
export function removesName(hunk: Hunk, name: string): boolean {
  const holds = (side: Lines): boolean =>
    codeOf(side)
      .split(/[^\w$]+/)
      .includes(name);
  return !RESERVED.has(name) && holds(hunk.before) && !holds(hunk.after);
}

interface Edit {
  hunk: Hunk;
  /** The names that only the old lines hold, and those that only the new ones do. */
  lost: string[];
  gained: string[];
  /** Of those, the ones that the lines declare. */
  undeclared: string[];
  declared: string[];
  /** How many more brackets the new lines leave open than the old ones did. */
  opens: number;
}

function editOf(hunk: Hunk): Edit {
  const [before, after] = [codeOf(hunk.before), codeOf(hunk.after)];
  const only = (one: string, other: string): string[] => {
    const shared = new Set(namesIn(other));
    return namesIn(one).filter((name) => !shared.has(name));
  };
  const declarations = (code: string): string => [...code.matchAll(DECLARATION)].map(([, a, b]) => a ?? b).join(' ');
  const depth = (code: string): number => code.split(/[([{]/).length - code.split(/[)\]}]/).length;
  return {
    hunk,
    lost: only(before, after),
    gained: only(after, before),
    undeclared: only(declarations(before), after),
    declared: only(declarations(after), before),
    opens: depth(after) - depth(before),
  };
}

function needs(kept: Edit, dropped: Edit): boolean {
  const share = (a: readonly string[], b: readonly string[]): boolean => a.some((name) => b.includes(name));
  const moves = (from: Edit, to: Edit): boolean =>
    from.hunk.after.lines.length < from.hunk.before.lines.length &&
    from.lost.length > 0 &&
    from.lost.every((name) => to.gained.includes(name));
  const renamesAlike = share(kept.lost, dropped.lost) && share(kept.gained, dropped.gained);
  return (
    share(kept.gained, dropped.declared) ||
    share(kept.undeclared, dropped.lost) ||
    renamesAlike ||
    moves(kept, dropped) ||
    moves(dropped, kept)
  );
}

/** The hunk that closes the bracket which this one opens, or opens the one which it closes. */
function bracketPartner(edit: Edit, edits: readonly Edit[]): Edit | undefined {
  const open: Edit[] = [];
  for (const other of edits.filter(({ opens }) => opens !== 0)) {
    const last = open.at(-1);
    if (!last || last.opens * other.opens > 0) open.push(other);
    else if (last === edit || other === edit) return last === edit ? other : last;
    else open.pop();
  }
  return undefined;
}

function codeOf({ lines }: Lines): string {
  return lines.join('').replace(COMMENT_OR_STRING, ';');
}

function namesIn(code: string): string[] {
  return [...new Set(code.match(NAME))].filter((name) => !RESERVED.has(name));
}
