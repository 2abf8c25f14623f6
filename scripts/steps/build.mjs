import { existsSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { ensureMonaco } from './monaco.mjs'
import { installedPackages, useRealPackageNames, writeNotices } from './package.mjs'
import { DIALECTS, schemaFor } from './schema.mjs'
import { root, runNode, step } from './shell.mjs'
import { filesUnder, fingerprint, unlessStamped } from './stamp.mjs'

const SOURCES = ['app', 'bin', 'components', 'examples', 'instrumentation-client.ts', 'lib', 'prisma', 'scripts/steps']
const SETTINGS = ['next.config.mjs', 'package.json', 'package-lock.json', 'postcss.config.mjs', 'tsconfig.json']
const NOT_SOURCE = /\.test\.|\/testing\/|\/generated\//

/** The server and its worker threads. Next builds the pages, actions and routes. */
export const serverBundle = {
  absWorkingDir: root,
  entryPoints: {
    throughline: 'bin/throughline.ts',
    'sandbox-worker': 'lib/server/sandbox/worker.ts',
    'bpmn-worker': 'lib/server/bpmn/worker.ts',
    'description-worker': 'lib/server/descriptions/worker.ts',
    'reader-worker': 'lib/server/db/sqlite-reader-worker.ts',
    'sheet-worker': 'lib/server/sheets/worker.ts',
  },
  outdir: 'dist',
  bundle: true,
  splitting: true,
  external: installedPackages,
  // Bundled CommonJS packages ask for Node's own modules with `require`.
  banner: {
    js: "import { createRequire as requireFrom } from 'node:module'\nconst require = requireFrom(import.meta.url)",
  },
  platform: 'node',
  format: 'esm',
  target: 'node20',
  logLevel: 'warning',
}

export async function generateDatabaseClient() {
  // Generating does not use the native schema engine, but tries to download it unless this names a program.
  const env = { PRISMA_SCHEMA_ENGINE_BINARY: process.execPath }
  const generate = (dialect) => {
    // One level below the root, as the schema is, so that the path of its output still holds.
    const schema = join(root, `node_modules/.throughline-${dialect}.prisma`)
    writeFileSync(schema, schemaFor(dialect))
    return runNode('node_modules/prisma/build/index.js', ['generate', '--no-hints', '--schema', schema], { env })
  }
  return (await Promise.all(DIALECTS.map(generate))).every(Boolean)
}

export async function ensureBuilt() {
  await ensureMonaco()
  const stamp = '.next/throughline-built'
  if (!existsSync(join(root, 'dist/throughline.js'))) rmSync(join(root, stamp), { force: true })

  const files = [...SOURCES.flatMap(filesUnder), ...SETTINGS].filter((file) => !NOT_SOURCE.test(file))
  await unlessStamped(stamp, fingerprint(files), async () => {
    await step('Building the server', async () => {
      if (!(await generateDatabaseClient())) return false
      const { build } = await import('esbuild')
      rmSync(join(root, serverBundle.outdir), { recursive: true, force: true })
      await build(serverBundle)
    })
    await step('Building the studio', () =>
      runNode('node_modules/next/dist/bin/next', ['build'], { env: { NODE_ENV: 'production' } }),
    )
    useRealPackageNames()
    writeNotices()
  })
}
