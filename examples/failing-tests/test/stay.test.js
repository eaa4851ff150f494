import assert from 'node:assert/strict';
import { test } from 'node:test';
import { nights, overlap } from '../src/stay.js';

const weekend = { arrival: '2025-05-02', departure: '2025-05-04' };

test('a weekend has two nights', () => {
  assert.equal(nights(weekend), 2);
});

test('stays that share a night overlap', () => {
  assert.equal(overlap(weekend, { arrival: '2025-05-03', departure: '2025-05-06' }), true);
});

test('a guest may arrive on the day that another leaves', () => {
  assert.equal(overlap(weekend, { arrival: '2025-05-04', departure: '2025-05-06' }), false);
});
