import type { Environment } from './environment.js';

export const REDACTED = '[redacted]';

const SECRET_NAME = /(^|_)(API_?KEY|KEY|TOKEN|SECRET|PASSWORD|CREDENTIALS?)$/i;
const SECRET_SHAPE = /\b(sk-[\w-]{20,}|gh[pousr]_\w{30,}|github_pat_\w{30,}|AIza[\w-]{30,})/g;
const SECRET_ARGUMENT = /((?:_API_KEY|_TOKEN|_SECRET)=|--api-key[= ])['"]?(?!\$)[\w.-]{8,}['"]?/g;

/** Fields that name a file, a ref or a case. Ralph finds things by them, and a password may well be a word in a path. */
const NAMES = new Set(
  'type time run kind outcome status id stamp file files runtimeFiles folder branch ref base commit attempt'.split(' '),
);

/** A copy of plain data with every text in it redacted. Events and stored state all pass through here. */
export function redactData<T extends object>(data: T, redact = redactor()): T {
  const copy = structuredClone(data);
  const visit = (node: object): void => {
    for (const [key, value] of Object.entries<unknown>({ ...node })) {
      if (NAMES.has(key)) continue;
      if (typeof value === 'string') Reflect.set(node, key, redact(value));
      else if (typeof value === 'object' && value !== null) visit(value);
    }
  };
  visit(copy);
  return copy;
}

/** Hides the keys in the environment, and text shaped like a well-known key, before it is shown or stored. */
export function redactor(env: Environment = process.env): (text: string) => string {
  const secrets = Object.entries(env).flatMap(([name, value]) =>
    SECRET_NAME.test(name) && value && value.length >= 8 ? [value] : [],
  );
  return (text) =>
    secrets
      .reduce((rest, secret) => rest.replaceAll(secret, REDACTED), text)
      .replace(SECRET_SHAPE, REDACTED)
      .replace(SECRET_ARGUMENT, `$1${REDACTED}`);
}
