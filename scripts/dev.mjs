// Pages reload as they are edited. A change to the engine or the runtime restarts the server.
import { generateDatabaseClient, serverBundle } from './steps/build.mjs'
import { ensureInstalled } from './steps/install.mjs'
import { ensureMonaco } from './steps/monaco.mjs'
import { run, step } from './steps/shell.mjs'

await ensureInstalled()
await ensureMonaco()
await step('Generating the database client', generateDatabaseClient)

// Apart from the production build, which must stay what its stamp says it is.
const outdir = 'dist-dev'
const { context } = await import('esbuild')
const bundler = await context({ ...serverBundle, outdir, sourcemap: true })
await bundler.rebuild()
await bundler.watch()

const watching = [`--watch-path=${outdir}`, '--watch-preserve-output', '--enable-source-maps']
await run(process.execPath, [...watching, `${outdir}/throughline.js`, 'start', '--dev'])
await bundler.dispose()
