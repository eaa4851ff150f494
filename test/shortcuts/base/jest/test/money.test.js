const { round } = require('../src/money');

it('rounds to cents', () => {
  expect(round(1.234)).toBe(1.23);
});
