import { setTimeout as sleep } from 'node:timers/promises';
import { type CommandResult, RalphError } from '@ralph/core';
import { excerpt, indent } from '@ralph/core/base';
import { describeEnding, outputOf } from '@ralph/core/internal';
import { withoutSecrets } from './credentials.js';

const PAUSES_MS = [1000, 3000, 8000];
const NETWORK_FAULT =
  /resolve host|timed? ?out|connection (reset|refused|closed)|(couldn't|failed to|error) connect|unreachable|hung up|early EOF|(HTTP|error:) (429|5\d\d)/i;

/** A fault that looks like the network's gets three more tries. Any other gets one, since it may pass too. */
export async function withRetries<T>(signal: AbortSignal, action: () => Promise<T>): Promise<T> {
  for (let tries = 0; ; tries++) {
    try {
      return await action();
    } catch (error) {
      const pause = PAUSES_MS[tries];
      const mayPass = isFault(error) && (tries === 0 || NETWORK_FAULT.test(error.message));
      if (!mayPass || !pause || !(await sleep(pause, true, { signal }).catch(() => false))) throw error;
    }
  }
}

/** A command failed, as opposed to Ralph refusing to go on. */
export function isFault(error: unknown): error is RalphError {
  return error instanceof RalphError && error.code === 'git-failed';
}

export function explain(command: string, result: CommandResult): string {
  const output = excerpt(withoutSecrets(outputOf(result)), 1500);
  return `\`${command}\` ${describeEnding(result)}${output ? `:\n${indent(output)}` : '.'}`;
}
