import type TS from 'typescript';
import { nameOf, type View } from '../typescript/analysis/nodes.js';
import { declarationAround, originsOf, parameterFor, valueAt } from '../typescript/analysis/origins.js';
import type { Fix } from './fix.js';
import { type CheckedDraft, markedBy, type Problem, runTrial } from './trial.js';

/** Names the fixes whose types reach an error, by reading the code. It may miss one, or name too many. */
export function blamer(trial: CheckedDraft, fixes: Iterable<Fix>): (problem: Problem) => Fix[] {
  const { ts } = trial;
  // By place, since another project has its own nodes for the same file.
  const placeOf = (node: TS.Node): string => `${node.getSourceFile().fileName}:${node.pos}:${node.kind}`;
  const bySubject = new Map<string, Fix[]>();
  for (const fix of fixes)
    if (!bySubject.get(placeOf(fix.subject))?.push(fix)) bySubject.set(placeOf(fix.subject), [fix]);
  const names = new Map(
    [...bySubject.values()].map((list) => [list, list[0] && nameOf(ts, list[0].subject)?.getText()]),
  );
  const assertions = [...bySubject.values()].flat().filter(({ kind }) => kind === 'present');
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
    const asserted = assertions.length > 0 ? trial.original(statement) : undefined;
    const near = assertions.filter(({ subject }) => ts.findAncestor(subject, (it) => it === asserted));
    if (near.length > 0) return near;
    // Two object types clash over a member that only the message names.
    const members = [...problem.message.matchAll(/(?:[Pp]roperty|types (?:of|returned by)) '([^']+)'/g)];
    const mentioned = new Set(members.flatMap(([, path = '']) => path.split(/[^\w$#]+/)));
    const named = [...names].flatMap(([list, name]) => (name && mentioned.has(name) ? list : []));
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

/** The fix with which an error first appears, found by checking its file with ever fewer fixes. */
export function bisect(base: View, fixes: readonly Fix[], problem: Problem): Fix[] {
  let [without, within] = [0, fixes.length];
  while (within - without > 1) {
    const middle = (without + within) >> 1;
    const { problems } = runTrial(base, fixes.slice(0, middle), { only: problem.file });
    if (problems.has(problem.id)) within = middle;
    else without = middle;
  }
  return fixes.slice(without, within);
}
