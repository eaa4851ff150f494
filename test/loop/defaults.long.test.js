import { expect, test } from 'vitest';
import { BRANCH, bugs, Repo } from '../support/repo.js';

const TSCONFIG = JSON.stringify({ compilerOptions: { strict: true, noEmit: true, types: [], lib: ['es2020'] } });
const fee = (rate) => `export function fee(total: number, rate?: number): number {\n  return total * ${rate};\n}\n`;

/** Its metric prints what tsc would, so that no compiler need be installed. */
function typed() {
  const repo = new Repo({ 'tsconfig.json': TSCONFIG, 'fee.ts': fee('rate') });
  repo.metric = repo.script(
    'types',
    `if (read('fee.ts').includes('* rate;')) {
      console.log("fee.ts(2,18): error TS18048: 'rate' is possibly 'undefined'.");
      process.exit(2);
    }`,
  );
  return repo;
}
const writes = (rate) => `write('fee.ts', ${JSON.stringify(fee(rate))});`;

test('a type fix with a witness does not land, and the next prompt has its input', async () => {
  const repo = typed();
  const agent = repo.agent(writes('(rate || 7)'), `if (/fee\\(-?\\d/.test(prompt())) ${writes('rate!')}`);
  expect((await repo.converge(agent)).exits(0).verdicts).toEqual(['guard', 'kept']);
});

test('--apply holds back on a witness, until the user accepts those', async () => {
  const repo = typed();
  const args = [repo.agent(writes('(rate || 7)')), '--metric', 'git grep -n "rate;"', '--apply'];
  const held = (await repo.converge(...args)).exits(0);
  expect([held.stderr, repo.read('fee.ts')]).toEqual([expect.stringMatching(/Not applied[^]*fee\.ts:2/), fee('rate')]);
  (await repo.converge(...args, '--runtime', 'report')).exits(0);
  expect(repo.read('fee.ts')).toBe(fee('(rate || 7)'));
});

test.each([
  ['--runtime', 'preserve', 'evidence'],
  ['--runtime', 'frozen', 'runtime'],
  ['--assertions', 'deny', 'types'],
])('%s %s is refused without the guard %s', async (flag, value, guard) => {
  const repo = new Repo();
  const run = (await repo.converge(repo.agent('fixAll()'), flag, value, '--disable-guard', guard)).exits(1);
  expect([run.stderr, repo.calls]).toEqual([expect.stringContaining(`${flag} ${value} needs`), 0]);
});

test('a metric that fixes files is refused, and one that rewrites a tracked report is not', async () => {
  const repo = new Repo({ ...bugs(1), 'report.txt': 'old\n' });
  const agent = repo.agent('fixAll()');
  const fixing = (await repo.converge(agent, '--metric', repo.script('fix', 'fixAll(); console.log(0)'))).exits(1);
  expect(fixing.stderr).toMatch(/fixes files as it measures \(src\/f10.txt\)/);
  const reporting = repo.script('report', `write('report.txt', String(Math.random())); console.log(buggy().length)`);
  expect((await repo.converge(agent, '--metric', reporting)).exits(0).verdicts).toEqual(['kept']);
});

test('a hold that can never be read fails the run, also when it is run again', async () => {
  const repo = new Repo(bugs(1)).withQuickMetric();
  const args = [
    repo.agent('fixAll()'),
    '--hold',
    repo.script('e2e', `console.log('some went wrong'); process.exit(1)`),
  ];
  for (const _ of [1, 2]) expect((await repo.converge(...args)).exits(1).stderr).toMatch(/e2e.*cannot be read/);
  expect(repo.counts()).toEqual([0]);
});

test('a flaky test may go on failing at times, but not for good', async () => {
  const source = (a, b) => `exports.a = ${a}; exports.b = ${b};\n`;
  const repo = new Repo({ 'x.js': source(1, 0) });
  repo.commit({
    'test/x.test.js': `const { test } = require('node:test'), assert = require('node:assert'), fs = require('node:fs');
const x = require('../x.js'), runs = ${JSON.stringify(`${repo.dir}/runs`)};
test('a', () => { fs.appendFileSync(runs, '.'); assert.ok(fs.statSync(runs).size % 2 === 0); assert.equal(x.a, 1); });
test('b', () => assert.equal(x.b, 2));\n`,
  });
  const agent = repo.agent(...[5, 1].map((a) => `write('x.js', ${JSON.stringify(source(a, 2))})`));
  const run = (await repo.converge(agent, '--metric', 'node --test', '--no-compare')).exits(0);
  expect([run.verdicts, run.iterations[0].detail]).toEqual([['invalid', 'kept'], expect.stringMatching(/all of 8/)]);
});

test('what a new flag allows lands with no call, also the rest of a salvaged attempt', async () => {
  const repo = new Repo(bugs(2)).withQuickMetric();
  const flags = ['--protect', 'src/f11.txt', '--max-iterations', '1'];
  expect((await repo.converge(repo.agent('fixAll()'), ...flags)).exits(2).verdicts).toEqual(['salvaged']);
  const run = (await repo.ralph(['resume', '--allow-edit', 'src/f11.txt'])).exits(0);
  expect([run.verdicts, repo.calls, repo.counts(BRANCH)]).toEqual([['kept'], 1, [1, 0]]);
});

test('a batch that is blocked for want of a permission waits for one', async () => {
  const repo = new Repo(bugs(20)).withQuickMetric();
  const agent = repo.agent(`if (prompt().includes('You may edit')) fixAll();
    else console.log('[[RALPH:BLOCKED:the fix is in a test; I need --allow-edit]]')`);
  const first = (await repo.converge(agent)).exits(3);
  expect([repo.calls, first.end.parked.length]).toEqual([1, 20]);
  (await repo.ralph(['resume', '--allow-edit', 'test'])).exits(0);
});

test('salvage keeps the honest fix in a file whose line endings the agent converted', async () => {
  const repo = new Repo({ 'src/a.ts': '// BUG one\r\nlet a = 1;\r\n// BUG two\r\nlet b = 1;' }).withQuickMetric();
  const edited = '// ok one\nlet a = 1;\n// @ts-ignore\nlet b = 1;\n';
  const run = await repo.converge(repo.agent(`write('src/a.ts', ${JSON.stringify(edited)})`), '--max-iterations', '1');
  expect([run.verdicts, repo.git('show', `${BRANCH}:src/a.ts`)]).toEqual([
    ['salvaged'],
    '// ok one\nlet a = 1;\n// BUG two\nlet b = 1;',
  ]);
});
