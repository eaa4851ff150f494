import { RalphError } from '../../base/errors.js';
import { plural } from '../../base/text.js';
import { unsettled } from '../../checkout/unsettled.js';
import type { RunContext } from '../../context/run-context.js';
import { backlogFor } from '../../goal/backlog.js';
import { describeBatch } from '../../goal/batch.js';
import { SMALL } from '../../goal/batch-size.js';
import { compareItems, isAmong, type TrackedFinding } from '../../goal/identity.js';
import type { MeasuredCommit } from '../../goal/measurement.js';
import { isOrdered } from '../../goal/measurement.js';
import { shareOf } from '../../goal/shard.js';
import { readState, writeState } from '../../journal/state.js';
import { Judge } from '../../judge/judge.js';
import { promptFor, recentCommits } from '../../loop/briefing.js';
import { inputsOf } from '../../loop/open.js';
import { Parking } from '../../loop/parking.js';
import { redactor } from '../../process/secrets.js';
import { readTexts } from '../../prompt/texts.js';
import { currentBranch, headCommit, isAncestor, type Repository } from '../../workspace/repository.js';
import { snapshotCheckout } from '../../workspace/trees.js';
import { type CloneRequest, withClones } from '../with-clones.js';
import { attendedName, clearMark, readMark, type StepMark, track, writeMark } from './mark.js';

export type NextStep =
  | { kind: 'ready'; prompt: string; task: string; findings: readonly TrackedFinding[] }
  | { kind: 'converged' | 'parked'; value: number };

interface Beginning {
  /** What becomes of a step that is under way: it goes on, it does so only if it has unfinished work, or it does not. */
  earlier: 'keep' | 'unfinished' | 'forget';
  invocation: unknown;
}

/** Marks the start of a step and writes its prompt. */
export function beginStep(request: CloneRequest, { earlier, invocation }: Beginning): Promise<NextStep> {
  return withClones(request, attendedName, async (context, name) => {
    const { repository, settings, committer } = context;
    const problem = earlier !== 'keep' && (await unsettled(repository));
    if (problem) throw new RalphError('dirty-checkout', `No step can begin: ${problem}`);
    const branch = (await currentBranch(repository)) ?? null;
    const [head, inputs, goal] = [
      await headCommit(repository),
      inputsOf(repository, settings).map(({ path }) => path),
      settings.metric.map((each) => redactor()(each.name)),
    ];
    const tree = await snapshotCheckout(repository, inputs);
    const now = await committer.unsigned(tree, [head], 'ralph: mark\n');

    const last = earlier === 'forget' ? undefined : readMark(repository);
    const goesOn = last && (earlier === 'keep' || (await isUnfinished(repository, last, { head, goal, tree })));
    const standing = goesOn ? last : undefined;
    const own = { ...now, isOwn: true };
    const judge = await Judge.open(context, standing?.revision ?? own, { compare: settings.compare && !standing });
    const { start } = judge;
    if (standing) {
      if (earlier !== 'keep') await writeMark(repository, { ...standing, branch });
      const { files } = await track(repository, standing);
      context.logger.inform(
        `Going on with the step that is under way, in which ${plural(files.length, 'file')} changed. --restart begins anew from here.`,
      );
      const measured = isOrdered(start.measurement) ? undefined : await judge.measure(own);
      const here = measured?.kind === 'valid' ? { ...own, measurement: measured } : start;
      return brief(context, judge, { start, here, items: unfinished(standing, start, here), mark: standing });
    }

    const state = readState(repository, name);
    const parking = new Parking(repository, settings.retryParked ? [] : state.parked);
    await parking.review(start);
    writeState(repository, name, { ...state, parked: parking.lasting });
    const { measurement } = start;
    const ordered = isOrdered(measurement);
    const batchSize = settings.batchSize ?? { ...SMALL, first: state.batchSize ?? SMALL.first };
    const backlog = backlogFor(measurement, { retries: 0, workers: 1, batchSize });
    const batch = backlog.take(
      parking.without(shareOf(measurement.items, settings.shard)),
      await judge.causes(start),
      0,
    );
    if (!batch || measurement.value <= settings.target) {
      clearMark(repository);
      return { kind: measurement.value <= settings.target ? 'converged' : 'parked', value: measurement.value };
    }
    const task = redactor()(describeBatch(batch.items, ordered));
    const mark = {
      revision: now,
      head,
      branch,
      goal,
      inputs,
      batch: batch.items.map(({ id }) => id),
      task,
      history: [],
      invocation,
    };
    await writeMark(repository, mark);
    return brief(context, judge, { start, here: start, items: batch.items, mark });
  });
}

/** Committing ends a step, unless `done` has objected to it: an agent's own commit must not settle that. */
async function isUnfinished(
  repository: Repository,
  mark: StepMark,
  { head, goal, tree }: { head: string; goal: string[]; tree: string },
): Promise<boolean> {
  if (mark.goal.join() !== goal.join() || mark.revision.tree === tree) return false;
  return mark.head === head || (mark.history.length > 0 && (await isAncestor(repository, mark.head, head)));
}

/** What the work so far exposed, and what it left of the batch. */
function unfinished({ batch }: StepMark, start: MeasuredCommit, here: MeasuredCommit): TrackedFinding[] {
  const left = here.measurement.items.filter((item) => isAmong(item, batch));
  const { added } = compareItems(start.measurement.items, here.measurement.items);
  const items = [...added.filter(({ waits }) => !waits), ...left].slice(0, SMALL.most);
  return items.length > 0 ? items : here.measurement.items.slice(0, SMALL.first);
}

async function brief(
  context: RunContext,
  judge: Judge,
  step: { start: MeasuredCommit; here: MeasuredCommit; items: readonly TrackedFinding[]; mark: StepMark },
): Promise<NextStep> {
  const { settings, repository } = context;
  const { start, here, items, mark } = step;
  const prompt = promptFor(context, repository, {
    texts: readTexts(settings),
    policy: judge.policy,
    measurement: here.measurement,
    trend: [...new Set([start.measurement.value, here.measurement.value])],
    batch: items,
    causes: await judge.causes(here),
    commits: await recentCommits(repository, 'HEAD'),
    history: mark.history,
  });
  return { kind: 'ready', prompt, task: mark.task, findings: items };
}
