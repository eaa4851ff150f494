import type { Evidence, EvidenceKind } from '@ralph/core';
import { plural } from '@ralph/core/base';

interface Kind {
  noun: string;
  /** Follows the noun, in any number. */
  rest?: string;
  /** Why a place of this kind is on the list. */
  meaning: string;
  /** Lower does more harm. What the branch changed comes before what was already so. */
  tier: number;
}

/** In the order in which kinds of one tier take turns. */
export const KINDS: Record<EvidenceKind, Kind> = {
  differs: { tier: 0, noun: 'changed result', meaning: 'The same call gave one result before, and gives another now.' },
  swallows: { tier: 0, noun: 'swallowed error', meaning: 'The call used to throw, and now goes on quietly.' },
  api: { tier: 1, noun: 'exported type', rest: 'changed', meaning: 'Code that calls it may no longer compile.' },
  suspicious: { tier: 1, noun: 'suspicious change', meaning: 'It may be a shortcut, or honest work.' },
  untested: { tier: 1, noun: 'untested change', meaning: 'Behaviour may have changed, and no trial settled that.' },
  added: { tier: 2, noun: 'finding', rest: 'added', meaning: 'The metric did not report it before.' },
  bug: {
    tier: 3,
    noun: 'suspected bug',
    meaning: 'The agent thinks that the old code could fail here, and still can.',
  },
  unproven: { tier: 4, noun: 'unproven assertion', meaning: 'The compiler takes it on trust.' },
  agrees: {
    tier: 5,
    noun: 'change',
    rest: 'with no difference found',
    meaning: 'Trials ran it. Other inputs may still differ.',
  },
  proven: { tier: 5, noun: 'proven assertion', meaning: 'The code around it guarantees it.' },
};

/** Such as "2 findings added". */
export function countOf(kind: EvidenceKind, count: number): string {
  const { noun, rest = '' } = KINDS[kind];
  return `${plural(count, noun)} ${rest}`.trimEnd();
}

/** These speak for a change, not against it, so they are only counted unless a person asks. */
export function isReassuring({ kind, breaks }: Pick<Evidence, 'kind' | 'breaks'>): boolean {
  return kind === 'agrees' || kind === 'proven' || breaks === false;
}

/** These come in dozens, and few of them are wrong. */
export function isRoutine({ kind }: Pick<Evidence, 'kind'>): boolean {
  return kind === 'untested' || kind === 'unproven';
}
