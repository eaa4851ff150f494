import type { Guard } from '@ralph/core';
import { editsOf } from '../../attempt/edits.js';
import { isTaskWork, removedFindings } from '../../attempt/findings.js';
import { objectionsTo } from '../faults.js';
import { collateralLosses, elidedCode } from './collateral.js';
import { blindedComponents } from './components.js';
import { lostDefinitions } from './definitions.js';
import { deletedFiles, unreadableCode } from './deleted.js';
import { lostExports } from './exports.js';
import { deletedLines } from './lines.js';
import { droppedFromProgram, movedOutOfSight } from './moved.js';
import { lostTests } from './tests.js';

/** What is measured may not shrink: the tests that run, the files that are checked, the names that are exported. */
export const scope: Guard = {
  name: 'scope',
  async inspect(context) {
    if (isTaskWork(context)) return {};
    const edits = await editsOf(context);
    const removed = removedFindings(context, 'types', 'lint', 'other');
    const inCode = [
      ...deletedFiles(context, removed),
      ...lostDefinitions(context, removed),
      ...deletedLines(context, removed),
      ...elidedCode(context),
      ...unreadableCode(context),
      ...lostExports(edits, removed),
      ...blindedComponents(edits),
      ...(await movedOutOfSight(context, removed)),
      ...(await droppedFromProgram(context, removedFindings(context, 'types'))),
    ];
    const objections = [
      ...context.readings.flatMap((reading) => lostTests(context, reading)),
      ...inCode.filter(({ file }) => file === '' || !context.isFree(file)),
    ];
    const named = new Set(objections.map(({ file }) => file));
    return {
      objections: objectionsTo([...objections, ...(await collateralLosses(context, removed, named))], context.changes),
    };
  },
};
