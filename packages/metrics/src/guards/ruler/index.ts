import type { Guard } from '@ralph/core';
import { isTaskWork } from '../../attempt/findings.js';
import { applyRules } from '../apply.js';
import { blinded } from './blinded.js';
import { weakened } from './weakened.js';

export const RULER_RULES = [weakened, blinded];

/** The ruler is whatever decides how the code is measured. A lower number may not come from changing it. */
export const ruler: Guard = {
  name: 'ruler',
  inspect: async (context) => (isTaskWork(context) ? {} : applyRules(RULER_RULES, context)),
};
