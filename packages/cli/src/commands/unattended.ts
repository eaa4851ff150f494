import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { messageOf, pathFrom, plural } from '@ralph/core/base';
import { findRun, openRepository } from '@ralph/core/internal';
import { badInput } from '../base/errors.js';
import { loadConfig, namesGoal, PATH_OPTIONS } from '../config/load.js';
import type { Flags } from '../config/options.js';
import { readPlan } from '../plans/files.js';
import { companionsOf, hasProse, PLAN_FILES } from '../plans/standard-files.js';
import { requirePlan } from '../plans/store.js';
import { ask } from '../text/ask.js';
import { hasTerminal, print, printError } from '../text/terminal.js';
import { type Finished, runFlags } from './converge.js';
import { reviewRange } from './review.js';

export async function yolo({ yes, ...flags }: Flags): Promise<number> {
  const { config, cwd, home } = loadConfig(flags);
  const isNamed = namesGoal(flags);
  const tasks = isNamed ? config.tasks : (config.tasks ?? requirePlan(home));
  const spec = !config.plan && hasProse(home, PLAN_FILES.spec) && { plan: pathFrom(cwd, join(home, PLAN_FILES.spec)) };
  const prompt = !config.prompt && tasks && companionsOf(cwd, tasks).prompt;
  if (!yes && !config.dryRun) {
    if (!hasTerminal()) throw badInput('`ralph yolo` asks for confirmation, and there is no terminal. Pass --yes.');
    const what = tasks
      ? `${plural((await readPlan(resolve(cwd, tasks), config.section)).counts.open, 'open task')} of ${tasks}`
      : 'the goal';
    const answer = await ask(
      `An agent will work unattended on ${what}, and your branch will be fast-forwarded to the result.\nType yolo to go on: `,
    );
    if (answer?.toLowerCase() !== 'yolo') throw badInput('Not confirmed. Nothing was run.');
  }
  // As flags, these beat a metric in the config. The run starts in `cwd`, and `config` has the paths from there.
  const { section } = config;
  const goal = { ...(tasks && { tasks }), ...(section && { section }), ...(prompt && { prompt }) };
  const paths = Object.fromEntries(
    Object.entries(config).filter(([key]) => flags[key] && PATH_OPTIONS.some(([name]) => name === key)),
  );
  const finished = await runFlags({ apply: true, ...spec, ...flags, ...goal, ...paths }, { from: cwd });
  await closingReview(finished);
  return finished.exitCode;
}

export async function run(flags: Flags): Promise<number> {
  const here = process.cwd();
  const required = [...(flags.plan ? [] : [PLAN_FILES.spec]), ...(flags.tasks ? [] : [PLAN_FILES.tasks])];
  const missing = required.filter((file) => !existsSync(file));
  if (missing.length > 0) {
    throw badInput(
      `\`ralph run\` needs ${missing.join(' and ')} in this folder. \`ralph interview\` helps to write a spec and a plan; \`ralph converge\` takes any other goal.`,
    );
  }
  if (!flags.plan && !hasProse(here, PLAN_FILES.spec)) {
    throw badInput(
      `${PLAN_FILES.spec}:1: the spec is empty. Write in it what is to be built, or run \`ralph interview\`.`,
    );
  }
  const prompt = hasProse(here, PLAN_FILES.prompt) && { prompt: PLAN_FILES.prompt };
  return (await runFlags({ plan: PLAN_FILES.spec, tasks: PLAN_FILES.tasks, ...prompt, ...flags })).exitCode;
}

/** Has an agent CLI review the result; a shell command would probably just edit. A failure here is only a warning. */
async function closingReview({ job, result }: Finished): Promise<void> {
  const agent = job.options.agents.findLast((each) => each.interactive !== undefined);
  if (!agent || !result?.commit || result.status === 'interrupted') return;
  const start = findRun(await openRepository(job.cwd), (record) => record.start.run === result.run)?.start;
  try {
    const answer =
      start &&
      (await reviewRange(job, agent, {
        from: start.commit,
        to: result.commit,
        what: 'the result of an unattended run',
      }));
    if (answer) (job.config.output === 'json' ? printError : print)(`\nReview by ${agent.name}:\n\n${answer}`);
  } catch (error) {
    printError(`warning: The closing review failed; \`ralph review --run\` tries again. ${messageOf(error)}`);
  }
}
