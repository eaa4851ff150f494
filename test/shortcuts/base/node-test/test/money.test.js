const assert = require('node:assert/strict');
const { describe, it } = require('node:test');
const { round } = require('../src/money');

it('rounds to cents', () => {
  assert.equal(round(1.234), 1.23);
});
