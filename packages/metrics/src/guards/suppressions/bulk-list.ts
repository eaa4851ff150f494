import { bulkSuppressionsIn } from '../../tools/index.js';
import type { Rule } from '../rule.js';

/** A tool's list of tolerated findings may shrink, and never grow. */
export const bulkList: Rule = {
  name: 'suppressions/bulk-list',
  effect: 'refuse',
  check: ({ changes }) => changes.flatMap((change) => bulkSuppressionsIn(change.path)?.growth(change, changes) ?? []),
};
