import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';

/** Many whole runs each. They would take `npm test` past five minutes. */
const LONG = [
  'test/checkout/apply.test.js',
  'test/cli/{attended,input,keys,merge}.test.js',
  'test/command/converge.test.js',
  'test/examples/examples.test.js',
  'test/faults/kills.test.js',
  'test/formats/runners.test.js',
  'test/goals/gates.test.js',
  'test/guards/flags.test.js',
  'test/loop/{branch,outcomes,workers}.test.js',
  'test/manual/{tutorial,guides}.test.js',
  'test/nightly/{jobs,gh,nights}.test.js',
  'test/ratchet/ratchet.test.js',
  'test/review/{commands,page}.test.js',
  'test/tasks/{edits,runs}.test.js',
  'test/team/{week,drop}.test.js',
];

/** Signals, odd repositories, and agents, remotes and reviewers that say no. They would take `.ci/run` past fifteen minutes. */
const FAULTS = [
  'test/faults/{processes,repositories,awkward,installs}.test.js',
  'test/command/workspaces.test.js',
  'test/agents/runs.test.js',
  'test/nightly/push.test.js',
  'test/team/refusals.test.js',
];

export default defineConfig({
  test: {
    // Tests wait on real processes. The limit is there to end a hang, not to judge speed.
    testTimeout: 180_000,
    hookTimeout: 180_000,
    maxWorkers: availableParallelism() + 1,
    // No test uses the network, and reading certificates would double the start of each of thousands of Node processes.
    env: { NODE_EXTRA_CA_CERTS: '' },
    projects: [
      {
        extends: true,
        test: {
          name: 'main',
          include: ['test/**/*.test.js'],
          exclude: ['**/node_modules/**', 'test/shortcuts/**', ...LONG, ...FAULTS],
        },
      },
      { extends: true, test: { name: 'long', include: LONG } },
      { extends: true, test: { name: 'faults', include: FAULTS } },
      { extends: true, test: { name: 'cases', include: ['test/shortcuts/cases.test.js'] } },
    ],
  },
});
