import { resolve } from 'node:path'
import { Command } from 'commander'
import { readConfig } from '../lib/server/config'
import { serve } from '../lib/server/serve'
import { StartupError } from '../lib/server/startup-error'
import { version } from '../package.json'

const program = new Command('throughline')
  .description('A visual workflow studio with a durable engine')
  .version(version)

program
  .command('start', { isDefault: true })
  .description('serve the studio and run requests')
  .option('--dev', 'compile pages as they are edited', false)
  .action(({ dev }: { dev: boolean }) => {
    const installation = {
      root: resolve(import.meta.dirname, '..'),
      sandboxWorker: resolve(import.meta.dirname, 'sandbox-worker.js'),
    }
    return serve(readConfig(process.env), installation, dev)
  })

try {
  await program.parseAsync()
} catch (error) {
  console.error(error instanceof StartupError ? error.message : error)
  process.exit(1)
}
