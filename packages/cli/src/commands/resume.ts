import { join } from 'node:path';
import { findRun, openRepository } from '@ralph/core/internal';
import { isOn } from '../account/choose.js';
import { readInvocation } from '../account/invocation.js';
import { badInput } from '../base/errors.js';
import type { Flags } from '../config/options.js';
import { printError } from '../text/terminal.js';
import { runFlags } from './converge.js';

/** The last run's command again, or the last on `--branch`, with these flags on top. */
export async function resume({ branch, ...flags }: Flags): Promise<number> {
  const repository = await openRepository(process.cwd());
  const record = findRun(repository, (each) => !branch || isOn(each, branch));
  if (!record) throw badInput('There is no such run to resume. Start one with `ralph converge`.');
  const typed = readInvocation(record.folder);
  if (!typed || typed.redacted || typed.isMerge) {
    const why = typed?.redacted
      ? 'Its command held a key, which Ralph does not store'
      : 'A script or another command started it';
    throw badInput(
      `Run ${record.start.run} cannot be resumed from here. ${why}. Run the same command again: it goes on from ${record.start.branch}.`,
    );
  }
  printError(`Resuming run ${record.start.run}.`);
  const { fresh: _fresh, retryParked: _retry, ...lasting } = typed.flags;
  return (
    await runFlags(
      { ...lasting, branch: typed.name, fresh: false, ...flags },
      { from: join(repository.root, typed.folder), beganOn: typed.beganOn },
    )
  ).exitCode;
}
