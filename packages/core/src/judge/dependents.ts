// Which hunks cannot stay once another is dropped, as far as their text shows. A type checker would report most of
// these, but a linter or a test may not, and half of an edit must not land only because the metric is blind to it.
import { groupBy } from '../goal/batch.js';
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
  const [given, partners] = [new Set(dropped), bracketPartners(edits)];
  const all = new Set(edits.filter(({ hunk }) => given.has(hunk)));
  const byName = (side: 'lost' | 'gained' | 'undeclared'): ((names: readonly string[]) => HunkSummary[]) => {
    const entries = edits.flatMap((edit) => edit[side].map((name) => ({ name, edit })));
    const index = groupBy(entries, ({ name }) => name);
    return (names) =>
      names.flatMap((name) => {
        const left = index.get(name)?.filter(({ edit }) => !all.has(edit)) ?? [];
        index.set(name, left);
        return left.map(({ edit }) => edit);
      });
  };
  const [losing, gaining, undeclaring] = [byName('lost'), byName('gained'), byName('undeclared')];
  for (const edit of all) {
    const { lost, gained, declared } = edit;
    // Only edits that share a name can need each other.
    const related = [gaining([...declared, ...lost]), undeclaring(lost), losing([...lost, ...gained])].flat();
    for (const other of related) if (needs(other, edit)) all.add(other);
    const partner = partners.get(edit);
    if (partner) all.add(partner);
  }
  return new Set([...all].map(({ hunk }) => hunk));
}

/** The names that the hunk takes out of the code, as one does that renames or deletes a declaration. */
export function removedNames({ before, after }: Hunk): string[] {
  const wordsIn = (side: Lines): Set<string> => new Set(codeOf(side).match(/[\w$]+/g));
  const left = wordsIn(after);
  return [...wordsIn(before)].filter((name) => !RESERVED.has(name) && !left.has(name));
}

interface HunkSummary {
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

function editOf(hunk: Hunk): HunkSummary {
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

function needs(kept: HunkSummary, dropped: HunkSummary): boolean {
  const share = (a: readonly string[], b: readonly string[]): boolean => a.some((name) => b.includes(name));
  const moves = (from: HunkSummary, to: HunkSummary): boolean =>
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

/** For each hunk, the one that closes the bracket which it opens, or opens the one which it closes. */
function bracketPartners(edits: readonly HunkSummary[]): Map<HunkSummary, HunkSummary> {
  const partners = new Map<HunkSummary, HunkSummary>();
  const open: HunkSummary[] = [];
  for (const edit of edits.filter(({ opens }) => opens !== 0)) {
    const last = open.at(-1);
    if (!last || last.opens * edit.opens > 0) open.push(edit);
    else {
      partners.set(last, edit).set(edit, last);
      open.pop();
    }
  }
  return partners;
}

function codeOf({ lines }: Lines): string {
  return lines.join('').replace(COMMENT_OR_STRING, ';');
}

function namesIn(code: string): string[] {
  return [...new Set(code.match(NAME))].filter((name) => !RESERVED.has(name));
}
