import { spawnSync } from 'node:child_process';
import { findProgram } from '../../packages/core/src/process/environment.ts';

/** Whether to skip a test for want of a program. CI installs them all, so there nothing is skipped. */
export const lacks = (program) => !process.env.RALPH_TEST_ALL && !findProgram(program);

/** Bubblewrap may be installed and yet forbidden, as in a container. */
export const lacksSandbox = () =>
  !process.env.RALPH_TEST_ALL &&
  spawnSync('bwrap', '--ro-bind / / --proc /proc --unshare-pid true'.split(' ')).status !== 0;
