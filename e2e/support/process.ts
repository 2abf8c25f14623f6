import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { resolve } from 'node:path'

const PROGRAM = resolve(import.meta.dirname, '../../dist/throughline.js')

/** One process of the production build. */
export class Process {
  /** All that it has printed since it was last started. */
  output = ''
  child

  constructor(command, env) {
    this.command = command
    this.env = env
  }

  get isRunning() {
    return this.child?.exitCode === null && !this.child.signalCode
  }

  /** If it ends instead, the error's message is what it printed. */
  start() {
    this.output = ''
    this.child = spawn(process.execPath, [PROGRAM, this.command], { env: this.env })
    return new Promise((ready, failed) => {
      const listen = (chunk) => {
        this.output += chunk
        if (this.output.includes('Throughline is running')) ready(undefined)
      }
      this.child.stdout.on('data', listen)
      this.child.stderr.on('data', listen)
      this.child.on('close', () => failed(new Error(this.output.trim())))
    })
  }

  /** SIGKILL is a power cut, and SIGTERM an orderly stop. */
  async stop(signal = 'SIGKILL') {
    if (!this.isRunning) return
    this.child.kill(signal)
    await once(this.child, 'close')
  }

  async restart(signal = 'SIGKILL') {
    await this.stop(signal)
    await this.start()
  }

  freeze() {
    this.child.kill('SIGSTOP')
  }

  thaw() {
    this.child.kill('SIGCONT')
  }
}
