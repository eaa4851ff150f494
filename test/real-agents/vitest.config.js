import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: { include: ['test/real-agents/*.real.js'], testTimeout: 180_000, hookTimeout: 60_000, reporters: 'verbose' },
});
