import { bisect, blamer } from './blame.js';
import { identityOf, overlap } from './edits.js';
import type { Fix, Fixer, Marked } from './fix.js';
import { type Group, isOpen, type Reason, select } from './selection.js';
import { type Checked, type CheckedDraft, markedBy, type Problem, runTrial } from './trial.js';

export interface SearchOptions {
  rulesFor: (code: number) => readonly Fixer[];
  /** Whether this error is one to fix. */
  isWanted: (problem: Problem) => boolean;
  /** Those of the fixes that may be made at all. */
  allowed: (fixes: readonly Fix[]) => readonly Fix[];
}

export interface Found {
  groups: Group[];
  /** Every fix that was tried. */
  tried: Fix[];
  /** The errors that are left with all groups applied. */
  checked: Checked;
}

/** How far a type is carried along the flow. Each step costs a check. */
const ROUNDS = 6;
const BISECTIONS_PER_ROUND = 2;

/**
 * Applies all fixes at once, in memory, and books each error that appears or goes to the fixes behind it. New errors
 * get fixes in turn, and fixes that do not pay are dropped for good, until a check confirms the set that is left.
 */
export function search(base: CheckedDraft, options: SearchOptions): Found {
  const state = new Search(base, options);
  let trial = base;
  let applied = new Set<Fix>();
  for (let round = 0; ; round++) {
    const added = state.learn(trial, applied, round < ROUNDS);
    const groups = select([...state.explained.values()], new Set([...applied, ...added]));
    const next = new Set(groups.flatMap(({ fixes }) => fixes));
    if (next.size === 0) return { groups, tried: [...state.fixes.values()], checked: base.checked };
    if (next.size === applied.size && [...next].every((fix) => applied.has(fix))) {
      return { groups, tried: [...state.fixes.values()], checked: trial.checked };
    }
    applied = next;
    trial = runTrial(base, applied, { last: trial.checked });
  }
}

class Search {
  readonly explained = new Map<string, Reason[]>();
  readonly fixes = new Map<string, Fix>();
  private readonly byFile = new Map<unknown, readonly Fix[]>();
  private readonly base: CheckedDraft;
  private readonly options: SearchOptions;

  constructor(base: CheckedDraft, options: SearchOptions) {
    this.base = base;
    this.options = options;
  }

  /** Brings `explained` in line with a trial. Gives the fixes that are new. */
  learn(trial: CheckedDraft, applied: ReadonlySet<Fix>, proposes: boolean): Fix[] {
    const { base, explained } = this;
    const blame = blamer(trial, applied);
    const surprises = [...trial.problems.values()].filter(({ id }) => !isOpen(explained.get(id) ?? [], applied));
    const { added, proposals } = this.propose(trial, proposes ? surprises : []);
    const unexplained: Problem[] = [];
    for (const problem of surprises) {
      const isOld = base.problems.has(problem.id);
      const fixes = (proposals.get(problem) ?? []).filter((fix) => !applied.has(fix));
      const blamed = applied.size > 0 && (!isOld || fixes.length > 0) ? blame(problem) : [];
      // An old error without a fix stays unexplained, and is looked at again once more types are known.
      if (isOld && fixes.length === 0 && !explained.has(problem.id)) continue;
      if (!isOld && blamed.length === 0) unexplained.push(problem);
      else this.book(problem, fixes, blamed);
    }
    for (const problem of proposes && added.length > 0 ? [] : unexplained.slice(0, BISECTIONS_PER_ROUND)) {
      this.book(problem, [], bisect(base, [...applied], problem));
    }
    this.credit(trial, applied);
    return added;
  }

  private propose(trial: CheckedDraft, problems: readonly Problem[]): { added: Fix[]; proposals: Map<Problem, Fix[]> } {
    const { rulesFor, isWanted, allowed } = this.options;
    const fresh = new Map<string, Fix>();
    const proposals = new Map<Problem, Fix[]>();
    for (const problem of problems) {
      const old = this.base.problems.get(problem.id);
      const rules = rulesFor(problem.code);
      const marked = rules.length > 0 && (!old || isWanted(old)) ? markedBy(trial, problem) : undefined;
      if (!marked || trial.ts.isSourceFile(marked.node)) continue;
      const fixes = rules
        .flatMap((rule) => fixesBy(rule, trial, marked))
        .map((fix) => {
          const id = fix.edits.map(identityOf).join();
          const known = this.fixes.get(id) ?? fresh.get(id);
          if (!known) fresh.set(id, fix);
          else known.proven ||= fix.proven;
          return known ?? fix;
        });
      proposals.set(problem, fixes);
    }
    const added: Fix[] = [];
    for (const fix of allowed([...fresh.values()])) {
      const neighbours = this.byFile.get(fix.subject.getSourceFile()) ?? [];
      if (neighbours.some((other) => clash(fix, other))) continue;
      this.byFile.set(fix.subject.getSourceFile(), [...neighbours, fix]);
      added.push(fix);
    }
    for (const [id, fix] of fresh) this.fixes.set(id, fix);
    return { added, proposals };
  }

  private book({ id }: Problem, fixes: readonly Fix[], blamed: readonly Fix[]): void {
    const isOld = this.base.problems.has(id);
    const reasons = fixes.map((removedBy): Reason => {
      // A type gains `undefined` only for as long as the `undefined` that flows into it is there.
      const sources = blamed.filter(({ adds }) => adds !== undefined && adds === removedBy.adds);
      if (sources.length > 0 && (!isOld || this.explained.has(id))) return { removedBy, exposedBy: sources };
      return isOld ? { removedBy } : { removedBy, exposedBy: blamed };
    });
    if (reasons.length === 0) reasons.push(isOld ? {} : { exposedBy: blamed });
    this.explained.set(id, [...(this.explained.get(id) ?? []), ...reasons]);
  }

  /** One fix often removes errors besides the one that it was made for. */
  private credit(trial: CheckedDraft, applied: ReadonlySet<Fix>): void {
    const blame = blamer(this.base, applied);
    for (const problem of this.base.problems.values()) {
      if (trial.problems.has(problem.id) || this.explained.has(problem.id) || !this.options.isWanted(problem)) continue;
      const reasons = blame(problem).map((removedBy) => ({ removedBy }));
      if (reasons.length > 0) this.explained.set(problem.id, reasons);
    }
  }
}

/** The compiler's API throws on some odd code, which must not cost the fixes for all other errors. */
function fixesBy(rule: Fixer, trial: CheckedDraft, marked: Marked): Fix[] {
  try {
    return rule(trial, marked);
  } catch {
    return [];
  }
}

/** Edits of the same text, or two different types for one declaration. */
function clash(a: Fix, b: Fix): boolean {
  if (a.subject === b.subject && a.kind === b.kind && !a.adds) return true;
  return a.edits.some((edit) => b.edits.some((other) => overlap(edit, other)));
}
