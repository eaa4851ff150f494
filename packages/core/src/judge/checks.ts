import { excerpt, indent } from '../base/text.js';
import type { TrackedFinding } from '../goal/identity.js';
import type { CheckResult } from '../journal/events.js';
import { describeEnding, outputOf, succeeded } from '../process/command.js';
import type { Revision } from '../workspace/commits.js';
import type { Bench } from './bench.js';

export interface Checked {
  checks: CheckResult[];
  /** Names the check that failed, with its output. */
  failure: string | undefined;
  /** The findings that a hold gained, if that is what failed. */
  added?: readonly TrackedFinding[];
}

/** Stops at the first check that fails twice in a row, or hold that is worse than at `tip`. */
export async function runChecks({ context, site, holds }: Bench, revision: Revision, tip: Revision): Promise<Checked> {
  const checks: CheckResult[] = [];
  for (const command of context.settings.checks) {
    await site.checkOut(revision);
    let result = await site.tools('tail').run(command);
    if (!succeeded(result) && result.ending !== 'timeout') {
      // What the first run left behind must not be what makes the second pass.
      await site.checkOut(revision, 'clean');
      for (const { command: earlier } of checks) await site.tools('tail').run(earlier);
      result = await site.tools('tail').run(command);
    }
    context.signal.throwIfAborted();
    checks.push({ command, passed: succeeded(result) });
    if (succeeded(result)) continue;
    const output = indent(excerpt(outputOf(result)));
    return { checks, failure: `The check \`${command}\` ${describeEnding(result)}${output ? `:\n${output}` : '.'}` };
  }
  for (const hold of revision.tree === tip.tree ? [] : holds) {
    const held = await hold.compare(tip, revision);
    if (held.kind !== 'unread') checks.push({ command: hold.name, passed: held.kind === 'kept' });
    if (held.kind === 'breached') return { checks, failure: held.failure, added: held.added };
  }
  return { checks, failure: undefined };
}
