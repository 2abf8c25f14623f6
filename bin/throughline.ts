#!/usr/bin/env node
import { resolve } from 'node:path'
import { Command } from 'commander'
import { readConfig } from '../lib/server/config'
import { serve } from '../lib/server/serve'
import { StartupError } from '../lib/server/startup-error'
import { work } from '../lib/server/work'
import { version } from '../package.json'

const installation = {
  root: resolve(import.meta.dirname, '..'),
  sandboxWorker: resolve(import.meta.dirname, 'sandbox-worker.js'),
  sheetWorker: resolve(import.meta.dirname, 'sheet-worker.js'),
}

const program = new Command('throughline')
  .description('A visual workflow studio with a durable engine')
  .version(version)

program
  .command('start', { isDefault: true })
  .description('serve the studio and run requests')
  .option('--dev', 'compile pages as they are edited', false)
  .action(({ dev }: { dev: boolean }) => serve(readConfig(process.env), installation, dev))

program
  .command('worker')
  .description('run requests, beside other processes on the same PostgreSQL database')
  .action(() => work(readConfig(process.env), installation))

try {
  await program.parseAsync()
} catch (error) {
  console.error(error instanceof StartupError ? error.message : error)
  process.exit(1)
}
