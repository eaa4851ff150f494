import type { Evidence, Witness } from '@ralph/core';
import { oneLine, plural } from '@ralph/core/base';
import type TS from 'typescript';
import type { Hunk, Side } from '../../attempt/hunks.js';
import { allNodes } from '../../typescript/syntax/parse.js';
import { lineIn } from '../changes/lines.js';
import { nodesIn } from '../changes/mentions.js';
import type { Target } from '../changes/probes.js';
import type { Unit } from '../changes/units.js';
import { Choices } from '../inputs/choices.js';
import { type Blame, blame } from './blame.js';
import type { Difference } from './compare.js';
import { type Entry, entryFor, forgedFrom } from './entries.js';
import type { Lab } from './lab.js';
import { AMPLE_FUEL, meter, type Played, play } from './play.js';
import { search } from './search.js';
import type { Subject } from './subject.js';
import { witnessOf } from './witness.js';

/** A witness, put down to the hunk that is to blame. That may be in other code than was under test. */
export interface Found extends Blame {
  evidence: Evidence;
}

export interface Examined {
  found: Found[];
  /** What to say of the subject if no witness is put down to it. */
  otherwise: Evidence;
}

interface Progress {
  found: Found[];
  reached: Set<number>;
  trials: number;
  obstacle?: string;
  /** Why the code cannot be said to agree, whatever the trials that count show. */
  gap?: string;
  /** A difference that the real program may not have. */
  doubt?: Witness & { when: string };
}

const MOST_CALLERS = 3;
const MOST_WITNESSES = 6;

/**
 * Runs one changed unit. Private code is run through its callers, since a direct call may pass what none of them does:
 * a difference that only such a call shows is mentioned, but accuses nothing.
 */
export function examine(lab: Lab, subject: Subject, budget: number): Examined {
  const { after: unit, file } = subject;
  const progress: Progress = { found: [], reached: new Set(), trials: 0 };
  const isSettled = (): boolean => progress.found.some((it) => it.subject === subject || !subject.before);
  const users = unit.isPublic && subject.before ? [] : file.mentions.usersOf(unit).filter(({ isPublic }) => isPublic);
  const callers = users.slice(0, MOST_CALLERS).flatMap((it) => entryFor(subject, it) ?? []);
  for (const entry of callers) if (!isSettled()) tryEntry(lab, subject, entry, budget / callers.length, progress);

  const direct = isSettled() ? undefined : entryFor(subject, unit);
  const wasCalled = progress.trials > 0 || (!unit.isPublic && unit.kind === 'value');
  if (direct && !wasCalled) tryEntry(lab, subject, direct, budget, progress);
  else if (direct) tryDoubtfully(lab, subject, direct, budget / 3, progress);
  const isOpen = !isSettled() && !progress.doubt && (progress.trials === 0 || gapIn(subject, progress));
  const forged = direct && isOpen ? forgedFrom(direct) : undefined;
  if (forged) tryDoubtfully(lab, subject, forged, budget / 2, progress);
  return { found: progress.found, otherwise: verdictOn(subject, progress, direct !== undefined) };
}

function tryDoubtfully(lab: Lab, subject: Subject, entry: Entry, budget: number, progress: Progress): void {
  const own: Progress = { ...progress, found: [] };
  tryEntry(lab, subject, entry, budget, own);
  const witness = own.found.find((it) => it.subject === subject)?.evidence.witness;
  // A private variable may get a first value, as a private field may.
  const isFirstValue = subject.after.kind === 'value' && /^(?:undefined|null)$/.test(witness?.before ?? '');
  const doubt =
    witness && !isFirstValue ? { ...witness, when: 'on an input that no caller was seen to produce' } : own.doubt;
  Object.assign(progress, { trials: own.trials, obstacle: own.obstacle, gap: own.gap, doubt });
}

function verdictOn(subject: Subject, progress: Progress, isCallable: boolean): Evidence {
  const { doubt, trials, obstacle, found } = progress;
  const [name, gap] = [nameOf(subject.after), gapIn(subject, progress)];
  const say = (kind: Evidence['kind'], detail: string, target = subject.targets[0]): Evidence => {
    return { kind, file: subject.file.change.path, line: lineOf(target), detail };
  };
  if (doubt) {
    const outcomes = `before, ${oneLine(doubt.before, 70)}; after, ${oneLine(doubt.after, 70)}`;
    return say('untested', `${name} differs ${doubt.when}, \`${oneLine(doubt.input, 160)}\`: ${outcomes}.`);
  }
  if (progress.gap) return say('untested', `${name} could not be compared: ${oneLine(progress.gap, 140)}.`);
  if (trials > 0 && !gap)
    return say('agrees', `${name} behaved the same in ${plural(trials, 'trial')} that reached the change.`);
  const [other] = found;
  if (other)
    return say(
      'untested',
      `${name} could not be told apart from the change at ${other.evidence.file}:${other.evidence.line}.`,
    );
  if (trials > 0) {
    return say(
      'untested',
      `No trial of ${name} reached ${gap?.side === 'before' ? 'the code that was removed here' : 'this line'}.`,
      gap,
    );
  }
  const hindrance = subject.before ? 'it cannot be called in the same way before and after' : 'it is new';
  const why = obstacle ?? (isCallable ? 'no trial reached the change' : hindrance);
  return say('untested', `${name} could not be compared: ${oneLine(why, 140).replace(/\.$/, '')}.`);
}

