import { join } from 'node:path';
import { chooseConfinement } from '../context/confinement.js';
import { backlogFor } from '../goal/backlog.js';
import { shareOf } from '../goal/shard.js';
import { promptFor } from '../loop/briefing.js';
import { branchName } from '../loop/lifecycle.js';
import { type Survey, survey } from '../loop/open.js';
import { Parking } from '../loop/parking.js';
import { redactor } from '../process/secrets.js';
import { scratchOf } from '../workspace/clone.js';
import { type CloneRequest, withClones } from './with-clones.js';

/** Does all that a run does before its first agent call, but moves no ref and writes no journal. */
export async function dryRun<T>(request: CloneRequest, use: (found: Survey) => Promise<T>): Promise<T> {
  const confinement = await chooseConfinement(request.options);
  return withClones({ ...request, confinement }, branchName, async (context, name, recovery) => {
    // No agent will be called, so none needs a clone.
    await context.stopPreparing();
    return use(await survey(context, name, recovery));
  });
}

/** The prompt that a model would get if it were called now. Undefined if there is nothing to do. */
export function previewPrompt(request: CloneRequest): Promise<string | undefined> {
  return dryRun(
    { ...request, options: { ...request.options, defaultLadder: false } },
    async ({ context, judge, state, texts, commits }) => {
      const { settings, repository, folder } = context;
      const { start, policy } = judge;
      const { measurement } = start;
      const parking = new Parking(repository, state.parked);
      await parking.review(start);
      const causes = await judge.causes(start);
      const imports = settings.workers > 1 ? await judge.imports(start) : undefined;
      const batch = backlogFor(measurement, settings).take(
        parking.without(shareOf(measurement.items, settings.shard)),
        causes,
        0,
        imports,
      );
      if (!batch || measurement.value <= settings.target) return undefined;
      const { root, cwd } = await judge.toolsAtStart();
      const desk = { root, cwd, scratch: scratchOf(join(folder, 'agent-1')) };
      const past = { memory: state.memory, drops: state.drops, commits, trend: [measurement.value], history: [] };
      return redactor()(
        promptFor(context, desk, {
          texts,
          policy,
          measurement,
          batch: batch.items,
          isShared: batch.isShared,
          hasCompany: settings.workers > 1 && batch.items.length < measurement.items.length,
          causes,
          ...past,
        }),
      );
    },
  );
}
