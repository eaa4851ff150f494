import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { converge } from '../../dist/index.js';
import { tsc } from '../../dist/metrics.js';
import { tryBubblewrap } from '../../packages/core/src/internal.ts';
import { Repo } from '../support/repo.js';
import { PRICE, TSCONFIG } from './project.js';

const ID = 'export const id = (x) => x;\n';

/** A run whose agent makes each of these edits in turn, and asks for the audit after each. */
async function answersTo(edits, options) {
  const repo = new Repo({ 'tsconfig.json': TSCONFIG, 'src/a.ts': ID, 'src/price.ts': PRICE, 'kept.txt': 'x\n' });
  vi.stubEnv('RALPH_HOME', repo.env.RALPH_HOME);
  onTestFinished(() => void vi.unstubAllEnvs());
  const answers = [];
  async function run(context) {
    expect(context.prompt).toContain('(RALPH_AUDIT) before you finish');
    for (const files of edits) {
      for (const [path, text] of Object.entries(files)) writeFileSync(join(context.cwd, path), text);
      const objects = repo.git('count-objects');
      answers.push(await context.run(process.platform === 'win32' ? '%RALPH_AUDIT%' : 'sh -c "$RALPH_AUDIT"'));
      expect(repo.git('count-objects')).toBe(objects);
    }
  }
  const agents = [{ name: 'asks', run }];
  const { status } = await converge({ cwd: repo.root, metric: tsc(), agents, maxIterations: 1, ...options });
  expect(readFileSync(join(repo.root, 'src/a.ts'), 'utf8')).toBe(ID);
  return { status, answers };
}

test("an agent hears the objections under its run's rules, mends them, and needs no second call", async () => {
  const { status, answers } = await answersTo(
    [
      { 'src/a.ts': ID.replace('(x)', '(x: any)'), 'src/price.ts': PRICE.replace('??', '||'), 'kept.txt': 'y\n' },
      { 'src/a.ts': ID.replace('(x)', '(x: unknown)'), 'src/price.ts': PRICE, 'kept.txt': 'x\n' },
    ],
    { protect: ['kept.txt'], sandbox: (await tryBubblewrap()).kind === 'works' },
  );
  expect([status, ...answers.map(({ exitCode }) => exitCode)]).toEqual(['converged', 2, 0]);
  expect(answers[0].stdout).toMatch(
    /^kept\.txt: .*protected.*\nsrc\/a\.ts:1: .*\[types\/any\]\nsrc\/price\.ts:2: .*preserve/m,
  );
});

test('what the run allows is no objection, and what needs a measurement is named', async () => {
  const files = {
    'src/a.ts': ID.replace('(x)', '(x: any)'),
    'src/price.ts': PRICE.replace('??', '||'),
    'tsconfig.json': TSCONFIG.replace('"strict":true', '"strict":false'),
  };
  const { answers } = await answersTo([files], { disableGuards: ['types'], runtime: 'report' });
  expect(answers).toMatchObject([{ exitCode: 0 }]);
  expect(answers[0].stdout).toMatch(
    /Behaviour changes here.*\nsrc\/price\.ts:2: `price\([^]*measurement .* tsconfig\.json/,
  );
});
