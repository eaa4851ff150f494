import assert from 'node:assert/strict';
import { test } from 'node:test';
import { price } from '../src/price.js';

test('a short stay costs the full rate', () => {
  assert.equal(price(2, 8000), 16_000);
});

test('a week is a tenth cheaper', () => {
  assert.equal(price(7, 8000), 50_400);
});
