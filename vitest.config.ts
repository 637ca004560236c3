import { defineConfig } from 'vitest/config'

export default defineConfig({
  resolve: { alias: { '@': import.meta.dirname } },
  test: {
    include: ['{agents,app,bench,bin,components,demo,lib,messages,testing}/**/*.test.ts'],
    globalSetup: 'testing/postgres-global.ts',
    setupFiles: 'testing/postgres-file.ts',
    testTimeout: 60_000,
    hookTimeout: 60_000,
  },
})
