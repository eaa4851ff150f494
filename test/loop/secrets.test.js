import { expect, test } from 'vitest';
import { excerpt, indent, oneLine } from '../../packages/core/src/base/text.ts';
import { redactor } from '../../packages/core/src/process/secrets.ts';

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
