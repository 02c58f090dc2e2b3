import { defineConfig } from 'vitest/config';

const PURE = 'src/{shared,cluster,update,diagnosis,advice,assessment,report}/**/*.test.ts';

export default defineConfig({
  test: {
    // Generous, so that a busy machine never fails a test; speed is measured in bench/.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    // The default leaves one core idle, which on a small machine is half of them.
    maxWorkers: '100%',
    projects: [
      // These layers have no state to leak, and loading them anew for each file costs more than the tests.
      { extends: true, test: { name: 'pure', include: [PURE], isolate: false } },
      {
        extends: true,
        test: {
          name: 'isolated',
          include: ['{src,standalone,scripts,bench}/**/*.test.{ts,tsx}'],
          exclude: [PURE],
        },
      },
    ],
  },
});
