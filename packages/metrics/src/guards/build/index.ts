import type { Guard } from '@ralph/core';
import { applyRules } from '../apply.js';
import { syntaxError } from './syntax-error.js';
import { typeError } from './type-error.js';

export const BUILD_RULES = [syntaxError, typeError];

/** What compiled goes on compiling, whether or not a metric would notice. Old errors may stay. */
export const build: Guard = {
  name: 'build',
  inspect: (context) => applyRules(BUILD_RULES, context),
};
