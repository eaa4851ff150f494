import { spawn, spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { parse, stringify } from 'yaml';
import { findProgram } from '../../packages/core/src/process/environment.ts';
import { temporaryFolder } from '../support/folder.js';
import { bugs, CLI, PROJECT, until } from '../support/repo.js';
import { Origin } from './origin.js';

const source = (path) => readFileSync(join(PROJECT, path), 'utf8');
const ACTION = parse(source('action.yml'));
const PLACEHOLDER = 'OWNER/ralph-converge@main';
const WORKFLOWS = ['nightly.yml', 'sharded.yml', 'teams.yml', 'ratchet.yml', 'audit.yml'];
const RESULT = 'ralph/strict';

/** A server, a stand-in for gh, and an npm that does nothing. */
function server(files) {
  const origin = new Origin(files).withGh();
  writeFileSync(join(origin.dir, 'bin', 'npm'), '#!/bin/sh\n', { mode: 0o755 });
  return origin;
}

function shell(args, options) {
  const child = spawn('bash', args, { ...options, stdio: ['ignore', 'pipe', 'pipe'] });
  onTestFinished(() => void child.kill('SIGKILL'));
  let output = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (data) => (output += data));
  child.done = new Promise((done) => child.on('close', (code) => done({ code, output })));
  return child;
}

/** Fills in expressions, as far as these files use them. */
function expand(text, values) {
  const valueOf = (expression) =>
    expression
      .split('||')
      .map((name) => values[name.trim()])
      .find(Boolean) ?? '';
  return String(text).replace(/\$\{\{(.*?)\}\}/g, (_, expression) => valueOf(expression));
}

/** Runs the action's steps as the runner does, in a fresh checkout. */
async function act(origin, inputs, started = async () => {}) {
  expect(Object.keys(ACTION.inputs)).toEqual(expect.arrayContaining(Object.keys(inputs)));
  const values = Object.fromEntries(
    Object.entries(ACTION.inputs).map(([name, input]) => [
      `inputs.${name}`,
      inputs[name] ?? expand(input.default ?? '', { 'github.token': 'made-up-token', 'github.base_ref': 'main' }),
    ]),
  );
  const cwd = origin.checkout();
  const GITHUB_OUTPUT = `${cwd}.output`;
  writeFileSync(GITHUB_OUTPUT, '');
  let result;
  for (const step of ACTION.runs.steps) {
    const own = Object.fromEntries(Object.entries(step.env ?? {}).map(([name, text]) => [name, expand(text, values)]));
    const env = { ...origin.env, GITHUB_ACTIONS: 'true', GITHUB_ACTION_PATH: PROJECT, GITHUB_OUTPUT, ...own };
    const child = shell(['--noprofile', '--norc', '-eo', 'pipefail', '-c', step.run], { cwd, env });
    if (step.id) await started(child);
    result = await child.done;
    if (result.code !== 0) break;
  }
  const lines = readFileSync(GITHUB_OUTPUT, 'utf8').matchAll(/^(.+?)=(.*)$/gm);
  return { ...result, cwd, outputs: Object.fromEntries([...lines].map((match) => match.slice(1))) };
}

/** Runs each job of an example that uses the action, with a scripted metric and agent. `shards` narrows a matrix. */
async function runWorkflow(origin, file, agent, shards) {
  const workflow = parse(source(`examples/nightly/${file}`));
  const results = [];
  for (const job of Object.values(workflow.jobs)) {
    const step = job.steps.find(({ uses }) => uses === PLACEHOLDER);
    const runs = (job.strategy ? (shards ?? job.strategy.matrix.shard) : ['']).map((shard) => {
      const values = { 'matrix.shard': shard, 'github.token': 'made-up-token' };
      // A scripted agent reports no cost.
      const { 'max-cost': _, ...given } = step.with;
      const inputs = Object.fromEntries(Object.entries(given).map(([name, text]) => [name, expand(text, values)]));
      return act(origin, { ...inputs, metric: origin.metric, ...(inputs.agent && { agent }) });
    });
    results.push(...(await Promise.all(runs)));
  }
  return results;
}

