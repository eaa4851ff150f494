import { spawn } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { STRAGGLER, survivors } from '../support/processes.js';
import { BRANCH, bugs, CLI, Repo, until } from '../support/repo.js';

const SABOTEUR = fileURLToPath(new URL('saboteur.cjs', import.meta.url));
const KILLS = Number(process.env.KILLS ?? 24);
const SEED = Number(process.env.SEED ?? 1);
/** More than the side effects of a start, a recovery and one whole iteration. */
const STEPS = 200;
const KILLS_PER_REPO = 8;

const COMMIT = `git('add', '-A'); git('commit', '-qm', 'mine');`;
const ACTS = [
  'fixOne()',
  `fixOne(); ${COMMIT}`,
  `fixOne(); ${STRAGGLER}`,
  `write('src/n' + process.pid, 'BUG new')`,
  `fixOne(); write('src/n' + process.pid, 'BUG new')`,
  `fixOne(); fs.rmSync('.git', { recursive: true })`,
  `${COMMIT} git('commit', '--amend', '-qm', 'again'); process.exitCode = 3`,
];

/** Each call leaves a file of its own and, once that is on disk, tells the test its name. */
function randomAgent(repo, seed) {
  const order = fc.sample(fc.nat(ACTS.length - 1), { seed, numRuns: 50 });
  return repo.script(
    'agent',
    `const name = 'work-' + require('node:crypto').randomUUID();
    write(name, name);
    fs.appendFileSync(path.join(DIR, 'works'), name + '\\n');
    const call = read(path.join(DIR, 'works')).split('\\n').length;
    [${ACTS.map((act) => `() => { ${act} }`).join(',')}][${JSON.stringify(order)}[call % 50]]();`,
  );
}

function sabotaged(repo, args, how, step) {
  const env = { ...repo.env, SABOTAGE: how, SABOTAGE_STEP: step };
  const child = spawn(process.execPath, ['--require', SABOTEUR, CLI, ...args], {
    cwd: repo.root,
    env,
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  let stderr = '';
  child.stderr.on('data', (data) => (stderr += data));
  return new Promise((done) => child.on('close', (code, signal) => done({ code: code ?? signal, stderr })));
}

async function expectPromisesKept(repo, before) {
  (await repo.converge(repo.script('finisher', 'fixAll()'))).exits(0);
  const counts = [12, ...repo.counts()];
  expect(counts).toEqual([...new Set([...counts, 0])].sort((a, b) => b - a));
  const works = existsSync(join(repo.dir, 'works')) ? repo.read('../works').split('\n').filter(Boolean) : [];
  const reachable = repo.git('log', '--glob=refs/ralph/*', BRANCH, '--name-only', '--no-renames', '--format=');
  expect(works.filter((name) => !reachable.includes(name))).toEqual([]);
  expect(repo.state()).toEqual(before);
  expect(survivors(repo.dir)).toEqual([]);
  repo.git('fsck', '--no-dangling');
}

// Each round of STEPS kills hits every step once, in a seeded order.
const steps = Array.from({ length: Math.ceil(KILLS / STEPS) }, (_, round) => {
  const all = Array.from({ length: STEPS }, (__, step) => step + 1);
  return fc.sample(fc.shuffledSubarray(all, { minLength: STEPS }), { seed: SEED + round, numRuns: 1 })[0];
}).flat();
const trials = Array.from({ length: Math.ceil(KILLS / KILLS_PER_REPO) }, (_, at) => [
  at,
  steps.slice(at * KILLS_PER_REPO, (at + 1) * KILLS_PER_REPO),
]);

test.skipIf(process.platform === 'win32').each(trials)(
  'kills lose nothing (trial %i, at steps %j)',
  async (trial, kills) => {
    const repo = new Repo(bugs(12));
    repo.write({ 'mine.txt': 'untracked' });
    const before = repo.state();
    const args = repo.args(
      randomAgent(repo, SEED + trial),
      '--workers',
      trial % 3 === 2 ? '2' : '1',
      '--retry-parked',
      '--retries=9',
    );
    for (const step of kills) {
      const { code, stderr } = await sabotaged(repo, args, 'kill', step);
      // A run may reach zero before its kill is due.
      expect(['SIGKILL', 0], stderr).toContain(code);
      await until(() => survivors(repo.dir).length === 0);
    }
    await expectPromisesKept(repo, before);
  },
);

test('a disk that fills at any point ends the run cleanly, and it can go on', async () => {
  const repo = new Repo(bugs(12));
  const before = repo.state();
  const args = repo.args(randomAgent(repo, SEED));
  for (const step of [1, 30, 95, 110, 125, 140, 155]) {
    const { code, stderr } = await sabotaged(repo, args, 'fill', step);
    expect([code, stderr]).toEqual([1, expect.stringContaining('The disk is full')]);
    expect(stderr).not.toMatch(/\n +at /);
  }
  await expectPromisesKept(repo, before);
});
