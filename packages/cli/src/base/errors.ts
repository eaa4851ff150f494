import { RalphError } from '@ralph/core';

/** For a flag, an argument or a config key that cannot be used. The message names the remedy. */
export function badInput(message: string, options?: { cause: unknown }): RalphError {
  return new RalphError('invalid-option', message, options);
}