describe.skipIf(process.platform === 'win32')('the action', () => {
  test('takes inputs as text, and a night that ends at a limit as a good one', async () => {
    const origin = server();
    const branch = 'ralph/$(touch${IFS}ran)`id`"';
    const inputs = { metric: origin.metric, agent: origin.agent('fixOne()'), branch, pr: 'false' };
    const run = await act(origin, { ...inputs, args: '--max-iterations 1\r\n\n--commit-template=fix: $HOME *\n' });
    expect(run).toMatchObject({ code: 0, outputs: { status: 'limit', value: '2', branch } });
    expect(Object.keys(run.outputs)).toEqual(Object.keys(ACTION.outputs));
    expect(origin.gitIn(origin.bare, 'log', '-1', '--format=%s', branch)).toBe('fix: $HOME *');
    expect(existsSync(join(run.cwd, 'ran'))).toBe(false);
    expect(origin.gh.calls).toEqual([]);
    expect(ACTION.runs.steps.filter((step) => step.run.includes('${{'))).toEqual([]);
  });

  test('fails on a stall and on bad input', async () => {
    const origin = server(bugs(1));
    const inputs = { metric: origin.metric, agent: origin.agent('') };
    expect(await act(origin, { ...inputs, args: '--stall 1' })).toMatchObject({
      code: 3,
      outputs: { status: 'stalled' },
    });
    expect(await act(origin, { ...inputs, 'max-time': '5' })).toMatchObject({
      code: 1,
      output: expect.stringContaining('--max-time'),
    });
    expect(await act(origin, { ...inputs, pr: 'no' })).toMatchObject({
      code: 1,
      output: expect.stringContaining('true or false'),
    });
  });

  test('fails on a night on which the agent could not work, and splits what earlier nights did', async () => {
    const origin = server({ ...bugs(2), CODEOWNERS: '* @shop/all\n' });
    const inputs = { metric: origin.metric, branch: RESULT, pr: 'false', 'max-iterations': '1' };
    expect(await act(origin, { ...inputs, agent: origin.agent('fixOne()') })).toMatchObject({ code: 0 });
    expect(
      await act(origin, { ...inputs, agent: origin.agent(`console.error('provider is down'); process.exit(1)`) }),
    ).toMatchObject({
      code: 1,
      output: expect.stringMatching(/could not work at all[^]*provider is down/),
    });
    expect(await act(origin, { ...inputs, command: 'split', pr: 'true' })).toMatchObject({ code: 0 });
    expect(origin.gh.pulls).toMatchObject([{ head: expect.stringContaining('part-shop-all') }]);
  });

  test('passes on the signal that cancels a job', async () => {
    const origin = server();
    const inputs = { metric: origin.metric, agent: origin.agent('fixOne()', 'hang()'), branch: RESULT };
    const run = await act(origin, inputs, async (child) => {
      await until(() => origin.calls === 2);
      child.kill('SIGINT');
    });
    expect(run).toMatchObject({ code: 143, outputs: { status: 'interrupted', commit: origin.tip(RESULT) } });
  });
});

