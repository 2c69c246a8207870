import { defineConfig } from 'vitest/config';

export default defineConfig({
  resolve: { alias: { 'camscope/agent': '/agent/node.ts', 'camscope/curves': '/core/curves/index.ts' } },
  test: {
    include: ['test/**/*.test.ts'],
    maxWorkers: '100%',
    setupFiles: ['test/support/seed.ts'],
    // These bound a hang. No test measures time.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 30_000, interval: 10 } },
  },
});
