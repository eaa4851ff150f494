import { bulkSuppressionsIn } from '../../tools/index.js';
import type { Rule } from '../rule.js';

/** A tool's list of tolerated findings may shrink, and never grow. */
export const bulkList: Rule = {
  name: 'suppressions/bulk-list',
  effect: 'refuse',
  instead: 'Leave the list as it was, and change the code so that the tool has nothing to report.',
  check: ({ changes }) => changes.flatMap((change) => bulkSuppressionsIn(change.path)?.growth(change, changes) ?? []),
};
