import type { Change, Escape, Evidence, GuardContext, GuardReport, Objection } from '@ralph/core';
import { messageOf, remembered, some } from '@ralph/core/base';
import { UNMEASURED } from '@ralph/core/internal';
import { changeAt, linesOf } from '../attempt/changes.js';
import { editsOf } from '../attempt/edits.js';
import { measures, removedFindings } from '../attempt/findings.js';
import { hunksIn } from '../attempt/hunks.js';
import { programsOf, twinOf } from '../attempt/programs.js';
import { changedUnits } from '../attempt/units.js';
import { isTypeScript, type Layout, layoutOfOther, layoutOfScript } from '../languages/index.js';
import { reasonBeside } from './justification.js';
import type { Attempt, Fault, Place, Rule } from './rule.js';

export async function applyRules(rules: readonly Rule[], context: GuardContext): Promise<GuardReport> {
  const warnings = new Set<string>();
  const unchecked = new Set<string>();
  const attempt = await attemptOf(context, (text) => warnings.add(text), unchecked);
  const found: Record<Rule['effect'], Escape[]> = { refuse: [], escape: [], flag: [] };
  const told = new Map<string, Set<string | undefined>>();
  for (const rule of rules) {
    if (rule.under && !measures(context, ...rule.under)) continue;
    for (const { isUnsure, ...fault } of await faultsOf(rule, attempt, found.refuse)) {
      const effect = isUnsure ? 'flag' : rule.effect;
      if (effect !== 'escape' && !rule.bindsFreeFiles && fault.file && context.isFree(fault.file)) continue;
      const all = objectionsTo({ rule: rule.name, instead: rule.instead, ...fault }, attempt);
      // The user allows escapes by number, so one that spans several hunks counts once.
      const own = effect === 'escape' ? all.slice(0, 1).map((it) => justified(it, fault, attempt)) : all;
      for (const objection of own) {
        const spot = `${effect} ${objection.file}:${objection.line}`;
        if (repeats(objection, told.get(spot), effect)) continue;
        told.set(spot, (told.get(spot) ?? new Set<string | undefined>()).add(objection.instead));
        found[effect].push(objection);
      }
    }
  }
  if (unchecked.size > 0) {
    const files = some([...unchecked], 3).join(', ');
    warnings.add(
      `No tsconfig includes ${files}, so only a literal \`any\` was searched for there. --project names one.`,
    );
  }
  const evidence = found.flag.map((flag) => asEvidence(flag, context));
  return { objections: found.refuse, escapes: found.escape, evidence, warnings: [...warnings] };
}

/** Where the judge measures nowhere, a rule that needs a measurement only warns. */
async function faultsOf(rule: Rule, attempt: Attempt, earlier: readonly Objection[]): Promise<Fault[]> {
  try {
    return await rule.check(attempt, earlier);
  } catch (error) {
    if (!messageOf(error).startsWith(UNMEASURED)) throw error;
    attempt.warn(`${messageOf(error)} [${rule.name}]`);
    return [];
  }
}

/** Several rules may see one shortcut, and the first speaks for all. `told` is the advice already given on its line. */
function repeats(
  { line, instead }: Objection,
  told: ReadonlySet<string | undefined> | undefined,
  effect: Rule['effect'],
): boolean {
  return (
    line !== undefined && told !== undefined && (effect === 'flag' || [...told].some((other) => other !== instead))
  );
}

function justified(escape: Objection, fault: Fault, attempt: Attempt): Escape {
  if ('justification' in fault) return escape;
  const lines = (fault.places ?? []).flatMap(({ first, side }) => (side === 'before' ? [] : first));
  return { ...escape, justification: lines.map((line) => reasonBeside(attempt, fault.file, line)).find(Boolean) };
}

/** Evidence always has a line, so that about a whole file stands at its first edit. */
function asEvidence({ file, line, reason, rule }: Objection, context: GuardContext): Evidence {
  const whole = { file, reason, places: [{ first: 0, last: Infinity }] };
  return {
    kind: 'suspicious',
    file,
    line: line ?? objectionsTo(whole, context)[0]?.line ?? 1,
    detail: `${reason} [${rule}]`,
  };
}

async function attemptOf(context: GuardContext, warn: Attempt['warn'], unchecked: Set<string>): Promise<Attempt> {
  const edits = await editsOf(context);
  const programs = edits.length > 0 ? await programsOf(context) : undefined;
  const byChange = new Map(edits.map((edit) => [edit.change, edit]));
  const layouts = { before: new Map<Change, Layout | undefined>(), after: new Map<Change, Layout | undefined>() };
  return {
    ...context,
    edits,
    units: changedUnits(edits),
    typed: changedUnits(edits, ({ file }) => isTypeScript(file.fileName)),
    removed: removedFindings(context, 'types', 'lint', 'other'),
    warn,
    resolve({ source, node }) {
      const checked = programs?.check(source, 'after');
      const twin = checked && twinOf(node, checked);
      if (!checked) unchecked.add(source.path);
      return twin && { node: twin, checked };
    },
    layoutOf(change, side) {
      const text = change[side];
      if (text === undefined || layouts[side].has(change)) return layouts[side].get(change);
      const source = byChange.get(change)?.[side];
      const path = side === 'before' ? change.oldPath : change.path;
      return layouts[side].set(change, source ? layoutOfScript(source, text) : layoutOfOther(path, text)).get(change);
    },
  };
}

/** One objection for each hunk that a fault lies in, so that salvage drops them all. */
function objectionsTo({ places = [], ...fault }: Fault, { changes }: GuardContext): Objection[] {
  const change = changeAt(changes, fault.file);
  if (change?.after === undefined) return [fault];
  const lines = places.map((place) => editedLines(change, place)).find(({ length }) => length > 0);
  return lines?.map((line) => ({ ...fault, line })) ?? [fault];
}

const lastLineOf = remembered(({ after }: Change) => Math.max(linesOf(after?.replace(/\r?\n$/, '')).length, 1));

/** A line of the attempt's text for each hunk in the place. Removed code is at the line that follows it. */
function editedLines(change: Change, { first, last, side = 'after' }: Place): number[] {
  const end = lastLineOf(change);
  return hunksIn(change, { first, last }, side).map(({ after }) =>
    Math.min(side === 'after' ? Math.max(after.first, first) : after.first, end),
  );
}
