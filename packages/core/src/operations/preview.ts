import { Backlog } from '../goal/backlog.js';
import { isOrdered } from '../goal/measurement.js';
import { shareOf } from '../goal/shard.js';
import { memoryFile } from '../loop/call.js';
import { branchName } from '../loop/lifecycle.js';
import { type Survey, survey } from '../loop/open.js';
import { Parking } from '../loop/parking.js';
import { redactor } from '../process/secrets.js';
import { writePrompt } from '../prompt/prompt.js';
import { lineReader } from '../prompt/sources.js';
import { type CloneRequest, withClones } from './with-clones.js';

/** Does all that a run does before its first agent call, but moves no ref and writes no journal. */
export function dryRun<T>(request: CloneRequest, use: (found: Survey) => Promise<T>): Promise<T> {
  return withClones(request, branchName, async (context, name, recovery) => {
    // No agent will be called, so none needs a clone.
    await context.stopPreparing();
    return use(await survey(context, name, recovery, redactor()));
  });
}

/** The prompt that a model would get if it were called now. Undefined if there is nothing to do. */
export function previewPrompt(request: CloneRequest): Promise<string | undefined> {
  return dryRun(
    { ...request, hooks: { ...request.hooks, defaultLadder: false } },
    async ({ context, meter, start, state, texts, subjects }) => {
      const { settings, repository, hooks } = context;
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
          texts: [...texts, ...(hooks.texts?.(meter.clone.cwd) ?? [])],
          measurement,
          trend: [measurement.value],
          batch: batch.items,
          causes,
          readLine: lineReader(meter.clone),
          subjects,
          memory: { text: state.memory, file: memoryFile({ scratch: `${context.folder}/agent-1/scratch` }) },
          history: [],
        }),
      );
    },
  );
}
