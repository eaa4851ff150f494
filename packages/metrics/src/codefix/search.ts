import { plural } from '@ralph/core/base';
import type TS from 'typescript';
import { nameOf } from '../typescript/analysis/nodes.js';
import { filesNaming, ownFiles } from '../typescript/analysis/uses.js';
import { bisect, blamer } from './blame.js';
import { identityOf, overlap } from './edits.js';
import { type Fix, type Fixer, fixesBy } from './fix.js';
import { type Group, isOpen, type Reason, select } from './selection.js';
import { type Checked, type CheckedDraft, check, draftOf, markedBy, type Problem } from './trial.js';

export interface SearchOptions {
  rulesFor: (code: number) => readonly Fixer[];
  /** Whether this error is one to fix. */
  isWanted: (problem: Problem) => boolean;
  /** Those of the fixes that may be made at all. */
  allowed: (fixes: readonly Fix[]) => readonly Fix[];
  report: (step: string) => void;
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
const BISECTED_PER_ROUND = 8;
const REPORT_EVERY_ERRORS = 200;
const IMPLICIT_ANY = { first: 7000, last: 7099 };
/** With a larger share of the files in doubt, all are checked. */
const MOST_IN_DOUBT = 0.5;

/**
 * Applies all fixes at once, in memory, and books each error that appears or goes to the fixes behind it. New errors
 * get fixes in turn, and fixes that do not pay are dropped for good, until a check confirms the set that is left.
 * Between two checks of the whole project, only the files in which the last changes are likely to show are checked.
 */
export function search(base: CheckedDraft, options: SearchOptions): Found {
  const state = new Search(base, options);
  const files = ownFiles(base).length;
  let trial = base;
  let last = base.checked;
  let applied = new Set<Fix>();
  for (let round = 0; ; ) {
    const { added, doubted } = state.learn(trial, applied, round < ROUNDS);
    const groups = select([...state.explained.values()], new Set([...applied, ...added]));
    const next = new Set(groups.flatMap(({ fixes }) => fixes));
    const isSettled = next.size === applied.size && [...next].every((fix) => applied.has(fix));
    const tried = [...state.fixes.values()];
    if (next.size === 0) return { groups, tried, checked: base.checked };
    if (isSettled && trial.checked === last) return { groups, tried, checked: last };

    const fresh = added.filter((fix) => next.has(fix));
    const near = new Set([...doubted, ...fresh.flatMap((fix) => filesNear(base, fix))]);
    const isWhole = isSettled || round === 0 || near.size > files * MOST_IN_DOUBT;
    const draft = isSettled ? trial : draftOf(base, next);
    // A checked program is large, so the last one must be free to go before the next is checked.
    trial = base;
    applied = next;
    if (!isSettled) round++;
    const report = (step: string): void => options.report(`round ${round}, ${next.size} fixes, ${step}`);
    trial = check(draft, isWhole ? { last, report } : { only: near, report });
    if (isWhole) last = trial.checked;
  }
}

/** The fix's own file, and those that name what it changes. For a parameter that is its function. */
function filesNear(base: CheckedDraft, { subject }: Fix): string[] {
  const { ts } = base;
  const owner = ts.isParameter(subject) ? subject.parent : subject;
  const isLocal = ts.findAncestor(owner.parent, ts.isFunctionLike) !== undefined;
  const name = isLocal ? undefined : nameOf(ts, ts.isConstructorDeclaration(owner) ? owner.parent : owner);
  return [subject.getSourceFile(), ...(name ? filesNaming(base, name.getText()) : [])].map(({ fileName }) => fileName);
}

class Search {
  readonly explained = new Map<string, Reason[]>();
  readonly fixes = new Map<string, Fix>();
  /** The fixes that were let in, by their subjects and by their files. */
  private readonly admitted = new Map<TS.Node, Fix[]>();
  /** By file, those of them that replace text. Two fixes that only insert cannot overlap. */
  private readonly replacing = new Map<TS.Node, Fix[]>();
  /** The old errors for which no rule had a fix, and what they said then. */
  private readonly unanswered = new Map<string, string>();
  private readonly base: CheckedDraft;
  private readonly options: SearchOptions;

  constructor(base: CheckedDraft, options: SearchOptions) {
    this.base = base;
    this.options = options;
  }

