import { redactor, rememberKeys } from '@ralph/core/internal';

type Environment = Record<string, string>;

// Taken out of the environment, so that agents, metrics and hooks do not inherit a token that can write.
const token = process.env.RALPH_GITHUB_TOKEN?.trim();
delete process.env.RALPH_GITHUB_TOKEN;
if (token) rememberKeys([token]);

export function ghCredentials(): Environment {
  return token ? { GH_TOKEN: token, GH_ENTERPRISE_TOKEN: token } : {};
}

/** Settings by environment, since arguments show in the process list. */
export function gitCredentials(): Environment {
  if (!token) return {};
  const key = `http.${process.env.GITHUB_SERVER_URL || 'https://github.com'}/.extraheader`;
  const at = Number(process.env.GIT_CONFIG_COUNT) || 0;
  return {
    GIT_CONFIG_COUNT: String(at + 2),
    // An empty value drops the header that actions/checkout left.
    [`GIT_CONFIG_KEY_${at}`]: key,
    [`GIT_CONFIG_VALUE_${at}`]: '',
    [`GIT_CONFIG_KEY_${at + 1}`]: key,
    [`GIT_CONFIG_VALUE_${at + 1}`]: `Authorization: Basic ${btoa(`x-access-token:${token}`)}`,
  };
}

/** Git and gh may quote an address with the password in it. */
export function withoutSecrets(text: string): string {
  return redactor()(text)
    .replace(/:\/\/[^\s/]*@/g, '://')
    .replace(/([?&]\w*(?:token|key|password)=)[^\s&']+/gi, '$1[redacted]');
}
