import { availableParallelism } from 'node:os'
import { defineConfig } from 'vitest/config'

/** These change what a process keeps for good: its modules, its sign-in limits, its machine. */
const ALONE = [
  '{app,bench,bin}/**/*.test.ts',
  'agents/{crashes,pauses,stopping}.test.ts',
  'lib/{git,instance,live,notifications,people,sandbox,worktrees}/**/*.test.ts',
]

const shared = {
  setupFiles: 'testing/postgres-file.ts',
  testTimeout: 120_000,
  hookTimeout: 120_000,
}
const resolve = { alias: { '@': import.meta.dirname } }

export default defineConfig({
  resolve,
  test: {
    globalSetup: 'testing/postgres-global.ts',
    // Many tests wait for Postgres, git or a timer, so more run at once than there are cores.
    maxWorkers: Math.min(availableParallelism() + 1, 12),
    projects: [
      { resolve, test: { ...shared, name: 'alone', include: ALONE } },
      {
        resolve,
        test: {
          ...shared,
          name: 'together',
          include: ['{agents,components,lib,messages,testing}/**/*.test.ts'],
          exclude: ALONE,
          // Loading the program costs more than most files' tests.
          isolate: false,
        },
      },
    ],
  },
})
