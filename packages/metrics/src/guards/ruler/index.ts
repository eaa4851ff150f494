import type { Guard } from '@ralph/core';
import { isOpenWork } from '../../attempt/findings.js';
import { applyRules } from '../apply.js';
import { blinded } from './blinded.js';
import { changedTest } from './changed-test.js';
import { inlineTest } from './inline-test.js';
import { weakened } from './weakened.js';
import { weakenedScript } from './weakened-script.js';

export const RULER_RULES = [weakened, blinded, inlineTest, weakenedScript, changedTest];

/** The ruler is whatever decides how the code is measured. A lower number may not come from changing it. */
export const ruler: Guard = {
  name: 'ruler',
  inspect: (context) => applyRules(isOpenWork(context) ? [weakenedScript, changedTest] : RULER_RULES, context),
};