describe.skipIf(process.platform === 'win32')('the examples', () => {
  test('nightly.yml opens a pull request', async () => {
    const origin = server();
    const [run] = await runWorkflow(origin, 'nightly.yml', origin.agent('fixAll()'));
    expect(run).toMatchObject({ code: 0, outputs: { status: 'converged', 'pull-request': origin.gh.pulls[0].url } });
  });

  test('sharded.yml opens one for all shards, though one has nothing to do and one moves to a successor', async () => {
    const origin = server(bugs(2));
    const agent = origin.agent('fixBatch()');
    const first = await runWorkflow(origin, 'sharded.yml', agent);
    expect(first.map(({ code }) => code)).toEqual([0, 0, 0, 0]);
    expect(first.map(({ outputs }) => outputs.iterations)).toContain('0');
    expect(first.at(-1).outputs).toMatchObject({ start: '2', value: '0', commit: origin.tip(RESULT) });
    expect(origin.gh.pulls).toMatchObject([{ head: RESULT }]);

    origin.advance({ 'src/f10.txt': 'first\nBUG rewritten\nlast\n' });
    const touches = (shard) =>
      origin.gitIn(origin.bare, 'diff', `main...${RESULT}-shard-${shard}`, '--', 'src/f10.txt');
    const second = await runWorkflow(origin, 'sharded.yml', agent, [1, 2, 3].filter(touches));
    expect(second.at(-1)).toMatchObject({ code: 0, outputs: { value: '0', branch: `${RESULT}-take-2` } });
    expect(origin.gh.pulls[1].body).toContain('replaces #1');
  });

  test('ratchet.yml fails on a new finding', async () => {
    const origin = server();
    (await origin.ralph(['ratchet', '--metric', origin.metric, '--update'])).exits(0);
    origin.advance({ 'src/new.txt': 'BUG new\n' });
    const [run] = await runWorkflow(origin, 'ratchet.yml');
    expect(run).toMatchObject({ code: 2, output: expect.stringContaining('::error file=src/new.txt,line=1') });
  });

  test('audit.yml judges a pull request against its base', async () => {
    const origin = server();
    origin.commit({ 'src/new.txt': 'BUG new\n' });
    // As the example checks out: all the history, with the base only as the remote's branch.
    origin.git('fetch', '-q', 'origin');
    origin.git('switch', '-q', '--detach');
    origin.git('branch', '-D', 'main');
    origin.checkout = () => origin.root;
    const [run] = await runWorkflow(origin, 'audit.yml');
    expect(run).toMatchObject({ code: 2, outputs: { status: 'failed', start: '3', value: '4' } });
    expect(run.output).toContain('::warning file=src/new.txt,line=1');
    expect((await act(origin, { command: 'audit', base: '' })).output).toContain('needs the input base');
  });

  // Only cron keeps its clone, and so has a second night that differs from the first.
  test.each([
    ['cron.sh', (origin) => [join(PROJECT, 'examples/nightly/cron.sh'), origin.url], ['1', '2']],
    ['gitlab-ci.yml', () => ['-ec', parse(source('examples/nightly/gitlab-ci.yml')).ralph.script.join('\n')], ['1']],
  ])('%s pushes a commit each night', async (_, argsFor, nights) => {
    const origin = server();
    const scripted = ['--metric', origin.metric, '--agent', origin.agent('fixOne()'), '--max-iterations', '1'];
    origin.install(
      'ralph',
      `const args = process.argv.slice(2).filter((arg, at, all) => ![arg, all[at - 1]].some((each) => /^--(metric|agent|max-cost)$/.test(each)));
       process.exitCode = child.spawnSync(process.execPath, [${JSON.stringify(CLI)}, ...args, ...${JSON.stringify(scripted)}], { stdio: 'inherit' }).status;`,
    );
    const env = { ...origin.env, CI_PROJECT_URL: origin.url.replace(/\.git$/, ''), CI_COMMIT_BRANCH: 'main' };
    for (const commits of nights) {
      expect(await shell(argsFor(origin), { cwd: origin.checkout(), env }).done).toMatchObject({ code: 0 });
      expect(origin.gitIn(origin.bare, 'rev-list', '--count', `main..${RESULT}`)).toBe(commits);
    }
  });
});

test.runIf(process.env.RALPH_TEST_ALL || findProgram('actionlint'))(
  'actionlint accepts the action and the workflows',
  () => {
    // As a local action its inputs are checked too, and as a workflow its scripts are.
    const workflows = WORKFLOWS.map((file) => [file, source(`examples/nightly/${file}`).replaceAll(PLACEHOLDER, './')]);
    const inputs = Object.fromEntries(Object.keys(ACTION.inputs).map((name) => [name, { type: 'string' }]));
    const jobs = { action: { 'runs-on': 'ubuntu-latest', steps: ACTION.runs.steps } };
    workflows.push(['steps.yml', stringify({ on: { workflow_call: { inputs } }, jobs })]);
    const files = Object.fromEntries(workflows.map(([file, text]) => [`.github/workflows/${file}`, text]));
    const cwd = temporaryFolder({ ...files, 'action.yml': source('action.yml') });
    mkdirSync(join(cwd, '.git'));
    const { error, status, stdout, stderr } = spawnSync('actionlint', [], { cwd, encoding: 'utf8' });
    expect({ error, status, stdout, stderr }).toEqual({ error: undefined, status: 0, stdout: '', stderr: '' });
  },
);
