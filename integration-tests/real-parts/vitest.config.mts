import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    root: import.meta.dirname,
    globalSetup: 'parts/build-once.ts',
    // Each file starts an API server of its own.
    maxWorkers: 2,
    testTimeout: 600_000,
    hookTimeout: 300_000,
  },
  cacheDir: '../../node_modules/.vite',
});
