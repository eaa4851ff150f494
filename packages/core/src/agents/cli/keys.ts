import type { Environment } from '../../process/environment.js';
import { registryVariables } from '../../process/key-stores.js';
import { keyVariables, withoutPushTokens } from '../../process/keys.js';
import type { Access } from '../agent.js';
import type { Adapter } from './adapter.js';

/** What to lay over a CLI's environment so that it has no key but its provider's, and the stores that it may read. */
export function keysFor(
  adapter: Adapter,
  args: readonly string[],
  root: string,
  { passEnv, pushes }: Access,
): { env: Environment; revealed: string[] } {
  const providers = adapter.providers(args);
  const isOwn = (name: string): boolean => providers.some(({ keys }) => keys.test(name));
  // Yarn does not start if its settings name a variable that is not set.
  const blanked = registryVariables(root);
  const withheld = keyVariables().filter((name) => !passEnv.includes(name) && !isOwn(name));
  const logins = pushes ? [] : Object.keys(withoutPushTokens([])).filter((name) => adapter.logsInWith?.(name));
  return {
    env: Object.fromEntries([
      ...withheld.map((name) => [name, blanked.includes(name) ? '' : undefined] as const),
      ...logins.map((name) => [name, process.env[name]] as const),
    ]),
    revealed: providers.flatMap(({ stores }) => stores?.() ?? []).filter((path) => path !== undefined),
  };
}
