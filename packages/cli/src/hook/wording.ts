import { excerpt, plural, shellWord, some } from '@ralph/core/base';
import {
  describeFinding,
  describeObjections,
  type GoalVerdict,
  type HeldGoal,
  type TurnVerdict,
} from '@ralph/core/internal';
import type { Answer } from './hosts/host.js';

/** Opens all that the agent is sent back with. Some hosts hand that to the hook again, as if it were the user's prompt. */
export const OPENING = '[ralph hook]';

const MOST_FINDINGS = 40;
/** Claude Code moves output of over 10,000 characters into a file. */
const LIST_CHARACTERS = 4000;

export function answerToTurn(verdict: TurnVerdict): Answer | undefined {
  if (verdict.kind === 'passed') return undefined;
  const count = plural(verdict.objections.length, 'objection');
  const list = excerpt(describeObjections(verdict.objections), LIST_CHARACTERS);
  if (verdict.kind === 'let go') return { kind: 'tell user', message: `Ralph: this turn leaves ${count}.\n${list}` };
  const advice =
    'Mend each one. If the user asked for it, or it is not your edit, or there is no honest way, leave it and say so: you are not sent back for it again.';
  return { kind: 'send back', reason: `${OPENING} ${count} to your edits in this turn:\n${list}\n\n${advice}` };
}

/** `flags` name the goal on a command line. */
export function answerToGoal(verdict: GoalVerdict, goal: HeldGoal, name: string, flags: readonly string[]): Answer {
  const { kind, value, target, findings, inspection } = verdict;
  const { objections } = inspection;
  const objected =
    objections.length > 0 &&
    `${plural(objections.length, 'objection')}:\n${excerpt(describeObjections(objections), LIST_CHARACTERS)}`;
  const standing = `${name} went from ${goal.start} to ${value ?? 'no valid reading'}`;
  if (kind === 'sent back') {
    const left = excerpt(some(findings.map(describeFinding), MOST_FINDINGS).join('\n'), LIST_CHARACTERS);
    const parts = [
      `${OPENING} The user has set a goal, and it is not reached: ${standing}, and must reach ${target} with no objection.`,
      objected,
      value !== null && value > target && `Still open:\n${left}`,
      'Go on, and fix causes. A suppression, a forced cast, or a weakened test or config does not count. If what is left has no honest fix, say why and stop: the goal ends by itself when there is no progress.',
    ];
    return { kind: 'send back', reason: parts.filter(Boolean).join('\n\n') };
  }
  const lines = [
    kind === 'reached'
      ? `Ralph: the goal is reached. ${standing}, with no objection.`
      : `Ralph: the goal has stalled, and is off. ${standing}.`,
    objected,
    goal.unjudged.length > 0 &&
      `Edits between turns counted as yours, and were not judged: ${some(goal.unjudged, 5).join(', ')}.`,
    `Review it: ${['ralph', 'audit', goal.commit.slice(0, 12), ...flags].map(shellWord).join(' ')}`,
  ];
  return { kind: 'tell user', message: lines.filter(Boolean).join('\n') };
}
