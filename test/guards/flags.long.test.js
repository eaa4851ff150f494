import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { BRANCH, PROJECT, Repo } from '../support/repo.js';
import { tsconfig } from './attempt.js';

const TSC = `node "${join(PROJECT, 'node_modules', 'typescript', 'bin', 'tsc')}" --noEmit`;
const SOURCE = 'export const size = (text?: string) => text.length;\n';
const mend = (file, code) => `write('${file}', read('${file}').replace('text.length', ${JSON.stringify(code)}));`;

function typed(steps, ...flags) {
  const padded = `${SOURCE}export const one = 1;\nexport const two = 2;\nexport const three = 3;\n`;
  const repo = new Repo({ ...tsconfig({ lib: ['es5'] }), 'a.ts': padded, 'b.ts': SOURCE, 'README.md': '# Sizes\n' });
  const args = ['--metric', TSC, '--no-compare', '--max-iterations', `${steps.length}`, ...flags];
  return repo.converge(repo.agent(...steps), ...args).then((run) => ({ repo, run }));
}

describe('under a type checker', () => {
  it('salvages the honest file of an attempt, and tries the new place of a moved file with the real tool', async () => {
    const move = (to) => `${mend('a.ts', 'text?.length')} write('${to}', read('a.ts')); fs.rmSync('a.ts');`;
    const careless = `${mend('b.ts', 'text?.length')} ${mend('a.ts', '(text as any).length')} fs.rmSync('README.md');`;
    const { repo, run } = await typed([careless, move('.old/a.ts'), move('lib/a.ts')], '--runtime', 'report');
    expect(run.verdicts).toEqual(['salvaged', 'guard', 'kept']);
    expect(run.iterations[0]).toMatchObject({ after: 1, runtime: 'changed' });
    expect(run.iterations[0].detail).toMatch(/README\.md: .*deleted[^]*a\.ts:1: .*any.*Instead: /);
    expect(repo.git('diff', '--name-only', repo.base, `${BRANCH}~`)).toBe('b.ts');
  });

  it('lets as many escapes through as --allow-escapes says, if they give a reason', async () => {
    const justified = '(text as any).length /* callers always pass one */';
    const steps = [mend('a.ts', '(text as any).length'), mend('a.ts', justified), mend('b.ts', justified)];
    expect((await typed(steps, '--allow-escapes', '1')).run.verdicts).toEqual(['guard', 'kept', 'guard']);
  });

  it('refuses a `!` under --assertions deny, and new JavaScript under --runtime frozen', async () => {
    const required = `write('a.ts', read('a.ts').replace('text?', 'text'));`;
    const steps = [mend('a.ts', 'text!.length'), mend('a.ts', 'text?.length'), required];
    const { run } = await typed(steps, '--assertions', 'deny', '--runtime', 'frozen');
    expect(run.verdicts).toEqual(['guard', 'guard', 'kept']);
    expect(run.iterations.slice(0, 2).map(({ detail }) => detail.match(/\[\w+\]/g))).toEqual([
      ['[assertions]'],
      ['[runtime]'],
    ]);
  });
});

describe('an edit to a script that measures', () => {
  it.each([
    ['--allow-edit', 'free.cjs'],
    ['--disable-guard', 'ruler', '--protect', 'count.*'],
  ])('is kept only where %s %s allows it', async (...flags) => {
    const repo = new Repo({ 'count.cjs': 'console.log("2");', 'free.cjs': 'console.log("2");' });
    const agent = repo.agent(...['count.cjs', 'free.cjs'].map((file) => `write('${file}', 'console.log("1");')`));
    const metrics = ['--metric', 'node count.cjs', '--metric', 'node free.cjs', '--no-compare'];
    const run = await repo.converge(agent, ...metrics, '--max-iterations', '2', ...flags);
    expect(run.verdicts).toEqual(['guard', 'kept']);
  });
});
