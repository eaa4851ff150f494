// A user edits a plan at random between real runs. SEED and RUNS choose other and more stories.
import { existsSync, readFileSync, symlinkSync } from 'node:fs';
import { basename, join } from 'node:path';
import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { converge } from '../../dist/index.js';
import { tasks } from '../../dist/metrics.js';
import { writeFiles } from '../support/folder.js';
import { BRANCH, Repo } from '../support/repo.js';

/** A task is `{ name, title, detail, proof, mark }`. Its work is the file of its name, and its proof a word in a file. */
const titleOf = ({ name, title }) => `${name} ${title}`;
const verifyOf = ({ name, proof }) => (proof ? [`verify: \`git grep -q ${proof} -- proofs/${name}\``] : []);

const FORMATS = {
  'plan.md': {
    write: (list) =>
      `# Plan\n\n${list
        .flatMap((task) => [
          `- [${task.mark}] ${titleOf(task)}\n`,
          ...[task.detail, ...verifyOf(task)].map((line) => `  - ${line}\n`),
        ])
        .join('')}`,
    marks: (text) => new Map([...text.matchAll(/^- \[(.)\] (.*)/gm)].map(([, mark, title]) => [title, mark])),
    tick: (text, title) => `${text.replace(`[ ] ${title}`, `[x] ${title}`)}\nLearnt from ${title}.\n`,
  },
  'prd.json': {
    write: (list) =>
      JSON.stringify(
        {
          userStories: list.map((task) => ({
            title: titleOf(task) + (task.mark === '-' ? ' (manual)' : ''),
            acceptanceCriteria: [task.detail, ...verifyOf(task)],
            passes: task.mark === 'x',
            notes: '',
          })),
        },
        null,
        2,
      ),
    marks: (text) =>
      new Map(
        JSON.parse(text).userStories.map(({ title, passes }) =>
          title.endsWith(' (manual)') ? [title.slice(0, -9), '-'] : [title, passes ? 'x' : ' '],
        ),
      ),
    tick(text, title) {
      const prd = JSON.parse(text);
      Object.assign(
        prd.userStories.find((story) => story.title === title),
        { passes: true, notes: `Learnt from ${title}.` },
      );
      return JSON.stringify(prd, null, 2);
    },
  },
};

const fresh = (name) => ({ name, title: 'one', detail: 'blue', proof: 'alpha', mark: ' ' });
const swap = (field, a, b) => (list, at) => list.with(at, { ...list[at], [field]: list[at][field] === a ? b : a });
const EDITS = {
  add: (list, at, { versions }) => list.toSpliced(at, 0, fresh(`n${versions.length}`)),
  withdraw: (list, at) => (list.length > 1 ? list.toSpliced(at, 1) : list),
  restore: (_, at, { versions }) => versions.at(-2 - at) ?? versions[0],
  reorder: (list) => list.toReversed(),
  reword: swap('title', 'one', 'two'),
  refine: swap('detail', 'blue', 'red'),
  changeVerify: swap('proof', 'alpha', 'beta'),
  toggleVerify: swap('proof', undefined, 'gamma'),
  skip: swap('mark', '-', ' '),
  tick: swap('mark', 'x', ' '),
};

const round = fc.record({
  take: fc.constantFrom('leave', 'leave', 'leave', 'merge', 'squash'),
  edits: fc.array(fc.tuple(fc.constantFrom('restore', ...Object.keys(EDITS)), fc.nat(2)), {
    minLength: 1,
    maxLength: 2,
  }),
  save: fc.constantFrom('file', 'file', 'commit', 'amend'),
  isCutShort: fc.constantFrom(false, false, true),
  breaks: fc.constantFrom(false, false, true),
});

/** Stories that chance would seldom tell. Each round is a way to take the result, and the edits after it. */
const rounds = (...list) => list.map(([take, ...edits]) => ({ take, edits, save: 'file', breaks: true }));
const EXAMPLES = [
  [true, rounds(['leave', ['add', 0], ['withdraw', 2]], ['leave', ['restore', 1]], ['leave', ['changeVerify', 0]])],
  [false, rounds(['leave', ['reword', 1]], ['leave', ['reword', 1]], ['squash', ['tick', 0], ['refine', 0]])],
];

class Story {
  versions = [[fresh('a'), { ...fresh('b'), proof: undefined }]];
  calls = 0;

  constructor(file, isTracked) {
    Object.assign(this, { file, format: FORMATS[basename(file)] });
    const plan = { [file]: this.format.write(this.list) };
    this.repo = new Repo({ README: 'shop\n', ...(isTracked && plan) });
    this.repo.write(plan);
    vi.stubEnv('RALPH_HOME', this.repo.env.RALPH_HOME);
  }

  get list() {
    return this.versions.at(-1);
  }

  edit(edits, save) {
    for (const [name, at] of edits) this.versions.push(EDITS[name](this.list, at % this.list.length, this));
    this.repo.write({ [this.file]: this.format.write(this.list) });
    if (save === 'file') return;
    this.repo.git('add', '-A');
    this.repo.git('commit', '-qm', 'plan', '--allow-empty', ...(save === 'amend' ? ['--amend'] : []));
  }

  take(how, { commit }) {
    const { repo } = this;
    if (how === 'leave') return;
    repo.git('add', '-A');
    repo.git('reset', '-q', '--hard', how === 'merge' ? commit : 'HEAD');
    repo.git('read-tree', '-u', '--reset', commit);
    if (repo.git('status', '--porcelain')) repo.commit();
    const marks = this.format.marks(repo.read(this.file));
    this.versions.push(this.list.map((task) => ({ ...task, mark: marks.get(titleOf(task)) })));
  }

