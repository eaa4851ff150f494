import { inRange } from '@ralph/core/base';
import { groupBy } from '@ralph/core/internal';
import type TS from 'typescript';
import { nameOf, type View } from '../typescript/analysis/nodes.js';
import { declarationAround, originsOf, parameterFor, valueAt } from '../typescript/analysis/origins.js';
import type { Fix } from './fix.js';
import { type CheckedDraft, check, draftOf, markedBy, type Problem } from './trial.js';

/** Names the fixes whose types reach an error, by reading the code. It may miss one, or name too many. */
export function blamer(trial: CheckedDraft, fixes: readonly Fix[] | ReadonlySet<Fix>): (problem: Problem) => Fix[] {
  const { ts } = trial;
  // By place, since another project has its own nodes for the same file.
  const placeOf = (node: TS.Node): string => `${node.getSourceFile().fileName}:${node.pos}:${node.kind}`;
  const bySubject = groupBy(fixes, ({ subject }) => placeOf(subject));
  const byName = groupBy(fixes, ({ subject }) => nameOf(ts, subject)?.getText());
  const assertions = groupBy(
    [...fixes].filter(({ kind }) => kind === 'present').sort((a, b) => a.subject.end - b.subject.end),
    ({ subject }) => subject.getSourceFile(),
  );
  const fixesOf = (declaration: TS.Node | undefined): Fix[] => {
    const original = declaration && trial.original(declaration);
    return (original && bySubject.get(placeOf(original))) ?? [];
  };
  const behind = (start: TS.Node[], counts: (fix: Fix) => boolean): Fix[] =>
    originsOf(trial, start, (it) => fixesOf(it).some(counts)).flatMap((it) => fixesOf(it).filter(counts));

  return (problem) => {
    const node = markedBy(trial, problem)?.node;
    if (!node || ts.isSourceFile(node)) return [];
    // An assertion changes nothing but the type of its value, so it mostly shows in its own statement.
    const statement = ts.findAncestor(node, ts.isStatement) ?? node;
    const asserted = assertions.size > 0 ? trial.original(statement) : undefined;
    const inFile = (asserted && assertions.get(asserted.getSourceFile())) ?? [];
    const near = asserted ? inRange(inFile, ({ subject }) => subject.end, asserted.pos + 1, asserted.end) : [];
    if (near.length > 0) return near;
    // Two object types clash over a member that only the message names.
    const members = [...problem.message.matchAll(/(?:[Pp]roperty|types (?:of|returned by)) '([^']+)'/g)];
    const mentioned = new Set(members.flatMap(([, path = '']) => path.split(/[^\w$#]+/)));
    const named = [...mentioned].flatMap((name) => byName.get(name) ?? []);
    const value = valueAt(trial, node);
    const parameter = parameterFor(trial, node);
    // A wider target cannot be why a value does not fit, but one that had no type before can.
    const isNewType = (fix: Fix): boolean => !fix.adds;
    const asTarget = [...behind([node], isNewType), ...fixesOf(parameter).filter(isNewType)];
    const reached = [...new Set([...behind([value], () => true), ...asTarget])];
    const both = reached.filter((fix) => named.includes(fix));
    const isMember = ({ subject }: Fix): boolean => ts.isClassElement(subject) || ts.isTypeElement(subject);
    // The compiler reports one argument of a call, so mending that one uncovers the next.
    const earlier = parameter?.parent.parameters.filter(({ pos }) => pos < parameter.pos).flatMap(fixesOf) ?? [];
    const inType = ts.findAncestor(node, ts.isTypeNode);
    const own = inType ? fixesOf(declarationAround(trial, inType)).filter(isNewType) : [];
    return (
      [own, both, named.filter((fix) => fix.adds && isMember(fix)), reached, earlier].find((list) => list.length > 0) ??
      []
    );
  };
}

/**
 * The fix with which each error first appears, found by checking its file with ever fewer fixes. Errors that have one
 * cause share every check. A cause often lies in the error's own file, so the first cut sets those few fixes apart.
 */
export function bisect(base: View, fixes: readonly Fix[], problems: readonly Problem[]): Map<Problem, Fix> {
  const files = new Set(problems.map(({ file }) => file));
  // With the fixes of a file side by side, most checks have all of them or none, and need not parse it again.
  const byFile = [...groupBy(fixes, ({ subject }) => subject.getSourceFile().fileName)];
  const far = byFile.flatMap(([file, list]) => (files.has(file) ? [] : list));
  const ordered = [...far, ...byFile.flatMap(([file, list]) => (files.has(file) ? list : []))];
  const causes = new Map<Problem, Fix>();
  const narrow = (left: readonly Problem[], without: number, within: number): void => {
    const first = ordered[without];
    if (left.length === 0 || !first) return;
    if (within - without === 1) {
      for (const problem of left) causes.set(problem, first);
      return;
    }
    const cut = without < far.length && far.length < within ? far.length : (without + within) >> 1;
    const only = new Set(left.map(({ file }) => file));
    const found = check(draftOf(base, ordered.slice(0, cut)), { only }).problems;
    const sides = groupBy(left, ({ id }) => found.has(id));
    narrow(sides.get(true) ?? [], without, cut);
    narrow(sides.get(false) ?? [], cut, within);
  };
  narrow(problems, 0, ordered.length);
  return causes;
}
