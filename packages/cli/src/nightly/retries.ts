import { setTimeout as sleep } from 'node:timers/promises';
import { type CommandResult, RalphError } from '@ralph/core';
import { excerpt, indent } from '@ralph/core/base';
import { describeEnding, outputOf } from '@ralph/core/internal';
import { withoutSecrets } from './credentials.js';

const PAUSES_MS = [1000, 3000, 8000];
const NETWORK_FAULT =
  /resolve host|timed? ?out|connection (reset|refused|closed)|(couldn't|failed to|error) connect|unreachable|hung up|early EOF|(HTTP|error:) (429|5\d\d)/i;

/** Retries a failure three times if it looks like the network's, and otherwise once. */
export async function withRetries<T>(signal: AbortSignal, action: () => Promise<T>): Promise<T> {
  for (let tries = 0; ; tries++) {
    try {
      return await action();
    } catch (error) {
      const pause = PAUSES_MS[tries];
      const mayBeTemporary = isCommandFailure(error) && (tries === 0 || NETWORK_FAULT.test(error.message));
      if (!mayBeTemporary || !pause || !(await sleep(pause, true, { signal }).catch(() => false))) throw error;
    }
  }
}

/** A command failed, as opposed to Ralph refusing to go on. */
export function isCommandFailure(error: unknown): error is RalphError {
  return error instanceof RalphError && error.code === 'git-failed';
}

export function explain(command: string, result: CommandResult): string {
  const output = excerpt(withoutSecrets(outputOf(result)), 1500);
  return `\`${command}\` ${describeEnding(result)}${output ? `:\n${indent(output)}` : '.'}`;
}
