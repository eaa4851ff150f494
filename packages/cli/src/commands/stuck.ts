import { resolve } from 'node:path';
import { excerpt } from '@ralph/core/base';
import { beginStep, consult, fenced, installedClis, openRepository, parkStep, requireMark } from '@ralph/core/internal';
import { DIFF } from '../account/patches.js';
import { badInput } from '../base/errors.js';
import { agentOf } from '../config/goal.js';
import type { Flags } from '../config/options.js';
import { writeNote } from '../plans/files.js';
import { print } from '../text/terminal.js';
import { markedJob } from './attended.js';
import { modelsOf } from './interactive.js';
import { cloneRequest } from './request.js';
import { uncommitted } from './review.js';
import { askIfUnconfined } from './unconfined.js';

export async function stuck({ park, ...flags }: Flags, question: string): Promise<number> {
  const job = await markedJob(flags);
  const { config, cwd } = job;
  if (typeof park === 'string') {
    if (!park.trim()) throw badInput('Say why: --park "needs an API key".');
    const task = await parkStep(cloneRequest(job.options), park);
    if (config.tasks) await writeNote(resolve(cwd, config.tasks), `Parked "${task}": ${park}`, task);
    print(`Parked: ${task}. It stays open, and your edits stay in the checkout. Next: ralph next`);
    return 0;
  }

  // A second opinion is worth most from another model than the one that is stuck.
  const [first, ...others] = modelsOf(config);
  const other = installedClis().find((name) => !first.name.startsWith(name));
  const agent = flags.agent ? first : (others.at(-1) ?? (other && first.interactive ? agentOf(other, config) : first));
  await askIfUnconfined({ sandbox: config.sandbox, agents: [agent] }, job.home);
  const repository = await openRepository(cwd);
  const { invocation, revision } = requireMark(repository);
  const step = await beginStep({ ...cloneRequest(job.options), tell: () => {} }, { earlier: 'keep', invocation });
  const commit = await uncommitted(repository);
  const diff = await repository.git.text([...DIFF, '-p', revision.commit, commit]);
  const prompt = `## Advise someone who is stuck

They were given the brief below. The files in this folder hold their work so far. Read what you need and edit nothing.
Say what the real obstacle is and what to try next, in a few concrete steps.
${question && `\nThey ask: ${question}\n`}
${fenced(step.kind === 'ready' ? step.prompt : 'Nothing is left to do.')}

## Their changes so far

${diff ? fenced(excerpt(diff, 60_000)) : 'None.'}
`;
  print(await consult(cloneRequest(job.options), { agent, prompt, commit }));
  return 0;
}
