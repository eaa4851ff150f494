import fc from 'fast-check';
import { expect, test } from 'vitest';
import { converge } from '../../dist/index.js';
import { tsc } from '../../dist/metrics.js';
import { readChangeSet } from '../../packages/core/src/change/change-set.ts';
import { undoHunks } from '../../packages/core/src/change/hunks.ts';
import { withDependents } from '../../packages/core/src/judge/dependents.ts';
import { openRepository } from '../../packages/core/src/workspace/repository.ts';
import { writeFiles } from '../support/folder.js';
import { BRANCH, Repo } from '../support/repo.js';

const TSCONFIG = JSON.stringify({ compilerOptions: { strict: true, noEmit: true, lib: ['es5'], types: [] } });
const apart = (...parts) => `${parts.join('\n\n')}\n`;
const typedAs = (...types) => apart(...types.map((type, at) => `export const f${at} = (x${type}) => x;`));

/** One attempt that writes `after`, under the real compiler and guards. */
async function play(before, after, options) {
  const repo = new Repo({ 'tsconfig.json': TSCONFIG, ...before });
  process.env.RALPH_HOME = repo.env.RALPH_HOME;
  const events = [];
  const agents = [{ name: 'writer', run: async ({ cwd }) => writeFiles(cwd, after) }];
  const base = { cwd: repo.root, branch: BRANCH, maxIterations: 1, compare: false };
  await converge({ metric: tsc(), agents, ...base, onEvent: (event) => events.push(event), ...options });
  return {
    ...events.find(({ type }) => type === 'iteration'),
    read: (path) => `${repo.git('show', `${BRANCH}:${path}`)}\n`,
  };
}

test('an escape costs its hunk and those that depend on it, in any file, and the rest keeps its evidence', async () => {
  const note = '// BUG: throws for an empty list\nexport const first = (all?: string[]) => all![0];';
  const iteration = await play(
    {
      'a.ts': typedAs('', '', ''),
      'b.ts': apart('export const first = (all?: string[]) => all[0];', typedAs('').trim()),
    },
    {
      'a.ts': `export type Loose = any;\n${typedAs('', ': Loose', ': string')}`,
      'b.ts': apart(note, typedAs(": import('./a').Loose").trim()),
    },
  );
  expect(iteration).toMatchObject({ outcome: 'salvaged', before: 5, after: 3 });
  expect(iteration.read('a.ts')).toBe(typedAs('', '', ': string'));
  expect(iteration.read('b.ts')).toBe(apart(note, typedAs('').trim()));
  expect(iteration.evidence[0]).toMatchObject({
    kind: 'bug',
    file: 'b.ts',
    line: 1,
    detail: 'throws for an empty list',
  });
});

test('a guard that objects without end costs a bounded number of measurements', async () => {
  const lines = (word) => apart(...Array.from({ length: 30 }, (_, at) => `${word}${at}`));
  let measured = 0;
  const metric = {
    name: 'old lines',
    async measure({ cwd, run }) {
      measured++;
      const { stdout } = await run(['git', 'grep', '-h', 'old'], { cwd });
      return { kind: 'valid', value: stdout.split('\n').length - 1 };
    },
  };
  const firstNew = ({ path, after }) => ({
    file: path,
    line: after.split('\n').findIndex((line) => /new/.test(line)) + 1,
  });
  const inspect = async ({ changes }) => ({
    objections: changes
      .filter(({ path }) => path === 'a.txt')
      .map((change) => ({ ...firstNew(change), reason: 'No.' })),
  });
  const files = (word) => ({ 'a.txt': lines(word), 'b.txt': lines(word) });
  const iteration = await play(files('old'), files('new'), { metric, guards: [{ name: 'picky', inspect }] });
  expect(iteration).toMatchObject({ outcome: 'salvaged', after: 30, files: ['b.txt'] });
  expect(measured).toBeLessThanOrEqual(8);
});

test('under preserve a hunk with a witness is dropped, and otherwise it lands', async () => {
  const witness = { input: 'f0(0)', before: '0', after: '1' };
  const inspect = async ({ changes: [{ after }] }) => ({
    evidence: after.includes('number') ? [{ kind: 'differs', file: 'a.ts', line: 1, detail: 'Zero.', witness }] : [],
  });
  const playUnder = (runtime) =>
    play(
      { 'a.ts': typedAs('', '') },
      { 'a.ts': typedAs(': number', ': string') },
      { runtime, guards: [{ name: 'own', inspect }] },
    );
  expect(await playUnder('report')).toMatchObject({
    outcome: 'kept',
    evidence: expect.arrayContaining([expect.objectContaining({ witness })]),
  });
  const preserved = await playUnder('preserve');
  expect(preserved.read('a.ts')).toBe(typedAs('', ': string'));
  expect(preserved.detail).toContain('`f0(0)` gave 0, and now gives 1');
});

test.each([
  [
    'a bracket that is closed later',
    [
      ['run();', 'try { run(); // x'],
      ['a;', 'b;'],
      ['end();', 'end(); } finally {}'],
    ],
    [0, 2],
  ],
  [
    'a new constant',
    [
      ['', 'const size = of(x);'],
      ['f(1);', 'f(size);'],
      ['g(1);', 'g(2);'],
    ],
    [0, 1],
  ],
  [
    'a rename',
    [
      ['use(a);', 'use(count);'],
      ['f(a) {', 'f(count) {'],
      ['var b;', 'const b;'],
    ],
    [0, 1],
  ],
  [
    'a declaration that went',
    [
      ['use(old);', 'use(1);'],
      ['const old = 1;', ''],
    ],
    [0, 1],
  ],
  [
    'code that moved',
    [
      ['', 'flush(queue, 1);'],
      ['flush(queue);', ''],
      ['x;', 'y;'],
    ],
    [0, 1],
  ],
  [
    'nothing, for a shared type or note',
    [
      ['f(x)', '// BUG: no\nf(x: Item)'],
      ['g(y)', '// BUG: no\ng(y: Item)'],
    ],
    [0],
  ],
])('what goes with a dropped hunk: %s', (_, pairs, expected) => {
  const side = (text) => ({ start: 1, lines: text ? [`${text}\n`] : [] });
  const hunks = pairs.map(([before, after]) => ({ before: side(before), after: side(after) }));
  expect([...withDependents([hunks[0]], hunks)].map((hunk) => hunks.indexOf(hunk)).sort((a, b) => a - b)).toEqual(
    expected,
  );
});

test('undoing hunks one at a time gives back the very bytes', async () => {
  const repo = new Repo({ 'a.txt': '' });
  const repository = await openRepository(repo.root);
  const line = fc.constantFrom('a\n', 'b\r\n', 'é\n', '\n', '@@ -1 +1 @@\n', '\ufeffc\n');
  const text = fc
    .tuple(fc.array(line, { size: 'medium', maxLength: 12 }), fc.constantFrom('', 'end'))
    .map((parts) => parts.flat().join(''));
  const treeOf = (content) => {
    repo.write({ 'a.txt': content });
    repo.git('add', '-A');
    return repo.git('write-tree');
  };
  await fc.assert(
    fc.asyncProperty(text, text, async (before, after) => {
      const base = treeOf(before);
      let tree = treeOf(after);
      for (let steps = 0; tree !== base && steps < 20; steps++) {
        const [file] = await readChangeSet(repository, base, tree);
        tree = await undoHunks(repository, tree, new Map([[file, new Set(file.hunks.slice(0, 1))]]));
      }
      expect(tree).toBe(base);
    }),
    { seed: 11, numRuns: 15 },
  );
});
