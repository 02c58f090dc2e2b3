import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['{src,standalone,scripts,bench}/**/*.test.{ts,tsx}'],
    // Generous, so that a busy machine never fails a test; speed is measured in bench/.
    testTimeout: 300_000,
    hookTimeout: 120_000,
  },
});
