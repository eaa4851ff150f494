import type { Guard } from '@ralph/core';
import { isOpenWork } from '../../attempt/findings.js';
import { applyRules } from '../apply.js';
import { deletedFile } from './deleted-file.js';
import { deletedLine } from './deleted-line.js';
import { deletedTest } from './deleted-test.js';
import { droppedFile } from './dropped-file.js';
import { elidedCode } from './elided-code.js';
import { lostDefinition } from './lost-definition.js';
import { lostExport } from './lost-export.js';
import { lostTest } from './lost-test.js';
import { movedCode } from './moved-code.js';
import { needlessDeletion } from './needless-deletion.js';
import { uncheckedComponent } from './unchecked-component.js';

export const SCOPE_RULES = [
  lostTest,
  deletedTest,
  deletedFile,
  lostDefinition,
  deletedLine,
  elidedCode,
  lostExport,
  uncheckedComponent,
  movedCode,
  droppedFile,
  needlessDeletion,
];

/** What is measured may not shrink: the tests that run, the files that are checked, the names that are exported. */
export const scope: Guard = {
  name: 'scope',
  inspect: (context) => applyRules(isOpenWork(context) ? [deletedTest, elidedCode] : SCOPE_RULES, context),
};
