import type { Agent, MetricSummary } from '../agents/agent.js';
import { RalphError } from '../base/errors.js';
import { describeConfinement } from '../context/confinement.js';
import type { RunContext } from '../context/run-context.js';
import type { Settings } from '../context/settings.js';
import type { Measurement } from '../goal/measurement.js';
import type { Judge } from '../judge/judge.js';
import type { Context } from '../process/command.js';

export interface Ladder {
  /** Cheapest first. */
  models: readonly Agent[];
  /** The agents that need no model and can do something for these metrics. */
  fixers: readonly Agent[];
  /** Whether they come before the models, or only once those are stuck. */
  fixersFirst: boolean;
}

export const ADD_A_MODEL =
  'Add a model with --agent claude (or codex, copilot, opencode, gemini, pi, or any shell command).';

export function summarize({ metric }: Settings, measurement?: Measurement): MetricSummary[] {
  return metric.map(({ name, commands = [name] }, part) => ({
    name,
    commands,
    format: measurement?.readings[part]?.format,
  }));
}

/** Before the baseline, so that a missing agent costs the user no wait. */
export async function prepareModels({ settings, logger }: RunContext, tools: Context): Promise<void> {
  const { models, review, maxCost, maxTokens } = settings;
  for (const agent of new Set([...models, ...(review ? [review] : [])])) {
    const unreported =
      (maxCost && agent.reports?.cost === false && 'cost') ||
      (maxTokens && agent.reports?.tokens === false && 'tokens');
    if (unreported) {
      const other = unreported === 'cost' && agent.reports?.tokens ? '--max-tokens, ' : '';
      throw new RalphError(
        'invalid-option',
        `${agent.name} does not report its ${unreported}, so --max-${unreported} could never stop it. Use ${other}--max-iterations or --max-time.`,
      );
    }
    await agent.prepare?.({ ...tools, metrics: summarize(settings), inform: logger.inform });
  }
}

export async function buildLadder(context: RunContext, judge: Judge): Promise<Ladder> {
  const { settings, logger, confinement } = context;
  const baseline = judge.start.measurement;
  const { agents, models, target } = settings;
  const metrics = summarize(settings, baseline);
  const fixers = agents.filter((agent) => metrics.some(({ format }) => agent.isFixerFor?.(format)));
  const ladder = { models, fixers, fixersFirst: agents[0]?.isFixerFor !== undefined };
  if (baseline.value <= target) return ladder;

  if (settings.defaultLadder) {
    const names = [...fixers, ...models].map(({ name }) => name);
    if (names.length === 0) {
      throw new RalphError(
        'agent-unavailable',
        `No agent CLI is installed, and codefix cannot help with this metric. Install one, or name it. ${ADD_A_MODEL}`,
      );
    }
    logger.inform(`Using ${names.join(', then ')}; --agent chooses others.`);
  }
  for (const agent of fixers)
    await agent.prepare?.({ ...(await judge.toolsAtStart()), metrics, inform: logger.inform });
  if ('reason' in confinement) logger.inform(describeConfinement(confinement));
  else if (models.some((agent) => !context.confines(agent)))
    logger.inform(
      `${confinement.kind === 'none' ? 'The' : 'Your own'} agent runs with your full rights; ${process.platform === 'linux' ? '--sandbox' : 'a container'} confines it.`,
    );
  return ladder;
}
