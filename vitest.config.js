import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.js'],
    exclude: ['**/node_modules/**', 'test/shortcuts/base/**'],
    // Tests wait on real processes. The limit is there to end a hang, not to judge speed.
    testTimeout: 180_000,
    hookTimeout: 180_000,
    maxWorkers: '100%',
    // No test uses the network, and reading certificates would double the start of each of thousands of Node processes.
    env: { NODE_EXTRA_CA_CERTS: '' },
  },
});
