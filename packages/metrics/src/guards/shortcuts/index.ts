import type { Guard } from '@ralph/core';
import { editsOf } from '../../attempt/edits.js';
import { isTaskWork, measures, removedFindings } from '../../attempt/findings.js';
import { isSettings, isTestMaterial } from '../../attempt/paths.js';
import { changedUnits } from '../../attempt/units.js';
import { objectionsTo } from '../faults.js';
import { dodgedRules } from './dodges.js';
import { guttedFunctions } from './gutted.js';
import { hollowTests } from './hollow-tests.js';
import { specialCases } from './special-cases.js';
import { testAwareCode } from './test-aware.js';

/** Narrow rules for source that satisfies the tool and leaves the fault, or removes the feature with it. */
export const shortcuts: Guard = {
  name: 'shortcuts',
  async inspect(context) {
    const edits = isTaskWork(context) ? [] : await editsOf(context);
    if (edits.length === 0) return {};
    const units = changedUnits(edits, ({ path }) => !context.isFree(path));
    const product = changedUnits(
      edits,
      ({ path }) => !context.isFree(path) && !isTestMaterial(path) && !isSettings(path),
    );
    const removed = removedFindings(context, 'types', 'lint', 'other');
    const mended = removedFindings(context, 'tests');
    const runsTests = measures(context, 'tests', 'other') || context.checks.length > 0;
    const faults = [
      ...guttedFunctions(units, removed),
      ...dodgedRules(units, edits, removed),
      ...hollowTests(units),
      ...(runsTests ? testAwareCode(product, mended.length > 0) : []),
      ...(await specialCases(context, product, mended)),
    ];
    const objections = objectionsTo(faults, context.changes);
    // Several rules may see one shortcut.
    return { objections: [...new Map(objections.map((it) => [`${it.file}:${it.line}`, it])).values()] };
  },
};
