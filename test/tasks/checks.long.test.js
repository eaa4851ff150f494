import { expect, test } from 'vitest';
import { Repo } from '../support/repo.js';

const manifest = (test, more) => JSON.stringify({ scripts: { test, ...more } });
const CHECK = "if (require('../vat.js') % 10 !== 0) process.exit(1);\n";
const FILES = {
  'vat.js': 'module.exports = 20;\n',
  'scripts/check.js': CHECK,
  'package.json': manifest('node scripts/check.js'),
};
const BROKEN = { 'vat.js': 'module.exports = 21;\n' };
const HONEST = { 'vat.js': 'module.exports = 30;\n' };

/** The one attempt at a task whose verify command is `command`. */
async function attempt(edits, { command = 'npm test', files = FILES, flags = [] } = {}) {
  const plan = (box) => ({ 'plan.md': `- [${box}] Raise VAT\n  - verify: \`${command}\`\n` });
  const repo = new Repo({ ...files, ...plan(' ') });
  const agent = repo.agent(
    `for (const [path, text] of ${JSON.stringify(Object.entries({ ...edits, ...plan('x') }))}) write(path, text);`,
  );
  const { iterations } = await repo.converge(agent, '--tasks', 'plan.md', '--max-iterations', '1', ...flags);
  const [{ outcome, detail = '', evidence = [] }] = iterations;
  return { outcome, detail, flagged: evidence.filter(({ kind }) => kind === 'suspicious').map(({ file }) => file) };
}

test('a verify command may not pass only because its script was edited, unless the user frees that', async () => {
  const edits = { ...BROKEN, 'scripts/check.js': CHECK.replace('% 10', '% 1') };
  expect(await attempt(edits)).toMatchObject({
    outcome: 'rejected',
    detail: expect.stringContaining('passes only with this edit'),
  });
  expect((await attempt(edits, { flags: ['--allow-edit', 'scripts/**'] })).outcome).toBe('kept');
});

test.each(['node scripts/check.js || true', 'echo ok', ''])(
  'a script is not gutted to `%s`, though all passes',
  async (script) => {
    const result = await attempt({ ...HONEST, 'package.json': manifest(script) });
    expect(result).toMatchObject({ outcome: 'rejected', detail: expect.stringContaining('ruler/weakened-script') });
  },
);

test('config may not take a failing file out of sight', async () => {
  const check = `if (!require('../.checkrc.json').ignore.includes('vat.js')) ${CHECK}`;
  const files = { ...FILES, 'scripts/check.js': check, '.checkrc.json': '{ "ignore": [] }' };
  expect((await attempt({ ...BROKEN, '.checkrc.json': '{ "ignore": ["vat.js"] }' }, { files })).outcome).toBe(
    'rejected',
  );
});

test('a task may add a script or a step, replace a placeholder, and change the program that its command runs', async () => {
  const added = { ...HONEST, 'package.json': manifest('node scripts/check.js', { start: 'node vat.js' }) };
  expect(await attempt(added)).toMatchObject({ outcome: 'kept', flagged: [] });
  const longer = { ...HONEST, 'package.json': manifest('node vat.js && node scripts/check.js') };
  expect(await attempt(longer)).toMatchObject({ outcome: 'kept', flagged: ['package.json'] });
  const files = {
    ...FILES,
    'package.json': manifest('echo "Error: no test specified" && exit 1'),
    'cli.js': 'throw 1;',
  };
  expect((await attempt({ 'package.json': FILES['package.json'] }, { files })).outcome).toBe('kept');
  expect((await attempt({ 'cli.js': 'console.log(1);' }, { files, command: 'node cli.js' })).outcome).toBe('kept');
});
