import { resolve } from 'node:path'
import { createProgram, runProgram } from '../lib/cli/program'
import { StartupError } from '../lib/server/startup-error'
import { version } from '../package.json'
import { addOperations } from './operations'

const installation = {
  root: resolve(import.meta.dirname, '..'),
  sandboxWorker: resolve(import.meta.dirname, 'sandbox-worker.js'),
  descriptionWorker: resolve(import.meta.dirname, 'description-worker.js'),
  sheetWorker: resolve(import.meta.dirname, 'sheet-worker.js'),
  readerWorker: resolve(import.meta.dirname, 'reader-worker.js'),
  bpmnWorker: resolve(import.meta.dirname, 'bpmn-worker.js'),
}

const program = createProgram(version)

// The server's code is loaded by those below alone, so that the other commands start quickly and need no native module.
program
  .command('start')
  .description('serve the studio and run requests (the default)')
  .option('--dev', 'compile pages as they are edited', false)
  .action(async ({ dev }: { dev: boolean }) => {
    const [{ readConfig }, { serve }, { directRoutes }] = await Promise.all([
      import('../lib/server/config'),
      import('../lib/server/serve'),
      import('./direct-routes'),
    ])
    await serve(readConfig(process.env), installation, directRoutes, dev)
  })

program
  .command('worker')
  .description('run requests, beside other processes on the same PostgreSQL database')
  .action(async () => {
    const [{ readConfig }, { work }] = await Promise.all([import('../lib/server/config'), import('../lib/server/work')])
    await work(readConfig(process.env), installation)
  })

addOperations(program, installation.root)

try {
  await runProgram(program, process.argv.slice(2))
} catch (error) {
  console.error(error instanceof StartupError ? error.message : error)
  process.exit(1)
}
