import { expect, test } from 'vitest';
import { excerpt, indent, oneLine } from '../../packages/core/src/base/text.ts';
import { holdsKey, keysShapedIn, redactor, rememberKeys } from '../../packages/core/src/process/secrets.ts';

const LONG = Array.from({ length: 40 }, (_, at) => `madeup${at}`).join('');
const PEM = `-----BEGIN KEY-----\n${LONG.slice(0, 64)}\n${LONG.slice(64, 128)}\n-----END KEY-----`;
const QUOTED = 'madeup"pass\\word';

test.each([
  ['cut at the end of a line', LONG, (key) => oneLine(`found ${key}`, 80)],
  ['cut out of the middle of an excerpt', LONG, (key) => excerpt(`found ${key} here`, 100)],
  ['indented', PEM, indent],
  ['joined into one line, and cut', PEM, (key) => oneLine(key, 120)],
  ['quoted in JSON', QUOTED, JSON.stringify],
])('a key from the environment is hidden when it is %s', (_, key, show) => {
  const shown = redactor({ DEPLOY_KEY: key })(show(key));
  expect([show(key).includes('madeup'), shown.includes('madeup')]).toEqual([true, false]);
});

test.each([
  ['sk-', 'x'.repeat(24)],
  ['glpat-', 'x'.repeat(20)],
  ['xoxb-', '1'.repeat(24)],
  ['AKIA', 'X'.repeat(16)],
  ['sk_live_', 'x'.repeat(24)],
  ['npm_', 'x'.repeat(36)],
])('a key that starts with %s is hidden after a space, a colour code and an escape', (start, rest) => {
  for (const before of ['a ', '\u001b[1;32m', '\\u001b[32m', 'a\\n'])
    expect(redactor({})(`${before}${start}${rest}`)).toBe(`${before}[redacted]`);
});

test('text that only resembles a key stays', () => {
  const text = 'postgres task-list-of-all-the-open-items npm_config_registry made… and more…';
  expect(redactor({ PGPASSWORD: 'postgres', DEPLOY_KEY: LONG })(text)).toBe(text);
  expect(redactor({ PGPASSWORD: 'madeup-1' })('as madeup-1')).toBe('as [redacted]');
});

test.each([
  ['STRIPE_SECRET', 'madeup-0123', true],
  ['SECRET_KEY_BASE', 'madeup0123', true],
  ['MYSQL_PWD', 'madeup0123', true],
  ['DATABASE_URL', 'postgres://app:madeup0123@db/x', true],
  ['REDIS_URL', 'redis://:ab1@cache', true],
  ['JDBC', 'jdbc:mysql://db/x?user=app&password=madeup0123', true],
  ['ANYTHING', `ghp_${'a1'.repeat(18)}`, true],
  ['NODE_ENV', 'development', false],
  ['PWD', '/home/me/project', false],
  ['SECRET_KEY_FILE', '/run/secrets/key', false],
  ['DATABASE_URL', 'postgres://postgres:postgres@localhost:5432/x', false],
  ['REGISTRY', 'https://registry.example.com:8443/@scope/name', false],
])('whether %s=%s holds a key: %s', (name, value, expected) => {
  expect(holdsKey(name, value)).toBe(expected);
});

test('the password of a URL is hidden in its place, alone and decoded', () => {
  const redact = redactor({ DATABASE_URL: 'postgres://app:madeup%400123@db/x' });
  expect(redact('postgres://app:madeup%400123@db/x as madeup@0123')).toBe(
    'postgres://app:[redacted]@db/x as [redacted]',
  );
  expect(redact('amqp://guest:a@b1@queue/')).toBe('amqp://guest:[redacted]@queue/');
});

test('a redactor hides a key that is remembered after it was made', () => {
  const redact = redactor({});
  expect(redact('madeup-later')).toBe('madeup-later');
  rememberKeys(['madeup-later']);
  expect(redact('madeup-later')).toBe('[redacted]');
});

test('in source code, examples and local addresses are no keys', () => {
  const examples = 'sk-fading-circle-wrapper-inner mysql://app:madeup0123@localhost https://me:$TOKEN@host.invalid';
  expect(keysShapedIn(examples)).toEqual([]);
  const pem = PEM.replaceAll(' KEY', ' PRIVATE KEY');
  expect(keysShapedIn(`${pem} mysql://app:madeup0123@db.invalid`)).toHaveLength(2);
  expect(redactor({})(pem)).not.toContain('madeup');
});