  /** Brings `explained` in line with a trial. Gives the fixes that are new, and the files that held a surprise. */
  learn(trial: CheckedDraft, applied: ReadonlySet<Fix>, proposes: boolean): { added: Fix[]; doubted: Set<string> } {
    const { base, explained } = this;
    const blame = blamer(trial, applied);
    const surprises = [...trial.problems.values()].filter(({ id }) => !isOpen(explained.get(id) ?? [], applied));
    const { added, proposals } = this.propose(trial, proposes ? surprises : []);
    const unexplained: Problem[] = [];
    const doubted = new Set<string>();
    for (const problem of surprises) {
      const isOld = base.problems.has(problem.id);
      const fixes = (proposals.get(problem) ?? []).filter((fix) => !applied.has(fix));
      const blamed = applied.size > 0 && (!isOld || fixes.length > 0) ? blame(problem) : [];
      // An old error without a fix stays unexplained, and is looked at again once more types are known.
      if (isOld && fixes.length === 0 && !explained.has(problem.id)) continue;
      doubted.add(problem.file);
      if (!isOld && blamed.length === 0) unexplained.push(problem);
      else this.book(problem, fixes, blamed);
    }
    const sought = proposes && added.length > 0 ? [] : unexplained.slice(0, BISECTED_PER_ROUND);
    if (sought.length > 0) this.options.report(`looking for the causes of ${plural(unexplained.length, 'new error')}`);
    for (const [problem, cause] of bisect(base, [...applied], sought)) this.book(problem, [], [cause]);
    this.credit(trial, applied);
    return { added, doubted };
  }

  private propose(trial: CheckedDraft, problems: readonly Problem[]): { added: Fix[]; proposals: Map<Problem, Fix[]> } {
    const { rulesFor, isWanted, allowed, report } = this.options;
    const fresh = new Map<string, Fix>();
    const proposals = new Map<Problem, Fix[]>();
    for (const [at, problem] of problems.entries()) {
      if (at % REPORT_EVERY_ERRORS === 0) report(`read ${at} of ${plural(problems.length, 'error')}`);
      const old = this.base.problems.get(problem.id);
      const rules = rulesFor(problem.code);
      const marked =
        rules.length > 0 && this.isWorthALook(problem) && (!old || isWanted(old))
          ? markedBy(trial, problem)
          : undefined;
      if (!marked || trial.ts.isSourceFile(marked.node)) continue;
      const fixes = rules
        .flatMap((rule) => fixesBy(rule, trial, { ...marked, isExposed: !old }))
        .map((fix) => {
          const id = fix.edits.map(identityOf).join();
          const known = this.fixes.get(id) ?? fresh.get(id);
          if (!known) fresh.set(id, fix);
          else known.proven ||= fix.proven;
          return known ?? fix;
        });
      proposals.set(problem, fixes);
      if (old && fixes.length === 0) this.unanswered.set(problem.id, problem.message);
    }
    const added = allowed([...fresh.values()]).filter((fix) => this.admit(fix));
    for (const [id, fix] of fresh) this.fixes.set(id, fix);
    return { added, proposals };
  }

  /** A missing type may be found once others are known. Any other error gets new fixes only if its types have changed. */
  private isWorthALook({ id, code, message }: Problem): boolean {
    return (code >= IMPLICIT_ANY.first && code <= IMPLICIT_ANY.last) || this.unanswered.get(id) !== message;
  }

  /** Not with edits of the same text as another's, nor with another type for the same declaration. */
  private admit(fix: Fix): boolean {
    const { subject, kind, edits, adds } = fix;
    const file = subject.getSourceFile();
    const replaces = edits.some(({ start, end }) => start < end);
    const neighbours = (replaces ? this.admitted : this.replacing).get(file) ?? [];
    if (!adds && this.admitted.get(subject)?.some((other) => other.kind === kind)) return false;
    if (neighbours.some((other) => other.edits.some((edit) => edits.some((own) => overlap(own, edit))))) return false;
    for (const key of [subject, file]) if (!this.admitted.get(key)?.push(fix)) this.admitted.set(key, [fix]);
    if (replaces && !this.replacing.get(file)?.push(fix)) this.replacing.set(file, [fix]);
    return true;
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
      if (!trial.checked.has(problem.file)) continue;
      if (trial.problems.has(problem.id) || this.explained.has(problem.id) || !this.options.isWanted(problem)) continue;
      const reasons = blame(problem).map((removedBy) => ({ removedBy }));
      if (reasons.length > 0) this.explained.set(problem.id, reasons);
    }
  }
}
