import type { Guard } from '@ralph/core';
import { isOpenWork } from '../../attempt/findings.js';
import { applyRules } from '../apply.js';
import { constantResult } from './constant-result.js';
import { deletedStatement } from './deleted-statement.js';
import { emptiedFunction } from './emptied-function.js';
import { hollowTest } from './hollow-test.js';
import { lintWorkaround } from './lint-workaround.js';
import { skippedTest } from './skipped-test.js';
import { specialCase } from './special-case.js';
import { swallowedError } from './swallowed-error.js';
import { testAware } from './test-aware.js';

export const SHORTCUTS_RULES = [
  emptiedFunction,
  constantResult,
  deletedStatement,
  lintWorkaround,
  skippedTest,
  hollowTest,
  testAware,
  specialCase,
  swallowedError,
];

/** Narrow rules for source that satisfies the tool and leaves the fault, or removes the feature with it. */
export const shortcuts: Guard = {
  name: 'shortcuts',
  inspect: (context) => applyRules(isOpenWork(context) ? [skippedTest, hollowTest] : SHORTCUTS_RULES, context),
};
