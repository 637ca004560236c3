import { availableParallelism } from 'node:os'
import { defineConfig } from 'vitest/config'

export default defineConfig({
  resolve: { alias: { '@': import.meta.dirname } },
  test: {
    include: ['{agents,app,bench,bin,components,demo,lib,messages,testing}/**/*.test.ts'],
    globalSetup: 'testing/postgres-global.ts',
    setupFiles: 'testing/postgres-file.ts',
    // Most tests wait for Postgres, git or a timer, so more of them run at once than there are cores.
    maxWorkers: Math.min(availableParallelism() + 1, 12),
    testTimeout: 120_000,
    hookTimeout: 120_000,
    retry: process.env.CI ? 1 : 0,
  },
})
