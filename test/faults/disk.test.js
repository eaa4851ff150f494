import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { describeDiskUse } from '../../packages/core/src/loop/disk.ts';
import { shareBlocks } from '../../packages/core/src/workspace/share.ts';
import { temporaryFolder } from '../support/folder.js';
import { bugs, Repo } from '../support/repo.js';

// Few machines that run tests have copy-on-write. To all but `df`, a plain copy is the same thing.
const system = vi.hoisted(() => ({ clones: true }));
vi.mock('node:fs/promises', async (original) => {
  const fs = await original();
  const copyFile = (from, to) => (system.clones ? fs.copyFile(from, to) : Promise.reject(new Error('ENOTSUP')));
  return { ...fs, copyFile };
});

const large = (letter) => letter.repeat(20_000);

test.runIf(process.platform === 'linux').each([true, false])(
  'only equal files are shared, and an edit stays where it is made (copy-on-write: %s)',
  async (clones) => {
    system.clones = clones;
    const checkout = temporaryFolder({ 'm/same': large('a'), 'm/patched': large('b') });
    const root = temporaryFolder({ 'm/same': large('a'), 'm/patched': large('c'), 'm/own': large('d') });
    const sharing = { root, others: [checkout], spare: join(root, 'spare'), signal: new AbortController().signal };
    const { shared } = await shareBlocks(['m'], sharing);
    expect(shared).toBe(clones ? statSync(join(root, 'm/same')).blocks * 512 : 0);
    expect(readdirSync(root)).toEqual(['m']);
    expect(readFileSync(join(root, 'm/patched'), 'utf8')).toBe(large('c'));
    writeFileSync(join(root, 'm/same'), 'edited');
    expect(readFileSync(join(checkout, 'm/same'), 'utf8')).toBe(large('a'));
  },
);

test('what is shared does not count as taken', () => {
  expect(describeDiskUse({ bytes: 100 * 2 ** 20, shared: 80 * 2 ** 20 }, 3, 'there')).toMatch(
    /about 60 MB of disk \(copy-on-write shares another 240 MB\), for 3 clones/,
  );
});

test('a run says how much disk it takes', async () => {
  const repo = new Repo({ ...bugs(1), '.gitignore': 'node_modules\n' }).withQuickMetric();
  repo.write({ 'node_modules/big/index.js': 'x'.repeat(11 * 2 ** 20) });
  const { stderr } = (await repo.converge(repo.agent('fixOne()'))).exits(0);
  expect(stderr).toMatch(/takes up to about \d+ MB of disk.*for 2 clones/);
});

test('the result is applied before the clones are removed, which can take minutes', async () => {
  const repo = new Repo().withQuickMetric();
  const clones = join(repo.env.RALPH_HOME, 'clones');
  const judges = () => readdirSync(clones, { recursive: true }).filter((path) => path.endsWith('judge'));
  const seen = join(repo.dir, 'seen');
  // A smudge filter of the user's runs while the result is written to the checkout.
  const look = `const all = fs.readdirSync(${JSON.stringify(clones)}, { recursive: true });
    write(${JSON.stringify(seen)}, String(all.filter((path) => path.endsWith('judge')).length));
    process.stdout.write(read(0));`;
  repo.git('config', 'filter.look.smudge', repo.script('look', look).replaceAll('\\', '/'));
  repo.write({ '.git/info/attributes': 'src/f10.txt filter=look\n' });
  expect((await repo.converge(repo.agent('fixAll()'), '--apply')).exits(0).stderr).toContain('Applied');
  expect([readFileSync(seen, 'utf8'), judges()]).toEqual(['1', []]);
});
