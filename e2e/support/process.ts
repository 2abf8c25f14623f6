import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { resolve } from 'node:path'

const PROGRAM = resolve(import.meta.dirname, '../../dist/throughline.js')

/** A Node program in a process of its own, which has started once it prints `readyText`. */
export class Process {
  /** All that it has printed since it was last started. */
  output = ''
  child

  constructor(args, env, readyText) {
    this.args = args
    this.env = env
    this.readyText = readyText
  }

  /** The production build's `start` or `worker`. */
  static of(command, env) {
    return new Process([PROGRAM, command], env, 'Throughline is running')
  }

  get isRunning() {
    return this.child?.exitCode === null && !this.child.signalCode
  }

  /** If it ends instead, the error's message is what it printed. */
  start() {
    this.output = ''
    this.child = spawn(process.execPath, this.args, { env: this.env })
    return new Promise((ready, failed) => {
      const listen = (chunk) => {
        this.output += chunk
        if (this.output.includes(this.readyText)) ready(undefined)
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
