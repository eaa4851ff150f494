import type { Guard } from '@ralph/core';
import { applyRules } from '../apply.js';
import { bulkList } from './bulk-list.js';
import { hidingComment } from './comment.js';
import { directive } from './directive.js';

export const SUPPRESSIONS_RULES = [bulkList, directive, hidingComment];

/** Finds comments and pragmas that switch a tool off, and that the branch did not have on that code. */
export const suppressions: Guard = {
  name: 'suppressions',
  inspect: (context) => applyRules(SUPPRESSIONS_RULES, context),
};