  /** The agent is honest, but with `breaks` its first try also wipes out the proofs of all other tasks. */
  run({ isCutShort, breaks } = {}) {
    const run = async ({ cwd, findings: [{ message, detail }], iteration }) => {
      const [name] = message.split(' ');
      const plan = readFileSync(join(cwd, this.file), 'utf8');
      if (breaks && iteration === 1 && existsSync(join(cwd, 'proofs'))) writeFiles(cwd, { proofs: null });
      writeFiles(cwd, {
        [`work/${name}`]: `${message} ${/blue|red/.exec(detail)?.[0]}\n${++this.calls}\n`,
        [`proofs/${name}`]: `${/alpha|beta|gamma/.exec(detail)?.[0]}\n`,
        [this.file]: this.format.tick(plan, message),
      });
      return {};
    };
    const maxIterations = isCutShort ? 1 : 20;
    const agents = [{ name: 'scripted', run }];
    return converge({ cwd: this.repo.root, metric: tasks(this.file), agents, branch: BRANCH, maxIterations });
  }

  expectAllDone({ commit }) {
    const show = (path) => (this.repo.git('ls-tree', commit, path) ? this.repo.git('show', `${commit}:${path}`) : '');
    const marks = this.list.map((task) => [titleOf(task), task.mark === '-' ? '-' : 'x']);
    expect([...this.format.marks(show(this.file))]).toEqual(marks);
    for (const task of this.list.filter(({ mark }) => mark !== '-')) {
      // A tick in the user's own file is their word that the work is done, but not that its command passes.
      if (task.mark === ' ') expect(show(`work/${task.name}`)).toContain(`${titleOf(task)} ${task.detail}`);
      if (task.proof) expect(show(`proofs/${task.name}`)).toBe(task.proof);
    }
  }
}

test('a tick stays gone once it is reverted on the branch, or was taken over and then cleared', async () => {
  const story = new Story('plan.md', true);
  const { repo } = story;
  await story.run();
  repo.git('switch', '-q', BRANCH);
  repo.git('revert', '--no-edit', 'HEAD');
  repo.git('switch', '-q', 'main');
  story.edit([['add', 0]], 'file');
  const result = await story.run();
  expect(result).toMatchObject({ status: 'stalled', value: 1, parked: [{ finding: { message: 'b one' } }] });

  // Only the tick is taken, so the branch goes on.
  story.edit([['tick', 1]], 'commit');
  story.edit([['tick', 1]], 'commit');
  expect(await story.run()).toMatchObject({ branch: BRANCH, start: 2, iterations: 1 });
});

test.skipIf(process.platform === 'win32')('a plan that is a link is edited where it lies', async () => {
  const story = new Story('docs/plan.md', false);
  symlinkSync('docs/plan.md', join(story.repo.root, 'plan.md'));
  story.file = 'plan.md';
  await story.run();
  story.edit([['refine', 1]], 'file');
  expect(await story.run()).toMatchObject({ status: 'converged', branch: BRANCH, start: 1 });
});

test('steps work through a prd.json, and none may undo an earlier one', async () => {
  const prd = FORMATS['prd.json'].write([fresh('a'), { ...fresh('b'), proof: undefined }]);
  const repo = new Repo({ 'prd.json': prd });
  (await repo.ralph(['next', '--tasks', 'prd.json', '--print'])).exits(0);
  repo.write({ 'proofs/a': 'alpha' });
  (await repo.ralph(['done'])).exits(0);
  expect(repo.git('show', 'HEAD:prd.json')).toBe(prd.replace('false', 'true'));

  (await repo.ralph(['next', '--print'])).exits(0);
  repo.write({ 'proofs/a': 'gone' });
  expect((await repo.ralph(['done'])).exits(1).stderr).toMatch(/verify command of "a one"/);
  (await repo.ralph(['stuck', '--park', 'no key'])).exits(0);
  expect(JSON.parse(repo.read('prd.json')).userStories[1].notes).toBe('Parked "b one": no key');
  expect((await repo.ralph(['next', '--print'])).exits(0).stdout).toMatch(/a one[^]*ticked already/);
});

test.each(Object.keys(FORMATS))(
  'whatever the user does to %s between runs, a run converges when all that it now asks for is done',
  async (file) => {
    const stories = fc.array(round, { minLength: 3, maxLength: 4 });
    const property = fc.asyncProperty(fc.boolean(), stories, async (isTracked, steps) => {
      const story = new Story(file, isTracked);
      let result = await story.run();
      for (const { take, edits, save, ...manner } of steps) {
        story.take(take, result);
        story.edit(edits, save);
        result = await story.run(manner);
        if (!manner.isCutShort) expect(result).toMatchObject({ status: 'converged' });
        if (result.status === 'converged') story.expectAllDone(result);
      }
      if (result.status !== 'converged') return;
      expect(await story.run()).toMatchObject({ status: 'converged', iterations: 0, commit: result.commit });
    });
    const { SEED = 1, RUNS = 2 } = process.env;
    const examples = file === 'plan.md' ? EXAMPLES : [];
    const numRuns = examples.length + Number(RUNS);
    await fc.assert(property, { seed: Number(SEED), numRuns, examples, endOnFailure: true });
  },
  3_600_000,
);
