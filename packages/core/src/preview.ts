import { Backlog } from './goal/backlog.js';
import { isOrdered } from './goal/measurement.js';
import { shareOf } from './goal/shard.js';
import type { Host } from './host.js';
import { memoryFile } from './loop/call.js';
import { withSite } from './loop/claim.js';
import { retireClones } from './loop/clean.js';
import { branchName } from './loop/lifecycle.js';
import { type Survey, survey } from './loop/open.js';
import { Parking } from './loop/parking.js';
import type { ConvergeOptions } from './options.js';
import { redactor } from './process/secrets.js';
import { writePrompt } from './prompt/prompt.js';
import { lineReader } from './prompt/sources.js';
import { resolveSettings } from './settings.js';
import { openRepository } from './workspace/repository.js';

/** Does all that a run does before its first agent call, but moves no ref and writes no journal. */
export async function rehearse<T>(
  host: Host,
  options: ConvergeOptions,
  tell: (message: string) => void,
  use: (found: Survey) => Promise<T>,
): Promise<T> {
  const settings = resolveSettings(options, host.nameOf);
  const repository = await openRepository(settings.cwd);
  const name = await branchName(repository, settings);
  const voice = { inform: tell, warn: tell, log: (): void => {} };
  const signal = settings.signal ?? new AbortController().signal;
  return withSite({ settings, repository, host, voice, signal, name, run: 'a dry run' }, async (site, recovery) => {
    try {
      return await use(await survey(site, name, recovery, redactor()));
    } finally {
      await retireClones(site, false);
    }
  });
}

/** The prompt that a model would get if it were called now. Undefined if there is nothing to do. */
export function previewPrompt(
  host: Host,
  options: ConvergeOptions,
  tell: (message: string) => void,
): Promise<string | undefined> {
  return rehearse(
    { ...host, defaultLadder: false },
    options,
    tell,
    async ({ site, meter, start, state, texts, subjects }) => {
      const { settings, repository } = site;
      const { measurement } = start;
      const parking = new Parking(repository, state.parked);
      await parking.review(start);
      const causes = await meter.causes(start);
      const backlog = new Backlog({
        ...settings,
        batchSize: settings.batchSize,
        rungs: 1,
        ordered: isOrdered(measurement),
      });
      const batch = backlog.take(parking.without(shareOf(measurement.items, settings.shard)), causes, 0);
      if (!batch || measurement.value <= settings.target) return undefined;
      return redactor()(
        writePrompt({
          settings,
          texts: [...texts, ...(host.texts?.(meter.clone.cwd) ?? [])],
          measurement,
          trend: [measurement.value],
          batch: batch.items,
          causes,
          readLine: lineReader(meter.clone),
          subjects,
          memory: { text: state.memory, file: memoryFile({ scratch: `${site.folder}/agent-1/scratch` }) },
          history: [],
        }),
      );
    },
  );
}
