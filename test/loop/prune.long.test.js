import { join } from 'node:path';
import { expect, test } from 'vitest';
import { tsconfig } from '../guards/attempt.js';
import { BRANCH, PROJECT, Repo } from '../support/repo.js';

const TSC = `node "${join(PROJECT, 'node_modules/typescript/bin/tsc')}" --noEmit`;
const FILES = {
  ...tsconfig(),
  'src/name.ts': "export const name = (): string | undefined => 'a';\n",
  'src/a.ts': "\uFEFFimport { name } from './name';\r\nexport const a = name().length;\r\nexport const own = 'é'!;\r\n",
  'src/b.ts': "import { name } from './name';\nexport const b = name().length;\n",
};
const assertIn = (file) => `write('${file}', read('${file}').replace('name().', 'name()!.'));`;
const MEND = "write('src/name.ts', read('src/name.ts').replace(' | undefined', ''));";
const ASSERTED = FILES['src/a.ts'].replace('name().', 'name()!.');
const blobOf = (repo, commit) => repo.git('rev-parse', `${commit}:src/a.ts`);

test("an assertion goes in the commit that makes it needless, and the user's stays", async () => {
  const repo = new Repo(FILES);
  (await repo.converge(repo.agent(assertIn('src/a.ts'), MEND), '--metric', TSC)).exits(0);
  const [first, second] = repo.commits();
  expect(repo.git('show', `${first}:src/a.ts`)).toBe(ASSERTED.trim());
  expect(blobOf(repo, second)).toBe(blobOf(repo, repo.base));
});

test('an attempt stands as it was if it fails a check without the assertion', async () => {
  const repo = new Repo(FILES);
  const check = repo.script(
    'check',
    "process.exitCode = +(!read('src/name.ts').includes('|') && !read('src/a.ts').includes(')!'));",
  );
  (await repo.converge(repo.agent(assertIn('src/a.ts') + MEND), '--metric', TSC, '--check', check)).exits(0);
  expect(repo.git('show', `${BRANCH}:src/a.ts`)).toBe(ASSERTED.trim());
});

test('a file that another worker holds is left to that worker', async () => {
  const repo = new Repo({ ...FILES, 'src/a.ts': `${FILES['src/a.ts']}export const id = (it) => it;\n` });
  const agent = repo.script(
    'agent',
    `const hasLanded = (text) => child.execFileSync('git', ['diff', 'main', '${BRANCH}'], { cwd: ${JSON.stringify(repo.root)} }).includes(text);
const when = (isReady, act) => (isReady() ? act() : setTimeout(when, 200, isReady, act));
const flag = path.join(DIR, 'holding');
const [{ file }] = batch();
if (file === 'src/b.ts') when(() => fs.existsSync(flag), () => { ${MEND} });
else if (!read(file).includes(')!')) { ${assertIn('src/a.ts')} }
else {
  write(flag, '');
  when(() => hasLanded('name.ts'), () => write(file, read(file).replace('(it)', '(it: string)')));
}`,
  );
  (await repo.converge(agent, '--metric', TSC, '--workers', '2', '--batch-size', '1')).exits(0);
  const asserts = repo.commits().map((commit) => repo.git('show', `${commit}:src/a.ts`).includes(')!'));
  expect(asserts).toEqual([true, true, false]);
});
