import assert from 'node:assert/strict';
import { test } from 'node:test';
import { quote } from '../dist/quote.js';

test('each kilo that is begun counts, and a fee is added', () => {
  assert.equal(quote({ country: 'DE', kilos: 1.5 }), '€10.78');
});

test('a parcel may have a fee of its own', () => {
  assert.equal(quote({ country: 'FR', kilos: 1, feePercent: 20 }), '€8.28');
});
