import { describe, test } from 'vitest';
import { standIn } from '../agents/stand-in.js';
import { Repo } from '../support/repo.js';
import { follow } from './page.js';

const TOOLS = `
const edit = (file, from, to) => fs.writeFileSync(file, read(file).replace(from, to));
const say = (result) => emit({ type: 'result', subtype: 'success', is_error: false, result });`;

function followWith(page, files, claude) {
  const { dir, root, env } = new Repo(files);
  follow(page, { cwd: root, env: { ...env, PATH: standIn(dir, 'claude', TOOLS + claude) } });
}

describe.skipIf(process.platform === 'win32')('a guide prints what it shows', () => {
  test('a corrected test is refused, and kept once its file is freed', () => {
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
    followWith('guides/refused.md', files, claude);
  });

  test("a run stalls on the agent's question, and goes on once that is answered", () => {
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
    followWith('guides/stalled.md', files, claude);
  });
});