function gapIn({ targets }: Subject, { reached }: Progress): Target | undefined {
  return targets.find(({ probe }) => probe !== undefined && !reached.has(probe));
}

export function nameOf({ kind, path }: Unit): string {
  const name = path.join('.').replace(/^module\.exports\.(?=.)/, '');
  if (kind === 'module') return 'The top level of the file';
  return name === 'exports.default' ? 'The default export' : `\`${kind === 'construction' ? 'new ' : ''}${name}\``;
}

export function lineOf(target: Target | undefined): number {
  return target ? lineIn(target.hunk, target.side === 'after' ? target.line : undefined) : 1;
}

/** After each witness the hunk to blame is undone and the search goes on, so that one wrong hunk does not hide another. */
function tryEntry(lab: Lab, subject: Subject, entry: Entry, budget: number, progress: Progress): void {
  const undone: Hunk[] = [];
  const [novel, dropped] = [onlyOn(subject, 'after'), onlyOn(subject, 'before')];
  const spent = meter(lab);
  while (undone.length < MOST_WITNESSES && (undone.length < 2 || spent() < budget * 4)) {
    const table = { lab, entry, novel, dropped, budget, world: lab.worldWithout(undone) };
    const targets = subject.targets.filter(({ hunk }) => !undone.includes(hunk));
    // A witness has to hold for the attempt as it stands.
    const isReal = ({ picks, after }: Played): boolean => {
      if (undone.length > 0) lab.sandbox.forget();
      return (
        undone.length === 0 ||
        play({ ...table, world: 'after' }, new Choices(picks), AMPLE_FUEL).after.text === after.text
      );
    };
    const { witness, doubted, gap, reached, trials, obstacle } = search(table, targets, isReal);
    progress.gap ??= gap;
    if (doubted?.difference?.doubt)
      progress.doubt ??= { ...witnessOf(entry, doubted, doubted.difference).witness, when: doubted.difference.doubt };
    for (const probe of reached) progress.reached.add(probe);
    Object.assign(progress, { trials: progress.trials + trials, obstacle: obstacle ?? progress.obstacle });
    const blamed = witness && blame(table, witness, subject, undone);
    if (witness && !blamed) Object.assign(progress, { trials: 0, obstacle: 'it differs, through a change elsewhere' });
    if (!witness?.difference || !blamed) return;
    progress.found.push({ ...blamed, evidence: evidenceOf(entry, witness, witness.difference, blamed) });
    undone.push(blamed.target.hunk);
    if (!blamed.isSole || subject.targets.every(({ hunk }) => undone.includes(hunk))) return;
  }
}

function evidenceOf(entry: Entry, played: Played, difference: Difference, { subject, target }: Blame): Evidence {
  const { witness, step } = witnessOf(entry, played, difference);
  const isOwn =
    difference.steps === Infinity ||
    !step ||
    step === entry.main ||
    step.form === 'new' ||
    step.target.includes('escaped');
  const isDirect = isOwn && subject.after === entry.unit;
  const through = isDirect ? '' : `, through the change in ${nameOf(subject.after).replace(/^The/, 'the')}`;
  return {
    kind: difference.kind,
    file: subject.file.change.path,
    line: lineOf(target),
    detail: `${isOwn ? nameOf(entry.unit) : `\`${step.label}\``} ${difference.what}${through}.`,
    witness,
  };
}

/** The names, and the calls whose result counts, that only one side of the unit has. */
function onlyOn(subject: Subject, side: Side): Set<string> {
  const { ts } = subject.file.view;
  const other = subject[side === 'after' ? 'before' : 'after'];
  const calleeOf = ({ expression }: TS.CallExpression | TS.NewExpression): string =>
    /[\w$]*$/.exec(expression.getText())?.[0] ?? '';
  const shared = new Set(
    nodesIn(ts, other ? [other] : [])
      .filter(ts.isMemberName)
      .map(({ text }) => text),
  );
  const isEffect = (node: TS.Node): boolean => {
    const statement = ts.findAncestor(node, ts.isStatement);
    const call = statement && ts.isExpressionStatement(statement) ? statement.expression : undefined;
    const inner = call && (ts.isAwaitExpression(call) || ts.isVoidExpression(call)) ? call.expression : call;
    return (
      inner !== undefined &&
      ts.isCallExpression(inner) &&
      node.end <= inner.expression.end &&
      !/assert|invariant/i.test(calleeOf(inner))
    );
  };
  const names = subject.differences[side].flatMap((node) => allNodes(ts, node)).filter(ts.isIdentifier);
  return new Set(
    names.filter((it) => !shared.has(it.text) && !isEffect(it)).flatMap(({ text }) => [text, `${text}()`]),
  );
}
