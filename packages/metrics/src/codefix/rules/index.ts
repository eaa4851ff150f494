import { POSSIBLY_NULLISH } from '../../typescript/analysis/nodes.js';
import { type Fixer, fixesBy } from '../fix.js';
import { filledField, presentValue } from './assertions.js';
import { emptyContainer } from './containers.js';
import { unsetField } from './fields.js';
import { untypedResult } from './methods.js';
import { widerThanStored } from './narrowing.js';
import {
  castNull,
  deletedProperty,
  missingReturn,
  narrowCallback,
  nullishValue,
  unassignedVariable,
  widerMember,
} from './nullable.js';
import { untypedParameter } from './parameters.js';
import { alwaysPresent } from './required.js';
import { COMPILER_CODES, compilerFix, isMechanical } from './service.js';
import { emptyVariable, indexedLiteral, untypedVariable } from './variables.js';

/** Rules that are searched together, each with the errors that it answers. */
export interface Phase {
  activity: string;
  rules: readonly (readonly [Fixer, readonly number[]])[];
}

/** Missing types come first, so that they are inferred from the code as written and not from a widening on trial. */
const TYPES: readonly Phase[] = [
  {
    activity: 'inferring missing types',
    rules: [
      [compilerFix, COMPILER_CODES],
      [untypedParameter, [7006, 7019, 7031]],
      [untypedResult, [7010]],
      [untypedVariable, [7008, 7034]],
      [emptyVariable, [2322, 2345]],
      [emptyContainer, [2322, 2345, 2353]],
      [indexedLiteral, [7053]],
      [alwaysPresent, [2322, 2345, 2488, ...POSSIBLY_NULLISH]],
      [widerThanStored, [...POSSIBLY_NULLISH]],
    ],
  },
  {
    activity: 'following null and undefined',
    rules: [
      [unsetField, [2564]],
      [nullishValue, [2322, 2345, 2375, 2379, 2412]],
      [narrowCallback, [2322, 2345]],
      [widerMember, [2415, 2416, 2420, 2430]],
      [missingReturn, [2366]],
      [unassignedVariable, [2454]],
      [deletedProperty, [2790]],
      [castNull, [2352]],
    ],
  },
];

const ASSERTIONS: readonly Phase[] = [
  {
    activity: 'proving assertions',
    rules: [
      [filledField, [2564]],
      [
        presentValue,
        [2322, 2345, 2375, 2379, 2407, 2412, 2454, 2461, 2464, 2488, 2538, 2769, 2339, ...POSSIBLY_NULLISH],
      ],
    ],
  },
];

export const PHASES = { types: TYPES, assertions: ASSERTIONS };

export const MECHANICAL: Phase = {
  activity: "applying the compiler's fixes",
  rules: [[compilerFix, COMPILER_CODES.filter(isMechanical)]],
};

/**
 * One search for all phases. An error gets the fixes of the first phase that has any, but one that a fix exposed
 * only those of the last, so that no type is inferred from a widening on trial.
 */
export function together(phases: readonly Phase[]): Phase {
  const first: Fixer = (draft, error) => {
    for (const phase of error.isExposed ? phases.slice(-1) : phases) {
      const fixes = rulesFor(phase, error.code).flatMap((rule) => fixesBy(rule, draft, error));
      if (fixes.length > 0) return fixes;
    }
    return [];
  };
  const codes = phases.flatMap(({ rules }) => rules.flatMap(([, own]) => own));
  return { activity: phases.length > 1 ? 'working out types' : (phases[0]?.activity ?? ''), rules: [[first, codes]] };
}

export function rulesFor({ rules }: Phase, code: number): Fixer[] {
  return rules.filter(([, codes]) => codes.includes(code)).map(([rule]) => rule);
}
