import { badInput } from '../../base/errors.js';
import { claude } from './claude.js';
import { codex } from './codex.js';
import { copilot } from './copilot.js';
import { gemini } from './gemini.js';
import type { Host } from './host.js';
import { pi } from './pi.js';

export const HOSTS: ReadonlyMap<string, Host> = new Map(Object.entries({ claude, codex, copilot, gemini, pi }));

export function hostNamed(name: string | undefined): Host {
  const host = HOSTS.get(name ?? '');
  if (host) return host;
  const problem = name === undefined ? 'Name the agent' : `There is no hook for ${name}. Name another agent`;
  throw badInput(`${problem}: ${[...HOSTS.keys()].join(', ')}.`);
}
