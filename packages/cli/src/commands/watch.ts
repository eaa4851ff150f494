import { existsSync } from 'node:fs';
import { RalphError } from '@ralph/core';
import { pathFrom, some } from '@ralph/core/base';
import { openRepository, type Repository, resolveCommit } from '@ralph/core/internal';
import { exitCodeOf } from '../base/exit-codes.js';
import { interruption } from '../base/interrupt.js';
import { checkConfig } from '../config/file.js';
import { type Flags, flagOf } from '../config/options.js';
import { reportFailure } from '../text/failure.js';
import { printError } from '../text/terminal.js';
import { type Contents, changedSince, contentsOf, nextChange } from '../watch/changes.js';
import { settingsFiles, watchedGoal } from '../watch/goal.js';
import { runFlags } from './converge.js';

/** Runs, and runs again whenever a file that went into the run has changed. */
export async function watch(flags: Flags): Promise<number> {
  checkConfig(flags, flagOf);
  const repository = await openRepository(process.cwd());
  const signal = interruption();
  let seen: Contents = new Map();
  let changed: string[] = [];
  do {
    // Read before the run reads them, so that no change can fall in between.
    const settings = contentsOf(settingsFiles());
    seen = contentsOf([...settings.keys(), ...seen.keys()]);
    try {
      const goal = watchedGoal(flags);
      seen = new Map([...contentsOf(goal.files), ...settings]);
      // New instructions give what was parked a new chance.
      const again = { fresh: false, retryParked: changed.some((file) => file !== goal.tasks) };
      const { job, result } = await runFlags({ ...goal.flags, ...(changed.length > 0 && again) });
      if (result?.status === 'interrupted') break;
      if (job.config.apply && result?.commit) seen = await withOwnWrites(repository, result.commit, seen);
    } catch (error) {
      // Without a config, only other flags could mend this.
      const isHopeless =
        error instanceof RalphError &&
        error.code === 'invalid-option' &&
        !settingsFiles().some((file) => existsSync(file));
      if (changed.length === 0 && isHopeless) throw error;
      reportFailure(error);
    }
    const watched = [...seen].filter(([, content]) => content).map(([path]) => path);
    const idle = (): void =>
      printError(`Watching ${namesOf(watched.length > 0 ? watched : settingsFiles().slice(0, 1))}. Ctrl-C stops.`);
    changed = await nextChange(seen, repository.root, signal, idle);
    if (changed.length > 0) printError(`${namesOf(changed)} changed.`);
  } while (changed.length > 0);
  return exitCodeOf('interrupted');
}

/** `--apply` writes the ticks into the checkout. Those writes must not start another run. */
async function withOwnWrites(repository: Repository, commit: string, seen: Contents): Promise<Contents> {
  const { git, root } = repository;
  if (commit !== (await resolveCommit(repository, 'HEAD'))) return seen;
  const known = new Map(seen);
  for (const [path, content] of contentsOf(changedSince(seen))) {
    const file = pathFrom(root, path);
    const applied = await git.maybe(['rev-parse', '--verify', '--quiet', `${commit}:${file}`]);
    if (applied && applied === (await git.maybe(['hash-object', '--', file]))) known.set(path, content);
  }
  return known;
}

function namesOf(paths: readonly string[]): string {
  return some(
    paths.map((path) => pathFrom(process.cwd(), path)),
    6,
  ).join(', ');
}
