import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['tests/**/*.test.ts'],
    // Loading the parsers and SDKs anew for each file would take a quarter of the time.
    isolate: false,
    maxWorkers: '100%',
    // The first test of a file pays for loading the TypeScript parser, which takes seconds on a busy machine.
    testTimeout: 60_000,
    hookTimeout: 60_000,
  },
});
