import type { Host } from '../context/cli-hooks.js';
import type { ConvergeOptions } from '../context/options.js';
import type { Site } from '../context/run-context.js';
import { resolveSettings, type Settings } from '../context/settings.js';
import { type Recovery, withSite } from '../loop/claim.js';
import { retireClones } from '../loop/clean.js';
import { headCommit, openRepository, type Repository } from '../workspace/repository.js';

/** A command that needs clones but is not a run: it has no journal and moves no result branch. */
export interface Visit {
  host: Host;
  options: ConvergeOptions;
  tell(this: void, message: string): void;
}

export async function visit<T>(
  { host, options, tell }: Visit,
  nameFor: (repository: Repository, settings: Settings) => string | Promise<string>,
  use: (site: Site, name: string, recovery: Recovery) => Promise<T>,
): Promise<T> {
  const settings = resolveSettings(options, host.nameOf);
  const repository = await openRepository(settings.cwd);
  await headCommit(repository);
  const name = await nameFor(repository, settings);
  const voice = { inform: tell, warn: tell, log: (): void => {} };
  const signal = settings.signal ?? new AbortController().signal;
  return withSite(
    { settings, repository, host, voice, signal, name, run: 'of another command' },
    async (site, recovery) => {
      const result = await use(site, name, recovery);
      await retireClones(site, false);
      return result;
    },
  );
}
