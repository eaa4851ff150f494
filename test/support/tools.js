import { findProgram } from '../../packages/core/src/process/environment.ts';

/** Whether to skip a test for want of a program. CI installs them all, so there nothing is skipped. */
export const lacks = (program) => !process.env.RALPH_TEST_ALL && !findProgram(program);
