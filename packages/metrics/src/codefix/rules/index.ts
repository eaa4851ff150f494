import { POSSIBLY_NULLISH } from '../../typescript/analysis/nodes.js';
import type { Fixer } from '../fix.js';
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
import { COMPILER_CODES, compilerFix } from './service.js';
import { emptyProperty, emptyVariable, indexedLiteral, untypedVariable } from './variables.js';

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
      [emptyProperty, [2322, 2345]],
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

export function rulesFor({ rules }: Phase, code: number): Fixer[] {
  return rules.filter(([, codes]) => codes.includes(code)).map(([rule]) => rule);
}
