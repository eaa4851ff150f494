import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Repo } from '../support/repo.js';

const KEY = 'sk-madeupmadeupmadeupmadeup00';

test('a key in a finding, a command or an answer is in nothing that Ralph stores or says of a run or a step', async () => {
  const repo = new Repo({ 'conf.txt': `BUG ${KEY}\n` });
  const goal = ['--metric', `git grep -n -e ${KEY} -e BUG`];
  const agent = repo.agent(`write(process.env.RALPH_MEMORY_FILE, '${KEY}'); console.log('[[RALPH:BLOCKED:${KEY}]]')`);
  const setup = ['--setup', `git -c a.b=${KEY} version`];
  const said = [(await repo.ralph(['converge', ...goal, ...setup, '--agent', agent, '--retries=0'])).exits(3)];
  expect((await repo.ralph(['resume', ...goal])).exits(1).stderr).toMatch(/The --setup of run \S+ held a key/);
  (await repo.ralph(['resume', ...goal, ...setup])).exits(3);
  (await repo.ralph(['next', '--print', ...goal])).exits(0);
  repo.write({ 'conf.txt': `BUG ${KEY}\nBUG again ${KEY}\n` });
  said.push(await repo.ralph(['done']), await repo.ralph(['done', ...goal]));
  expect(said.map(({ stderr }) => stderr).slice(1)).toEqual([
    expect.stringContaining('The --metric of `ralph next` held a key'),
    expect.stringContaining('Not done'),
  ]);

  const files = [join(repo.root, '.git'), repo.env.RALPH_HOME]
    .flatMap((folder) => readdirSync(folder, { recursive: true, withFileTypes: true }))
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name))
    // The project's own files.
    .filter((path) => !/[\\/]work[\\/]/.test(path));
  expect(files.filter((path) => `${path} ${readFileSync(path, 'latin1')}`.includes('madeup'))).toEqual([]);
  expect(JSON.stringify(said)).not.toContain('madeup');
});
