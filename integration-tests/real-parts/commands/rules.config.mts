import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    root: `${import.meta.dirname}/../../..`,
    include: [
      'src/{diagnosis,advice,assessment/preflight}/**/*.test.ts',
      'src/assessment/{missing-sources,injected-faults,unread-facts}.test.ts',
    ],
    setupFiles: 'integration-tests/real-parts/commands/record.ts',
    isolate: false,
    maxWorkers: 1,
    testTimeout: 300_000,
  },
});
