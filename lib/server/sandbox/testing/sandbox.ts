import { mkdir, mkdtemp, rm } from 'node:fs/promises'
import { join, resolve } from 'node:path'
import { build } from 'esbuild'
import { afterAll } from 'vitest'
import { limits } from '../../../limits'
import { createSandbox } from '..'

/** Bundles the worker as the build does, under node_modules so that it finds its packages. */
export async function bundleWorker() {
  const cache = resolve(import.meta.dirname, '../../../../node_modules/.cache')
  await mkdir(cache, { recursive: true })
  const folder = await mkdtemp(join(cache, 'sandbox-'))
  const outfile = join(folder, 'sandbox-worker.mjs')
  const entryPoints = [resolve(import.meta.dirname, '../worker.ts')]
  await build({ entryPoints, outfile, bundle: true, platform: 'node', format: 'esm', packages: 'external' })
  afterAll(() => rm(folder, { recursive: true }))
  return outfile
}

export function openSandbox(workerFile) {
  const sandbox = createSandbox({ workerFile })
  const runModule = (javascript, input = null, { modules = undefined, ...options } = {}) =>
    sandbox.run(
      { type: 'script', javascript, modules, argument: { input } },
      {
        idempotencyKey: 'step-0001',
        timeoutMs: 25_000,
        maxValueBytes: limits.valueBytes.default,
        signal: new AbortController().signal,
        ...options,
      },
    )
  /** Runs the body of `execute`. */
  const run = (body, input?, options?) =>
    runModule(`export async function execute({ input }) { ${body} }`, input, options)
  return { run, runModule, close: sandbox.close }
}
