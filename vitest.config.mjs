import { availableParallelism } from 'node:os'
import { defineConfig } from 'vitest/config'

const resolve = { alias: { '@': import.meta.dirname } }

export default defineConfig({
  test: {
    // Tests of a server spend much of their time waiting, so they share even two cores well.
    maxWorkers: Math.max(2, availableParallelism() - 1),
    projects: [
      {
        resolve,
        test: { name: 'unit', include: ['{lib,components,scripts}/**/*.test.{ts,mjs}'], testTimeout: 30_000 },
      },
      {
        resolve,
        test: { name: 'integration', include: ['e2e/api/*.test.ts'], testTimeout: 120_000, hookTimeout: 120_000 },
      },
    ],
  },
})
