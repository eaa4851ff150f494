import { type Group, groupsOf } from '../account/groups.js';
import { isRoutine } from '../account/kinds.js';
import type { ReviewItem } from '../account/places.js';
import { type Annotation, withinLimit } from '../text/actions.js';
import { type AuditResult, describeObjection } from './result.js';

/** Objections are errors, evidence against a change is a warning, and the routine kinds are notices. */
export function annotationsOf({ objections, review }: Pick<AuditResult, 'objections' | 'review'>): Annotation[] {
  const errors = objections.map((each): Annotation => {
    const { file, line, guard, rule = guard } = each;
    return { level: 'error', file, line, title: `ralph audit ${rule}`, message: describeObjection(each) };
  });
  const groups = groupsOf(review);
  const warnings = inTurns(
    groups.filter((group) => !isRoutine(group)),
    'warning',
  );
  return [errors, warnings, inTurns(groups.filter(isRoutine), 'notice')].flatMap((level) =>
    withinLimit(level, 'The job summary'),
  );
}

/** The first place of each group, then the second of each, so that one group does not use up the limit. */
function inTurns(groups: readonly Group[], level: Annotation['level']): Annotation[] {
  return groups
    .flatMap(({ places, meaning }) => places.map((place, turn) => ({ place, meaning, turn })))
    .sort((a, b) => a.turn - b.turn)
    .map(({ place, meaning }) => {
      const { kind, file, line } = place;
      return { level, file, line, title: `ralph audit ${kind}`, message: messageOf(place, meaning) };
    });
}

function messageOf({ detail, witness }: ReviewItem, meaning: string): string {
  const rest = witness ? [witness.input, `before: ${witness.before}`, `after: ${witness.after}`] : [meaning];
  return [detail, ...rest].join('\n');
}
