import { describe, test } from 'vitest';
import { standIn } from '../agents/stand-in.js';
import { installFrom, registryOf } from '../support/registry.js';
import { Repo } from '../support/repo.js';
import { follow } from './page.js';

const TOOLS = `
const edit = (file, from, to) => fs.writeFileSync(file, read(file).replace(from, to));
const say = (result) => emit({ type: 'result', subtype: 'success', is_error: false, result });`;

const followIn = ({ dir, root, env }, page, claude) =>
  follow(page, { cwd: root, env: { ...env, PATH: standIn(dir, 'claude', TOOLS + claude) } });
const followWith = (page, files, claude) => followIn(new Repo(files), page, claude);

describe.skipIf(process.platform === 'win32')('a guide prints what it shows', () => {
  test('a corrected test is refused, and kept once its file is freed', async () => {
    const files = {
      'package.json': '{ "type": "module" }',
      'src/price.js': 'export const price = (nights, cents) => nights * cents * 0.9;\n',
      'test/price.test.js': `import assert from 'node:assert/strict';
import { test } from 'node:test';
import { price } from '../src/price.js';

test('a week is a tenth cheaper', () => {
  assert.equal(price(7, 8000), 53_200);
});
`,
    };
    const claude = `edit('test/price.test.js', '53_200', '50_400'); say('Summary: expect a tenth off, as documented');`;
    await followWith('guides/refused.md', files, claude);
  });

  test("a run stalls on the agent's question, and goes on once that is answered", async () => {
    const files = {
      'src/users.py': "def users(): return old_fetch('/users')\n",
      'src/orders.py': "def orders(): return old_fetch('/orders')\n",
      'src/upload.py': "def upload(body, progress=None): return old_fetch('/files', body, progress)\n",
    };
    const claude = `
if (prompt.includes('Uploads need no progress bar.')) {
  edit('src/upload.py', /old_fetch.*/, "fetch('/files', body)");
  say('Summary: use fetch for uploads, without progress');
} else {
  for (const name of ['users', 'orders']) edit('src/' + name + '.py', 'old_fetch', 'fetch');
  say('Summary: use fetch for users and orders\\n[[RALPH:LEAVE:src/upload.py:1:fetch reports no upload progress. May the progress bar go?]]');
}`;
    await followWith('guides/stalled.md', files, claude);
  });

  const tsconfig = '{ "compilerOptions": { "strict": true, "noEmit": true, "types": [], "lib": ["es2020"] } }';

  test('a needless directive goes with no model, and a needed one with its error', async () => {
    const files = {
      'tsconfig.json': tsconfig,
      'src/size.ts': '// @ts-ignore\nexport const size = (text: string) => text.length;\n',
      'src/half.ts': '// @ts-expect-error\nexport const half = (text: string) => text / 2;\n',
    };
    const claude = `edit('src/half.ts', /.*\\n/, ''); edit('src/half.ts', 'text /', 'Number(text) /'); say('Summary: convert before dividing');`;
    await followWith('guides/suppressions.md', files, claude);
  });

  test('an any becomes unknown', async () => {
    const files = { 'tsconfig.json': tsconfig, 'src/show.ts': 'export const show = (value: any) => String(value);\n' };
    await followWith(
      'guides/any.md',
      files,
      `edit('src/show.ts', 'any', 'unknown'); say('Summary: take unknown in show');`,
    );
  });

  test('a deprecated call gives way to its replacement', async () => {
    const files = {
      'tsconfig.json': tsconfig,
      'src/tidy.ts': 'export const tidy = (text: string) => text.trimLeft();\n',
    };
    const claude = `if (prompt.includes('Use \`trimStart\`')) edit('src/tidy.ts', 'Left', 'Start'); say('Summary: use trimStart');`;
    await followWith('guides/deprecated.md', files, claude);
  });

  test('an upgrade is bumped first, and mended by the notes of the package', async () => {
    const repo = new Repo({
      'package.json': '{ "scripts": { "test": "node test.js" }, "dependencies": { "zod": "^3.0.0" } }',
      '.gitignore': 'node_modules\n',
      'problems.js': "module.exports = (value) => require('zod').check(value).errors;\n",
      'test.js': "require('assert').deepEqual(require('./problems.js')(1), [1]);\n",
    });
    const giving = (field) => ({ 'index.js': `exports.check = (value) => ({ ${field}: [value] });` });
    const notes = { 'CHANGELOG.md': '## 4.0.0\n`errors` is now `issues`.\n' };
    const zod = { '3.0.0': giving('errors'), '4.0.0': { ...giving('issues'), ...notes } };
    await installFrom(await registryOf({ zod }), repo, 'npm install --no-audit');
    const claude = `if (prompt.includes('is now')) edit('problems.js', 'errors', 'issues'); say('Summary: read issues');`;
    await followIn(repo, 'guides/upgrade.md', claude);
  });

  test('a CommonJS package gets a compiler once, and keeps its JavaScript', async () => {
    const files = {
      'package.json':
        '{ "name": "words", "version": "1.0.0", "main": "lib/count.js", "scripts": { "test": "node test.js" } }',
      'lib/split.js': "module.exports = function (text) { return text.split(' '); };\n",
      'lib/count.js':
        "var split = require('./split');\nmodule.exports = function (text) { return split(text).length; };\n",
      'test.js': "require('assert').equal(require('.')('a b'), 2);\n",
    };
    const claude = `
for (const name of ['lib/split', 'lib/count']) {
  fs.renameSync(name + '.js', name + '.ts');
  edit(name + '.ts', 'module.exports = function (text)', 'export = function (text: string)');
  edit(name + '.ts', 'var split', 'import split');
  fs.writeFileSync(name + '.js', '// as tsc would build it');
}
say('Summary: type split and count');`;
    await followWith('guides/javascript.md', files, claude);
  });
});
