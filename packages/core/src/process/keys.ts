import type { Environment } from './environment.js';
import { holdsKey } from './secrets.js';

/** Git or gh would push with these. */
const PUSH_TOKEN = /^((GH|GITHUB)_(ENTERPRISE_)?TOKEN|RALPH_(GITHUB|PUSH)_TOKEN)$/i;
/** It may hold a password, but nothing can be reached without it. */
const PROXY = /^(npm_config_)?((https?|all)_)?proxy$/i;

/** To lay over an environment: it takes out the tokens that Ralph pushes with, but for those that the user passes on. */
export function withoutPushTokens(passed: readonly string[], env: Environment = process.env): Environment {
  const entries = Object.entries(env).filter(([name]) => !passed.includes(name));
  return Object.fromEntries(
    entries.flatMap(([name, value = '']): [string, string | undefined][] => {
      if (PUSH_TOKEN.test(name)) return [[name, undefined]];
      // Git fails if a setting that it has been told to count is missing.
      return name.startsWith('GIT_CONFIG_VALUE_') && /^authorization:/i.test(value) ? [[name, '']] : [];
    }),
  );
}

/** The variables that hold a key. */
export function keyVariables(env: Environment = process.env): string[] {
  return Object.entries(env)
    .filter(([name, value]) => !PROXY.test(name) && !name.startsWith('GIT_CONFIG_') && holdsKey(name, value))
    .map(([name]) => name);
}
