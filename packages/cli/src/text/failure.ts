import { RalphError } from '@ralph/core';
import { explainSystemError, messageOf } from '@ralph/core/base';
import { redactor } from '@ralph/core/internal';
import { exitCodeOf } from '../base/exit-codes.js';
import { wasInterrupted } from '../base/interrupt.js';
import { printError } from './terminal.js';

/** Tells the user why a command failed, and gives the exit code. */
export function reportFailure(thrown: unknown): number {
  if (wasInterrupted()) return exitCodeOf('interrupted');
  const error = explainSystemError(thrown);
  const stack = process.env.RALPH_DEBUG && error instanceof Error ? `\n${error.stack}` : '';
  const unforeseen =
    error instanceof RalphError || stack
      ? ''
      : '\nRalph did not foresee this. Set RALPH_DEBUG=1 to see where it happened.';
  printError(redactor()(`error: ${messageOf(error)}${unforeseen}${stack}`));
  return exitCodeOf('failed');
}
