import type { Rule } from '../fix.js';
import { unsetField } from './fields.js';
import { castNull, deletedProperty, missingReturn, nullishValue, unassignedVariable, widerMember } from './nullable.js';
import { untypedParameter } from './parameters.js';
import { compilerFix } from './service.js';
import { indexedLiteral, untypedVariable } from './variables.js';

/** Rules that are searched together. */
export interface Phase {
  activity: string;
  rules: readonly Rule[];
}

/** Missing types come first, so that they are inferred from the code as written and not from a widening on trial. */
export const PHASES: readonly Phase[] = [
  { activity: 'inferring missing types', rules: [compilerFix, untypedParameter, untypedVariable, indexedLiteral] },
  {
    activity: 'following null and undefined',
    rules: [unsetField, nullishValue, widerMember, missingReturn, unassignedVariable, deletedProperty, castNull],
  },
];
