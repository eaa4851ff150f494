import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { signalsOf } from '../../packages/core/src/agents/cli/call.ts';
import { classify } from '../../packages/core/src/agents/cli/classify.ts';
import { CLI_NAMES } from '../../packages/core/src/agents/cli/names.ts';
import { resetTime } from '../../packages/core/src/agents/cli/reset-time.ts';
import { Tally } from '../../packages/core/src/agents/cli/tally.ts';
import { CAPTURES } from './stand-in.js';

const NOW = Date.parse('2026-12-25T04:07:04Z');
const after = (seconds) => NOW + seconds * 1000;

test.each([
  ['Not logged in · Please run /login', 'login'],
  ['API key not valid. Please pass a valid API key.', 'login'],
  ['No API key found for anthropic.', 'login'],
  ['Your access token could not be refreshed. Please log out and sign in again.', 'login'],
  ['402 Insufficient Balance', 'credit'],
  ["There's an issue with the selected model (opuss). It may not exist or you may not have access to it.", 'model'],
  ["The 'gpt-9' model is not supported when using Codex with a ChatGPT account.", 'model'],
  ['unexpected status 404 Not Found', 'model'],
  ['The input token count (1200000) exceeds the maximum number of tokens allowed (1048576).', 'overflow'],
  ["This model's maximum context length is 128000 tokens.", 'overflow'],
  ['You exceeded your current quota, please check your plan and billing details. Please retry in 34.5s.', 'transient'],
  ['Rate limit reached for model gpt. Limit 401000 tokens per minute.', 'transient'],
  ['503: the model is not available right now', 'transient'],
  ['stream disconnected before completion', 'transient'],
  ['connect ECONNREFUSED 127.0.0.1:9', 'transient'],
  ["Sorry, you've hit a rate limit. Please try again in 2 hours.", 'usage-limit'],
  ["You've hit your usage limit. Purchase more credits or try again in 5 seconds.", 'usage-limit'],
  ['Selected model is at capacity. Please try a different model.', 'transient'],
  ['Selected model is at capacity. Please try again in 20 seconds.', 'transient'],
  ['429 Quota exceeded for aiplatform.googleapis.com/online_prediction_requests_per_base_model', 'transient'],
  ['Quota exceeded. Check your plan and billing details.', 'credit'],
  ['Server is temporarily limiting requests (not your usage limit)', 'transient'],
  ['You have reached your specified API usage limits. You will regain access on 2027-01-01 at 00:00 UTC.', 'credit'],
  ['You hit your spend cap set by the owner of your workspace.', 'credit'],
  ["You've hit your monthly spend limit · resets 7am (UTC)", 'usage-limit'],
  ['400 This organization has been disabled.', 'login'],
  ['Reached maximum number of turns (3)', 'unknown'],
])('%s → %s', (message, kind) => {
  expect(classify({ message }, NOW).kind).toBe(kind);
});

test.each([
  ['resets 7:07am (UTC)', '2026-12-25T07:07Z'],
  ['resets 2am (Europe/Berlin)', '2026-12-26T01:00Z'],
  ['resets 12:50am (America/Los_Angeles)', '2026-12-25T08:50Z'],
  ['resets 12pm (Asia/Kolkata)', '2026-12-25T06:30Z'],
  ['resets Dec 28, 5:20am (Europe/Berlin)', '2026-12-28T04:20Z'],
  ['resets Jan 1 at 12:30am (UTC)', '2027-01-01T00:30Z'],
  ['resets Mar 28, 5am (Europe/Berlin)', '2027-03-28T03:00Z'],
  ['Claude AI usage limit reached|1798182424', 1798182424000],
  ['try again at Dec 28th, 2026 5:20 AM.', new Date(2026, 11, 28, 5, 20)],
  ['reset on April 20, 2027 at 2:00\u202fPM', new Date(2027, 3, 20, 14)],
  ['try again in 2 days 17 hours 14 minutes.', after(2 * 86400 + 17 * 3600 + 14 * 60)],
  ['Your quota will reset after 21h1m15s.', after(21 * 3600 + 75)],
  ['Try again in ~42 min.', after(42 * 60)],
  ['Please try again in 500ms', after(0.5)],
  ['{"resets_in_seconds":90}', after(90)],
])('the reset in "%s" is found', (text, time) => {
  expect(resetTime(text, NOW)).toBe(new Date(time).getTime());
});

test('a reset that has just passed never means tomorrow', () => {
  expect(resetTime('resets 4:07am (UTC)', NOW)).toBe(Date.parse('2026-12-25T04:08Z'));
  expect(resetTime('resets 4am (UTC)', NOW)).toBeUndefined();
});

test('a zone that does not exist gives no time', () => {
  expect(resetTime('resets 2am (Mars/Olympus)', NOW)).toBeUndefined();
});

test('any moment of the next 22 hours is found again from its clock time, in any zone', () => {
  const zones = fc.constantFrom('UTC', 'Asia/Kathmandu', 'America/St_Johns', 'Pacific/Kiritimati', 'Pacific/Pago_Pago');
  const property = fc.property(fc.integer({ min: 1, max: 22 * 60 }), zones, (minutes, timeZone) => {
    const time = after(minutes * 60 - 4);
    const clock = new Date(time).toLocaleTimeString('en-US', { timeZone, timeStyle: 'short' });
    expect(resetTime(`resets ${clock} (${timeZone})`, NOW)).toBe(time);
  });
  fc.assert(property, { seed: 1 });
});

test('no mix of words gives a reset that is not a time to come', () => {
  const word = fc.constantFrom(
    'resets',
    'again',
    'at',
    'in',
    'Feb',
    '31',
    '99:99',
    '7',
    'pm',
    'h',
    '(UTC)',
    '9999',
    ',',
  );
  const property = fc.property(fc.array(word, { size: 'medium' }), (words) => {
    const { resetsAt = NOW } = classify({ message: `usage limit resets ${words.join(' ')}` }, NOW);
    expect(resetsAt).toBeGreaterThanOrEqual(NOW);
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});

test.each(CLI_NAMES)('%s: events with any field replaced give usage that is a number or null', async (name) => {
  const { [name]: adapter } = await import(`../../packages/core/src/agents/cli/${name}.ts`);
  const lines = readFileSync(join(CAPTURES, name, 'success.stdout'), 'utf8')
    .trim()
    .split('\n');
  const property = fc.property(fc.nat(60), fc.jsonValue({ maxDepth: 2 }), (position, junk) => {
    const tally = new Tally();
    for (const line of lines) {
      let field = 0;
      const damaged = JSON.stringify(JSON.parse(line, (_, value) => (field++ === position ? junk : value)));
      for (const signal of signalsOf(adapter, damaged)) tally.add(signal);
    }
    expect(Object.values(tally.usage).filter((value) => value !== null && !(value >= 0))).toEqual([]);
    expect(tally.message).toBeTypeOf('string');
  });
  fc.assert(property, { seed: 1 });
});
