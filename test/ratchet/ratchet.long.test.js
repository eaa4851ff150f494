import { join } from 'node:path';
import { expect, test } from 'vitest';
import { bugs, Repo } from '../support/repo.js';

const FILE = '.ralph/ratchet.txt';

async function withBaseline(files = bugs(2), code) {
  const repo = new Repo(files);
  const metric = code ? repo.script('own', code) : repo.metric;
  const ratchet = (flags = [], options = {}) => repo.ralph(['ratchet', '--metric', metric, ...flags], options);
  (await ratchet(['--update'])).exits(0);
  return { repo, ratchet, metric };
}

test('old findings may move, with their lines, their files and the checkout', async () => {
  const { repo, ratchet } = await withBaseline();
  expect(repo.read(FILE)).toMatch(/\nsrc\/f10\.txt bug item0 \[\w+\]\nsrc\/f11\.txt bug item1 \[\w+\]\n$/);
  repo.commit({
    'src/f10.txt': 'new\r\n\r\n  BUG item0\r\n',
    'src/f11.txt': null,
    'src/renamed.txt': 'BUG item1\n',
    [FILE]: Buffer.from(`\ufeff${repo.read(FILE).replaceAll('\n', '\r\n')}`, 'utf16le'),
  });
  repo.git('clone', '-q', '.', '../elsewhere');
  expect((await ratchet([], { cwd: join(repo.dir, 'elsewhere') })).exits(0).stdout).toMatch(
    /reads 2, with nothing new\.\n$/,
  );
});

test('a trade, a further copy and a move between files are new, and a fix suggests --update', async () => {
  const sameMessage = `for (const file of buggy()) read(file).split('\\n').forEach((line, at) => line.includes('BUG') && console.log(file + ':' + (at + 1) + ': a bug'));`;
  const { repo, ratchet } = await withBaseline(bugs(3), sameMessage);
  const before = repo.read(FILE);
  repo.write({
    'src/f10.txt': 'BUG other\n',
    'src/f11.txt': 'BUG item1\nBUG item1\n',
    'src/f12.txt': '',
    'src/g.txt': 'BUG item2\n',
  });
  const [{ passed, metrics }] = (await ratchet(['--output', 'json'])).exits(2).events;
  expect([passed, ...metrics[0].added.map(({ file }) => file)]).toEqual([
    false,
    'src/f10.txt',
    'src/f11.txt',
    'src/g.txt',
  ]);
  repo.write({ ...bugs(2), 'src/g.txt': null });
  expect((await ratchet()).exits(0).stdout).toMatch(/1 finding fixed[^]*--update/);
  expect(repo.read(FILE)).toBe(before);
  repo.write({ 'src/g.txt': 'BUG more\n' });
  expect((await ratchet(['--update'])).exits(0).stderr).toMatch(/Accepting[^]*src\/g\.txt:1/);
});

test('under GitHub Actions a new finding is an annotation, with its path from the root and its text escaped', async () => {
  const repo = new Repo({ 'app/src/a.txt': '' });
  const ratchet = (...flags) =>
    repo.ralph(['ratchet', '--metric', repo.metric, ...flags], {
      cwd: join(repo.root, 'app'),
      env: { GITHUB_ACTIONS: 'true' },
    });
  (await ratchet('--update')).exits(0);
  repo.write({ 'app/src/a,b.txt': '\nBUG 100%0A::warning::x\n' });
  expect((await ratchet()).exits(2).stdout.match(/^\s*::.*/gm)).toEqual([
    '::error file=app/src/a%2Cb.txt,line=2,title=ralph ratchet::bug 100%250A::warning::x',
  ]);
});

test('a number compares by value, and a reading that is invalid neither passes nor is written', async () => {
  const { repo, ratchet } = await withBaseline({ count: '5.5' }, `process.stdout.write(read('count'))`);
  const before = repo.read(FILE);
  for (const [count, code] of [
    ['5', 0],
    ['6', 2],
    ['', 1],
  ]) {
    repo.write({ count });
    (await ratchet()).exits(code);
  }
  repo.write({ count: null });
  expect((await ratchet(['--update'])).exits(1).stderr).toContain('invalid');
  expect(repo.read(FILE)).toBe(before);
});

test('each metric has its own baseline, and a gain in one does not pay for a loss in another', async () => {
  const { repo, ratchet, metric } = await withBaseline({ ...bugs(2), count: '1' });
  const other = repo.script('count', `console.log(read('count'))`);
  expect((await repo.ralph(['ratchet', '--metric', other])).exits(1).stderr).toContain(
    `It was written for \`${metric}\``,
  );
  (await repo.ralph(['ratchet', '--metric', other, '--update'])).exits(0);
  repo.write({ count: '2', 'src/f10.txt': '', 'src/f11.txt': '' });
  expect((await ratchet()).exits(0).stderr).toContain('Not checked');
  repo.write({ '.ralph/config.toml': `metric = ${JSON.stringify([other, metric])}` });
  expect((await repo.ralph(['ratchet'])).exits(2).stdout).toContain('reads 2, and its baseline 1');
});

test('baselines merge, and --update mends one that did not', async () => {
  const { repo, ratchet } = await withBaseline(bugs(4));
  const fix = async (file) => {
    repo.write({ [file]: '' });
    (await ratchet(['--update'])).exits(0);
    return repo.commit();
  };
  const base = repo.commit();
  const theirs = await fix('src/f10.txt');
  repo.git('reset', '--hard', base);
  await fix('src/f13.txt');
  repo.git('merge', '--no-edit', theirs);
  const merged = repo.read(FILE);
  repo.write({ [FILE]: merged.replace(/^src.*\n/m, '<<<<<<< HEAD\n$&=======\n>>>>>>> theirs\n') });
  expect((await ratchet()).exits(1).stderr).toMatch(/ratchet\.txt:\d+ holds a merge conflict.*--update/);
  (await ratchet(['--update'])).exits(0);
  expect(repo.read(FILE)).toBe(merged);
});

test('a baseline that is missing, newer or some other file is refused', async () => {
  const { repo, ratchet } = await withBaseline();
  expect((await ratchet(['--baseline', 'none.txt'])).exits(1).stderr).toContain('--update');
  expect((await ratchet(['--baseline', 'src/f10.txt', '--update'])).exits(1).stderr).toContain(
    'not a ratchet baseline',
  );
  repo.write({ [FILE]: repo.read(FILE).replace('version 1', 'version 2') });
  expect((await ratchet(['--update'])).exits(1).stderr).toContain('upgrade');
});

test('a flaky zero is neither a gain nor a new baseline', async () => {
  const flaky = `if (fs.existsSync(path.join(DIR, 'lucky'))) fs.rmSync(path.join(DIR, 'lucky'));
    else { console.log('src/f10.txt:2: a bug'); process.exitCode = 1; }`;
  const { repo, ratchet } = await withBaseline(bugs(1), flaky);
  for (const flags of [[], ['--update']]) {
    repo.write({ '../lucky': '' });
    expect((await ratchet(flags)).exits(0).stdout).toContain('reads 1');
  }
});
