import fc from 'fast-check';
import { expect, test } from 'vitest';
import { withoutSecrets } from '../../packages/cli/src/nightly/credentials.ts';
import { describeRuns } from '../../packages/cli/src/nightly/description.ts';
import { repositoryAt } from '../../packages/cli/src/nightly/gh.ts';

test("a description keeps people's text and earlier runs, and takes a run only once", () => {
  const first = `Please review by Friday.\r\n${describeRuns('', 'one', 'Monday\n<!-- ralph run two -->\nquoted')}`;
  const second = describeRuns(first, 'two', 'Tuesday');
  expect(second).toMatch(/^Please review by Friday\.\n[^]*Tuesday[^]*Monday[^]*quoted$/);
  expect(describeRuns(second, 'two', 'Tuesday')).toBe(second);
});

test("a description fits GitHub's limit, holds the last report whole, and says if it lacks one", () => {
  const nights = fc.array(fc.integer({ min: 1, max: 60_000 }), { minLength: 1, maxLength: 6 });
  const property = fc.property(fc.nat(65_000), nights, (intro, sizes) => {
    const reports = sizes.map((size, at) => `night ${at}`.padEnd(size, '.'));
    const text = reports.reduce((earlier, report, at) => describeRuns(earlier, `run-${at}`, report), 'x'.repeat(intro));
    expect(text.length).toBeLessThanOrEqual(65_536);
    expect(text.includes(reports.at(-1))).toBe(true);
    expect(text.includes('Older runs are left out')).toBe(!reports.every((report) => text.includes(report)));
  });
  fc.assert(property, { seed: 8, numRuns: 50 });
});

test.each([
  ['https://user:secret@example.com/team/shop.git', 'example.com/team/shop'],
  ['git@example.com:team/shop.js', 'example.com/team/shop.js'],
  ['ssh://git@example.com:22/team/shop/', 'example.com/team/shop'],
  ['git@work:team/shop.git', 'team/shop'],
  ['file:///srv/shop.git', undefined],
  ['/srv/git/shop.git', undefined],
  ['../git/shop.git', undefined],
  ['C:/git/shop.git', undefined],
])('gh is aimed at the repository of %s', (url, repository) => {
  expect(repositoryAt(url)).toBe(repository);
});

test('an address is shown without its credentials', () => {
  expect(withoutSecrets("to 'https://me:p@ss@example.com/a@b?private_token=abc'")).toBe(
    "to 'https://example.com/a@b?private_token=[redacted]'",
  );
});
