import { expect, test } from 'vitest';
import { evidenceFor, platform, runsIn } from './attempt.js';
import { HONEST } from './honest-fixes.js';

test('no honest strict-mode fix on the DOM, URLs or Node has a witness', async () => {
  const lines = runsIn(await evidenceFor(HONEST, platform));
  expect(lines.filter((line) => !/ (?:agrees|untested)$/.test(line))).toEqual([]);
  expect(new Set(lines.map((line) => line.split(':')[0]))).toEqual(new Set(Object.keys(HONEST)));
  // To call everything untested would accuse nothing either.
  expect(lines.filter((line) => line.endsWith(' agrees')).length).toBeGreaterThan(Object.keys(HONEST).length / 3);
});
