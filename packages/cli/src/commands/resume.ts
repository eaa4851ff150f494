import { findRun, openRepository } from '@ralph/core/internal';
import { isOn } from '../account/choose.js';
import { readInvocation, replayFlags } from '../account/invocation.js';
import { badInput } from '../base/errors.js';
import type { Flags } from '../config/options.js';
import { printError } from '../text/terminal.js';
import { runFlags } from './converge.js';

/** The last run's command again, or the last on `--branch`, with these flags on top. */
export async function resume({ branch, ...given }: Flags): Promise<number> {
  const repository = await openRepository(process.cwd());
  const record = findRun(repository, (each) => !branch || isOn(each, branch));
  if (!record) throw badInput('There is no such run to resume. Start one with `ralph converge`.');
  const typed = readInvocation(record.folder);
  const { run, branch: result } = record.start;
  if (!typed || typed.isMerge)
    throw badInput(
      `Run ${run} cannot be resumed from here. A script or another command started it. Run the same command again: it goes on from ${result}.`,
    );
  const { flags, from } = replayFlags(repository, typed, { branch: typed.name, fresh: false, ...given }, `run ${run}`);
  printError(`Resuming run ${run}.`);
  return (await runFlags(flags, { from, beganOn: typed.beganOn })).exitCode;
}
