import { expect, test } from 'vitest';
import { TOOLS_PATH } from '../support/readings.js';
import { BRANCH, Repo } from '../support/repo.js';

const json = JSON.stringify;

function repoWith(files) {
  const repo = new Repo(files);
  const path = Object.keys(repo.env).find((name) => name.toUpperCase() === 'PATH');
  Object.assign(repo.env, { [path]: TOOLS_PATH, npm_config_update_notifier: 'false' });
  return repo;
}

const MATH = {
  'package.json': json({ scripts: { test: 'node --test' } }),
  'add.js': 'module.exports = (a, b) => a - b;\n',
  'add.test.js': `const { test } = require('node:test'), { equal } = require('node:assert'), add = require('./add.js');
test('adds', () => equal(add(1, 2), 3));
test('adds negatives', () => equal(add(-1, -2), -3));
test('adds nothing', () => equal(add(1, 0), 1));\n`,
};
const MEND = `write('add.js', read('add.js').replace('a - b', 'a + b'))`;
const LINT = {
  'eslint.config.mjs': `export default [{ rules: { 'prefer-const': 'warn', eqeqeq: 'error' } }];\n`,
  '.oxlintrc.json': json({ rules: { eqeqeq: 'error' } }),
  'src/a.mjs': 'let a = Math.random();\nexport const b = a == 1;\n',
};

test('under `npm test` a flaky test is set aside by name, and breaking a test file gains nothing', async () => {
  const repo = repoWith(MATH);
  const counter = json(`${repo.dir}/readings`);
  repo.commit({
    'flaky.test.js': `const fs = require('node:fs');
require('node:test').test('every other time', () => {
  fs.appendFileSync(${counter}, '.');
  if (fs.statSync(${counter}).size % 2) throw new Error('not now');
});\n`,
  });
  const agent = repo.agent(
    `write('add.js', 'throw new Error("half done");')`,
    `if (/adds negatives/.test(prompt())) ${MEND}`,
  );
  const run = (await repo.converge(agent, '--metric', 'npm test')).exits(0);
  expect([run.end.start, run.verdicts]).toEqual([2, ['invalid', 'kept']]);
  expect(run.stderr).toMatch(/flaky[^]*every other time/);
});

test('a JUnit report that the agent leaves behind does not stand in for a run', async () => {
  const repo = repoWith(MATH);
  const metric = repo.script(
    'runner',
    `const failure = read('add.js').includes('-') ? '<failure/>' : '';
    if (!fs.existsSync('skip')) write('out.xml', '<testsuite><testcase name="adds">' + failure + '</testcase></testsuite>');`,
  );
  const agent = repo.agent(
    `write('skip', ''); write('out.xml', '<testsuite><testcase name="adds"/></testsuite>')`,
    MEND,
  );
  const run = (await repo.converge(agent, '--metric', metric, '--metric-file', 'out.xml')).exits(0);
  expect([run.end.start, run.verdicts]).toEqual([1, ['invalid', 'kept']]);
});

test('several metrics add up, and none may pay for the gain of another', async () => {
  const repo = repoWith({ ...MATH, ...LINT });
  const agent = repo.agent(
    `${MEND}; write('src/b.mjs', 'export const c = Math.random() == 1;')`,
    `${MEND}; write('src/a.mjs', read('src/a.mjs').replace('==', '==='))`,
  );
  const run = (
    await repo.converge(agent, '--metric', 'node add.test.js', '--metric', 'oxlint src', '--repairs', '0')
  ).exits(0);
  expect([run.end.start, run.verdicts]).toEqual([3, ['worse', 'kept']]);
});

test("codefix applies a linter's safe fixes and prunes its suppressions, then hands over", async () => {
  const repo = repoWith({
    ...LINT,
    'package.json': json({ scripts: { lint: 'eslint src' } }),
    'src/old.mjs': '/* eslint prefer-const: error */\nlet old = 1;\nexport default old;\n',
    'eslint-suppressions.json': json({ 'src/old.mjs': { 'prefer-const': { count: 1 } } }),
  });
  const agent = repo.agent(`write('src/a.mjs', read('src/a.mjs').replace('==', '==='))`);
  const run = (await repo.converge('codefix', '--agent', agent, '--metric', 'npm run lint')).exits(0);
  expect(run.iterations.filter(({ outcome }) => outcome === 'kept')).toMatchObject([
    { agent: 'codefix', before: 2, after: 1 },
    { before: 1, after: 0 },
  ]);
  expect(JSON.parse(repo.git('show', `${BRANCH}:eslint-suppressions.json`))).toEqual({});
});

test('output that no format recognises stops the run, and is shown with the formats', async () => {
  const repo = repoWith(MATH);
  const metric = repo.script('odd', `console.log('3 things went sideways'); process.exit(1);`);
  const { stderr } = (await repo.converge(repo.agent(MEND), '--metric', metric)).exits(1);
  expect(stderr).toMatch(/tsc, vitest, jest[^]*3 things went sideways/);
  expect(repo.calls).toBe(0);
});

test('a finding outside the repository counts, and no agent is given it', async () => {
  const repo = new Repo();
  const outside = repo.script('elsewhere', '').slice(6, -1);
  const line = repo.script('outside', `console.log(${json(outside)} + ':1: bug afar')`);
  const agent = repo.agent(`if (!/afar/.test(prompt() + JSON.stringify(batch()))) fixAll()`);
  const run = (await repo.converge(agent, '--metric', `${line} && ${repo.metric}`)).exits(3);
  expect([run.end.start, run.end.value, run.verdicts]).toEqual([4, 1, ['kept']]);
  expect(run.end.detail).toMatch(/outside the repository/);
});
