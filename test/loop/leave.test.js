import { expect, test } from 'vitest';
import { bugNotes } from '../../packages/core/src/judge/bug-notes.ts';
import { BRANCH, bugs, Repo } from '../support/repo.js';

const leave = (place, reason) => `console.log('[[RALPH:LEAVE:${place}:${reason}]]');`;
const lineOf = (text) => `read('src/a.txt').replace(${JSON.stringify(text)}`;

test("a finding that is left is parked at once, stays so through Ralph's commits, and is not taken for its twin", async () => {
  const repo = new Repo({ 'src/a.txt': 'BUG twin\n\nBUG twin\n\nBUG other\n' });
  const agent = repo.agent(
    `write('src/a.txt', 'new line\\n' + ${lineOf('BUG twin')}, 'ok')); ${leave('src/a.txt:3', 'ask: who owns it?')}`,
    `if (batch().length === 1) write('src/a.txt', 'one more\\n' + ${lineOf('BUG other')}, 'ok'))`,
  );
  const run = (await repo.converge(agent)).exits(3);
  expect(run.verdicts).toEqual(['kept', 'kept']);
  expect(run.end.parked).toMatchObject([
    { finding: { line: 5 }, tried: [{ reason: 'left', detail: 'ask: who owns it?' }] },
  ]);
  expect((await repo.converge(agent)).exits(3).iterations).toEqual([]);
});

test('on a ladder it goes to the next agent, with the reason', async () => {
  const repo = new Repo(bugs(2));
  const strong = repo.script('strong', `if (prompt().includes('too subtle')) fixBatch()`);
  const run = await repo.converge(repo.agent(`fixOne(); ${leave('./src/f11.txt:2', 'too subtle')}`), '--agent', strong);
  expect([run.exits(0).verdicts, repo.calls]).toEqual([['kept', 'kept'], 1]);
});

test('a batch that is too large never stalls the run, and the user is told what workers would save', async () => {
  const repo = new Repo(bugs(45)).withQuickMetric();
  const run = await repo.converge(
    repo.agent('if (batch().length <= 15) fixBatch()'),
    '--stall=1',
    '--max-iterations=2',
  );
  expect(run.exits(2).verdicts).toEqual(['no-edit', 'kept']);
  expect(run.stderr).toContain('about 3 model calls');
});

test('a large attempt that conflicts with another loses only the hunks that do', async () => {
  const repo = new Repo({ ...bugs(40), 'version.txt': '0\n' }).withQuickMetric();
  const agent = repo.agent(`fixBatch(); write('version.txt', process.env.RALPH_ITERATION + '\\n');
    const wait = setInterval(() => read(path.join(DIR, 'calls')).length > 1 && clearInterval(wait), 20)`);
  expect((await repo.converge(agent, '--workers=2')).exits(0).verdicts).toEqual(['kept', 'salvaged']);
  expect(repo.git('show', `${BRANCH}:version.txt`)).toMatch(/^[12]$/);
});

test('where the rest of a conflicting file breaks a check, that file goes and the other fixes stay', async () => {
  const repo = new Repo({ ...bugs(40), 'pair.txt': '0\n-\n-\n-\n' }).withQuickMetric();
  const agent = repo.agent(`fixBatch(); const n = process.env.RALPH_ITERATION;
    write('pair.txt', n === '1' ? '1\\n-\\n-\\n-\\n1\\n' : '2\\n-\\n2\\n-\\n');
    const wait = setInterval(() => read(path.join(DIR, 'calls')).length > 1 && clearInterval(wait), 20)`);
  const check = repo.script('check', `process.exit(new Set(read('pair.txt').match(/\\d/g)).size - 1)`);
  expect((await repo.converge(agent, '--workers=2', '--check', check)).exits(0).verdicts).toEqual(['kept', 'salvaged']);
});

test('only a worker with company is told that files are not its own', async () => {
  const repo = new Repo(bugs(40)).withQuickMetric();
  const agent = repo.agent(`const findings = batch(), isAlone = findings.length < 5;
    if (prompt().includes('You own the files') !== isAlone) findings.slice(isAlone ? 0 : 1).forEach(({ file }) => fix(file))`);
  expect((await repo.converge(agent, '--workers=2')).exits(0).verdicts).toEqual(['kept', 'kept', 'kept']);
});

test('edits that lost a race go to the next call as a patch', async () => {
  const repo = new Repo({ 'src/a.txt': 'BUG a\nBUG b\n' }).withQuickMetric();
  const racer = `const [{ line }] = batch();
    write('src/a.txt', read('src/a.txt').split('\\n').map((it, at) => (at + 1 === line ? 'mended ' + line : it)).join('\\n'));
    const wait = setInterval(() => read(path.join(DIR, 'calls')).length > 1 && clearInterval(wait), 20)`;
  const heir = `if (/^\\+mended \\d/m.test(read(/\\S+lost\\.patch/.exec(prompt())[0]))) fixAll()`;
  const run = await repo.converge(repo.agent(racer, racer, heir), '--workers=2', '--batch-size=1');
  expect(run.exits(0).verdicts).toEqual(['kept', 'conflict', 'kept']);
});

test('a finding that an attempt adds is named, and a key in it is stored nowhere', async () => {
  const key = `sk-${'madeup'.repeat(5)}`;
  // An attempt may only copy a key that is committed already.
  const repo = new Repo({ ...bugs(2), 'fixture.txt': key });
  const agent = repo.agent(`fixAll(); write('src/z.txt', 'BUG ' + 'sk-' + 'madeup'.repeat(5))`, '');
  const run = (await repo.converge(agent, '--retries=0')).exits(3);
  expect(run.iterations[0].evidence).toEqual([{ kind: 'added', file: 'src/z.txt', line: 1, detail: 'bug [redacted]' }]);
  expect(run.stdout).not.toContain(key);
  expect(() => repo.git('grep', '--no-index', '-rl', key, '.git/ralph')).toThrow();
});

test('a note is new unless it only moved, and may span lines in any comment style', () => {
  const side = (start, text) => ({
    start,
    lines: Buffer.from(text)
      .toString('latin1')
      .split(/(?<=\n)/),
  });
  const after = `  // BUG: old\r\n// BUG: fails in\r\n// été\r\nx; /* BUG: inline */ y;\r\n# BUG: python\r\nlog('DEBUG: no');\r\n`;
  const patch = [{ path: 'a', hunks: [{ before: side(1, '// BUG: old\n'), after: side(10, after) }] }];
  expect(bugNotes(patch).map(({ line, detail }) => [line, detail])).toEqual([
    [11, 'fails in été'],
    [13, 'inline'],
    [14, 'python'],
  ]);
});
