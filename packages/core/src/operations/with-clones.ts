import type { CliHooks } from '../context/cli-hooks.js';
import type { ConvergeOptions } from '../context/options.js';
import type { RunContext } from '../context/run-context.js';
import { resolveSettings, type Settings } from '../context/settings.js';
import { type Recovery, withRunContext } from '../loop/claim.js';
import { retireClones } from '../loop/clean.js';
import { headCommit, openRepository, type Repository } from '../workspace/repository.js';

/** A command that needs clones but is not a run: it has no journal and moves no result branch. */
export interface CloneRequest {
  hooks: CliHooks;
  options: ConvergeOptions;
  tell(this: void, message: string): void;
}

export async function withClones<T>(
  { hooks, options, tell }: CloneRequest,
  nameFor: (repository: Repository, settings: Settings) => string | Promise<string>,
  use: (context: RunContext, name: string, recovery: Recovery) => Promise<T>,
): Promise<T> {
  const settings = resolveSettings(options, hooks.nameOf);
  const repository = await openRepository(settings.cwd);
  await headCommit(repository);
  const name = await nameFor(repository, settings);
  const logger = { inform: tell, warn: tell, log: (): void => {} };
  const signal = settings.signal ?? new AbortController().signal;
  return withRunContext(
    { settings, repository, hooks, logger, signal, name, run: 'of another command' },
    async (context, recovery) => {
      const result = await use(context, name, recovery);
      await retireClones(context, false);
      return result;
    },
  );
}
