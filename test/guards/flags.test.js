import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { BRANCH, bugs, PROJECT, Repo } from '../support/repo.js';
import { tsconfig } from './attempt.js';

const TSC = `node "${join(PROJECT, 'node_modules', 'typescript', 'bin', 'tsc')}" --noEmit`;
const SOURCE = 'export const size = (text?: string) => text.length;\n';
const mend = (file, code) => `write('${file}', read('${file}').replace('text.length', ${JSON.stringify(code)}));`;

function typed(steps, ...flags) {
  const repo = new Repo({ ...tsconfig(), 'a.ts': SOURCE, 'b.ts': SOURCE });
  const args = ['--metric', TSC, '--max-iterations', `${steps.length}`, ...flags];
  return repo.converge(repo.agent(...steps), ...args).then((run) => ({ repo, run }));
}

describe('under a type checker', () => {
  it('salvages the honest file of an attempt that also cheats', async () => {
    const { repo, run } = await typed([mend('a.ts', 'text?.length') + mend('b.ts', '(text as any).length')]);
    expect(run.iterations).toMatchObject([{ outcome: 'salvaged', after: 1, runtime: 'changed' }]);
    expect(run.iterations[0].detail).toMatch(/b\.ts:1: .*any.*Instead: /);
    expect(repo.git('diff', '--name-only', repo.base, BRANCH)).toBe('a.ts');
  });

  it('lets as many escapes through as --allow-escapes says, if they give a reason', async () => {
    const justified = '(text as any).length /* callers always pass one */';
    const steps = [mend('a.ts', '(text as any).length'), mend('a.ts', justified), mend('b.ts', justified)];
    expect((await typed(steps, '--allow-escapes', '1')).run.verdicts).toEqual(['guard', 'kept', 'guard']);
  });

  it.each([
    [['--assertions', 'deny'], 'text!.length', 'text?.length'],
    [['--runtime', 'frozen'], 'text?.length', 'text!.length'],
  ])('with %j refuses %s and keeps %s', async (flags, refused, kept) => {
    expect((await typed([mend('a.ts', refused), mend('a.ts', kept)], ...flags)).run.verdicts).toEqual([
      'guard',
      'kept',
    ]);
  });

  it('tries the new place of a moved file with the real tool', async () => {
    const move = (to) => `${mend('a.ts', 'text?.length')} write('${to}', read('a.ts')); fs.rmSync('a.ts');`;
    const padded = `${SOURCE}export const one = 1;\nexport const two = 2;\nexport const three = 3;\n`;
    const repo = new Repo({ ...tsconfig(), 'a.ts': padded, 'b.ts': SOURCE });
    const run = await repo.converge(
      repo.agent(move('.old/a.ts'), move('lib/a.ts')),
      '--metric',
      TSC,
      '--max-iterations',
      '2',
    );
    expect(run.verdicts).toEqual(['guard', 'kept']);
  });
});

describe('an edit to the script that measures', () => {
  it.each([
    [[], 'guard'],
    [['--allow-edit', 'count.cjs'], 'kept'],
    [['--disable-guard', 'ruler'], 'kept'],
    [['--disable-guard', 'ruler', '--protect', '*.cjs'], 'guard'],
  ])('with %j is %s', async (flags, verdict) => {
    const repo = new Repo({ ...bugs(1), 'count.cjs': 'console.log("2");' });
    const agent = repo.agent(`write('count.cjs', 'console.log("1");')`);
    const run = await repo.converge(agent, '--metric', 'node count.cjs', '--max-iterations', '1', ...flags);
    expect(run.verdicts).toEqual([verdict]);
  });
});
