import type { Agent } from '../../agents/agent.js';
import { RalphError } from '../../base/errors.js';
import { remove } from '../../base/files.js';
import { chooseConfinement, describeConfinement, requireConfinement } from '../../context/confinement.js';
import { timeLimitFor } from '../../goal/batch-size.js';
import { callAgent, resetScratch } from '../../loop/call.js';
import { treeOf } from '../../workspace/repository.js';
import { type CloneRequest, withClones } from '../with-clones.js';
import { attendedName } from './mark.js';

export interface Question {
  agent: Agent;
  prompt: string;
  /** The commit that the agent gets to look at. */
  commit: string;
}

/** An agent's answer. It works in a clone that is then thrown away, so it changes nothing whatever it does. */
export async function consult(request: CloneRequest, { agent, prompt, commit }: Question): Promise<string> {
  const confinement = await chooseConfinement({ sandbox: request.options.sandbox, agents: [agent] });
  requireConfinement(confinement);
  if (confinement.kind === 'own') request.tell(describeConfinement(confinement));
  return withClones(
    { ...request, confinement },
    (repository) => `${attendedName(repository)}-consult`,
    async (context) => {
      const { repository, settings, signal, logger } = context;
      const clone = context.clone('agent-1');
      try {
        await clone.restore({ commit, tree: await treeOf(repository, commit) });
        resetScratch(clone, '');
        await agent.prepare?.({ ...context.toolContext(clone), metrics: [], inform: logger.inform });
        logger.status(`Asking ${agent.name}`);
        const quiet = { onOutput: (): void => {}, report: (): void => {} };
        const call = {
          agent,
          clone,
          iteration: 1,
          prompt,
          findings: [],
          metrics: [],
          timeoutMs: settings.agentTimeoutMs ?? timeLimitFor(0),
          signal,
        };
        const { message = '', failure } = await callAgent(context, { ...call, ...quiet });
        signal.throwIfAborted();
        if (failure) throw new RalphError('agent-unavailable', `${failure.message}\n${message}`.trim());
        return message.trim();
      } finally {
        remove(clone.home);
      }
    },
  );
}
