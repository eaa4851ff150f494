import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test, vi } from 'vitest';
import { annotationsOf } from '../../packages/cli/src/audit/annotations.ts';
import { auditCheckout, openRepository } from '../../packages/core/src/internal.ts';
import { Repo } from '../support/repo.js';

function branched(files) {
  const repo = new Repo().withQuickMetric();
  repo.git('switch', '-qc', 'theirs');
  repo.commit(files);
  return repo;
}
const audit = (repo, flags, options) => repo.ralph(['audit', 'main', '--metric', repo.metric, ...flags], options);

test('a branch is judged from its merge base, and nothing of the user changes', async () => {
  const repo = branched({ 'src/f10.txt': 'first\nok\nlast\n' });
  repo.git('switch', '-q', 'main');
  repo.commit({ 'src/later.txt': 'BUG on main\n' });
  repo.git('switch', '-q', 'theirs');
  repo.write({ 'src/f11.txt': 'uncommitted\n' });
  const before = [repo.state(), repo.git('for-each-ref')];
  // The check fails at the base, which is no fault of the branch.
  const run = (await audit(repo, ['--output', 'json', '--check', 'git grep -q ok', '--dirty', 'ignore'])).exits(0);
  expect(JSON.parse(run.stdout)).toMatchObject({
    ...{ passed: true, base: repo.base, before: 3, after: 2, objections: [], checks: [{ passed: true }] },
    evidence: [{ kind: 'untested', file: 'src/f10.txt', line: 2 }],
  });
  repo.write({ 'src/new.txt': 'BUG\nBUG\nBUG\n' });
  const dirty = JSON.parse((await audit(repo, ['--output', 'json'])).exits(2).stdout);
  expect(dirty).toMatchObject({ before: 3, after: 4 });
  rmSync(join(repo.root, 'src/new.txt'));
  expect([repo.state(), repo.git('for-each-ref')]).toEqual(before);
});

test('every step runs though each fails, and all of it reaches the terminal, the page and GitHub as text', async () => {
  const repo = branched({ 'src/a,b.txt': 'BUG 100% <img src=x>\n', 'kept.txt': 'x\n' });
  const [page, summary, output] = ['audit.html', 'summary.md', 'output'].map((name) => join(repo.dir, name));
  const env = { GITHUB_ACTIONS: 'true', GITHUB_STEP_SUMMARY: summary, GITHUB_OUTPUT: output };
  const check = repo.script('check', `console.log('::error::forged <img src=x>'); process.exit(1)`);
  const { stdout } = (await audit(repo, ['--protect', 'kept.txt', '--check', check, '--out', page], { env })).exits(2);
  expect(stdout).toMatch(
    /^failed: 3 -> 4 since main .*\n3 objections\.\n.*rose from 3 to 4[^]*The check [^]*kept\.txt {2}This file is protected/,
  );
  expect(stdout).toMatch(/^ \d\. 1 finding added: .*\n.*\n {4}src\/a,b\.txt:1$/m);
  const commands = stdout.split('\n').filter((line) => /^\s*::/.test(line));
  expect(commands.map((line) => line.split(' ')[0])).toEqual([
    '::error',
    '::error',
    '::error',
    '::warning',
    '::notice',
    '::notice',
  ]);
  expect(commands[3]).toMatch(
    /^::warning file=src\/a%2Cb\.txt,line=1,title=ralph audit added::.*100%25 <img src=x>%0A/,
  );
  expect(readFileSync(summary, 'utf8')).toMatch(/^## Ralph audit, failed: 3 → 4[^]*### Objections[^]*1 finding added/);
  expect(readFileSync(output, 'utf8')).toContain('status=failed\nstart=3\nvalue=4\n');
  expect(readFileSync(page, 'utf8')).toMatch(/3 objections[^]*forged &#60;img[^]*marked[^>]*>BUG 100% &#60;img/);
});

/** In this process, with a metric that reads the file `n`. */
async function auditOf(repo, base, more = {}) {
  const measure = async ({ cwd }) => {
    const value = Number(readFileSync(join(cwd, 'n'), 'utf8'));
    return Number.isNaN(value) ? { kind: 'invalid', reason: 'No number.' } : { kind: 'valid', value };
  };
  vi.stubEnv('RALPH_HOME', repo.env.RALPH_HOME);
  const notices = [];
  const options = { cwd: repo.root, metric: { name: 'n', measure }, agents: [], ...more };
  return { ...(await auditCheckout({ options, tell: (text) => notices.push(text) }, { base }, (all) => all)), notices };
}

test('guards and evidence run though the value stays, and a reading that fails is an objection', async () => {
  const repo = new Repo({ n: '2' });
  expect((await auditOf(repo, 'main')).notices).toEqual([expect.stringContaining('nothing to judge')]);
  repo.commit({ 'a.js': '// BUG: fails for none\n' });
  const guards = [{ name: 'no', inspect: async () => ({ objections: [{ file: 'a.js', line: 1, reason: 'No.' }] }) }];
  expect(await auditOf(repo, repo.base, { guards })).toMatchObject({
    ...{ before: 2, after: 2 },
    inspection: { objections: [{ guard: 'no' }], evidence: [{ kind: 'bug', line: 1 }] },
  });
  repo.commit({ n: 'broken' });
  expect(await auditOf(repo, repo.base)).toMatchObject({
    after: null,
    inspection: { objections: [{ guard: 'metric', reason: expect.stringContaining('No number.') }] },
  });
});

test('a base that is missing, out of reach or unrelated is refused with the remedy', async () => {
  const repo = new Repo({ n: '2' });
  repo.git('switch', '-qc', 'theirs');
  repo.commit({ n: '1' });
  await expect(auditOf(repo, 'mian')).rejects.toThrow('There is no branch or commit mian here. Check the name');

  const shallow = { root: join(repo.dir, 'shallow'), env: repo.env };
  repo.git('clone', '-q', '--depth=1', '--no-single-branch', pathToFileURL(repo.root).href, shallow.root);
  await expect(auditOf(shallow, 'main')).rejects.toThrow(/shallow.*fetch-depth: 0/);
  await (await openRepository(shallow.root)).git.text(['fetch', '-q', '--unshallow']);
  expect(await auditOf(shallow, 'main')).toMatchObject({ before: 2, after: 1 });

  repo.git('switch', '-q', '--orphan', 'other');
  repo.commit({ n: '0' });
  await expect(auditOf(repo, 'main')).rejects.toThrow('no common history');
});

test("annotations stay within GitHub's ten of each level, and no kind crowds out another", () => {
  const many = (count, more) => Array.from({ length: count }, (_, at) => ({ file: 'a.ts', line: at + 1, ...more }));
  const counts = { bug: 30, differs: 2, unproven: 10, agrees: 5 };
  const places = Object.entries(counts).flatMap(([kind, count]) => many(count, { kind, detail: kind }));
  const all = annotationsOf({ objections: many(11, { guard: 'types', reason: 'No.' }), review: { places } });
  const at = (wanted) => all.filter(({ level }) => level === wanted).map(({ message }) => message.split('\n')[0]);
  expect(at('error')).toEqual([...Array(9).fill('No. [types]'), 'The job summary lists 2 more.']);
  expect(at('warning')).toEqual([
    'differs',
    'bug',
    'differs',
    'bug',
    ...Array(5).fill('bug'),
    'The job summary lists 23 more.',
  ]);
  expect(at('notice')).toEqual(Array(10).fill('unproven'));
});
