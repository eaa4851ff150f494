import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';

/** Many runs each, against remotes, package managers and odd repositories. They would take `npm test` past five minutes. */
const LONG = [
  'test/nightly/{push,jobs,gh,nights}.test.js',
  'test/team/{week,drop,refusals}.test.js',
  'test/faults/{repositories,awkward,installs}.test.js',
  'test/command/workspaces.test.js',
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
          exclude: ['**/node_modules/**', 'test/shortcuts/**', ...LONG],
        },
      },
      { extends: true, test: { name: 'long', include: LONG } },
      { extends: true, test: { name: 'cases', include: ['test/shortcuts/cases.test.js'] } },
    ],
  },
});
