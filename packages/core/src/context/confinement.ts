import type { Agent } from '../agents/agent.js';
import { RalphError } from '../base/errors.js';
import { type Bubblewrap, tryBubblewrap } from '../process/sandbox.js';

/** What keeps agents, and the commands that run their code, inside their clones. */
export type Confinement =
  /** The user has said so, or every agent is the user's own. */
  | { kind: 'none' }
  /** Unless it is `forAll`, an agent of the user's own still runs as they wrote it. */
  | { kind: 'bubblewrap'; bubblewrap: Bubblewrap; forAll: boolean }
  /** Each built-in CLI has a sandbox that works here. `reason` says why bubblewrap does not. */
  | { kind: 'own'; clis: string[]; reason: string }
  /** These CLIs have none. */
  | { kind: 'impossible'; clis: string[]; reason: string; remedy: string };

interface Wish {
  sandbox?: boolean | undefined;
  agents: readonly Agent[];
  review?: Agent | undefined;
}

/** Throws only if the user has asked for the sandbox and it is not available. */
export async function chooseConfinement({ sandbox = fromEnvironment(), agents, review }: Wish): Promise<Confinement> {
  const builtIn = [...agents, review].flatMap((agent) => agent?.cli ?? []);
  if (!(sandbox ?? builtIn.length > 0)) return { kind: 'none' };
  const trial = await tryBubblewrap();
  if (trial.kind === 'works') return { kind: 'bubblewrap', bubblewrap: trial, forAll: sandbox === true };
  const { reason, remedy } = trial;
  if (sandbox) {
    throw new RalphError('sandbox-unavailable', `The sandbox is not available: ${reason}.\n${remedy}\n${WAY_OUT}`);
  }
  const clis = [...new Map(builtIn.map((cli) => [cli.name, cli])).values()];
  const works = await Promise.all(clis.map((cli) => cli.hasOwnSandbox()));
  const bare = clis.filter((_, at) => !works[at]).map(({ name }) => name);
  if (bare.length > 0) return { kind: 'impossible', clis: bare, reason, remedy };
  return { kind: 'own', clis: clis.map(({ name }) => name), reason };
}

const WAY_OUT = 'To let the agent run with your full rights, pass --no-sandbox.';

function fromEnvironment(): boolean | undefined {
  const given = process.env.RALPH_SANDBOX?.trim().toLowerCase();
  if (given === 'off') return false;
  if (!given) return undefined;
  throw new RalphError('invalid-option', `RALPH_SANDBOX must be off, or not set (got ${given}).`);
}

export function describeConfinement(confinement: Confinement): string {
  switch (confinement.kind) {
    case 'none':
      return 'The agent runs with your full rights.';
    case 'bubblewrap':
      return 'Bubblewrap confines the agent and all that runs its code.';
    case 'own':
      return `The sandbox of ${confinement.clis.join(' and ')} limits what the agent writes, since ${confinement.reason}. It can still read your files, and the metric, checks and installs run its code with your full rights.`;
    case 'impossible':
      return `Nothing can confine ${confinement.clis.join(' or ')} here: ${confinement.reason}.\n${confinement.remedy}`;
  }
}

/** For a command that is about to call agents. */
export function requireConfinement(confinement: Confinement): void {
  if (confinement.kind !== 'impossible') return;
  throw new RalphError('sandbox-unavailable', `${describeConfinement(confinement)}\n${WAY_OUT}`);
}

/** For a command that calls no agent, but runs what these agents wrote. */
export async function confinementOfResult(wish: Wish, tell: (message: string) => void): Promise<Confinement> {
  const confinement = await chooseConfinement(wish);
  if ('reason' in confinement) tell(`The branch's code runs with your full rights, since ${confinement.reason}.`);
  return confinement;
}
