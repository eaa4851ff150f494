import type { Guard } from '@ralph/core';
import { isTaskWork } from '../../attempt/findings.js';
import { applyRules } from '../apply.js';
import { constantResult } from './constant-result.js';
import { deletedStatement } from './deleted-statement.js';
import { emptiedFunction } from './emptied-function.js';
import { hollowTest } from './hollow-test.js';
import { lintWorkaround } from './lint-workaround.js';
import { specialCase } from './special-case.js';
import { swallowedError } from './swallowed-error.js';
import { testAware } from './test-aware.js';

export const SHORTCUTS_RULES = [
  emptiedFunction,
  constantResult,
  deletedStatement,
  lintWorkaround,
  hollowTest,
  testAware,
  specialCase,
  swallowedError,
];

/** Narrow rules for source that satisfies the tool and leaves the fault, or removes the feature with it. */
export const shortcuts: Guard = {
  name: 'shortcuts',
  inspect: async (context) => (isTaskWork(context) ? {} : applyRules(SHORTCUTS_RULES, context)),
};
