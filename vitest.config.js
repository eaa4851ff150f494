import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';

// The folders in test/shortcuts are small projects with tests of their own.
const tier = (name, include, exclude = []) => ({
  extends: true,
  test: { name, include: [include], exclude: ['**/node_modules/**', 'test/shortcuts/*/**', ...exclude] },
});

export default defineConfig({
  test: {
    // Tests wait on real processes. The limit is there to end a hang, not to judge speed.
    testTimeout: 180_000,
    hookTimeout: 180_000,
    maxWorkers: availableParallelism() + 1,
    // No test uses the network, and reading certificates would double the start of each of thousands of Node processes.
    env: { NODE_EXTRA_CA_CERTS: '' },
    projects: [
      tier('main', 'test/**/*.test.js', ['**/*.{long,faults}.test.js', 'test/shortcuts/**']),
      tier('long', 'test/**/*.long.test.js'),
      tier('faults', 'test/**/*.faults.test.js'),
      tier('cases', 'test/shortcuts/*.test.js'),
    ],
  },
});
