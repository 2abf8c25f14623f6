// The server's side of one worker thread.
import { MessageChannel, type MessagePort, receiveMessageOnPort, Worker } from 'node:worker_threads'
import type { WorkFailure } from '../../nodes/work'
import { sandboxFailed, timedOut } from './failures'
import type { Answer, Batch, ThreadData } from './job'
import { Progress } from './progress'
import type { Task } from './task'

/** How long past its deadline a script has to stop by itself, before its thread is ended. */
const GRACE_MS = 500
/** For a thread to start and take the argument in. */
const START_MS = 120_000
/** Counted in checks and not in time, so that a pause of the whole process does not pass for a slow script. */
export const CHECKS_UNTIL_HELD = 4
/** How long a swollen thread serves on, so that a run of large scripts does not pay for a new thread each. */
const SWOLLEN_MS = 2000

const RESOURCE_LIMITS = {
  /** Far more than QuickJS's stack, so that its own check comes first. Only the part in use takes memory. */
  stackSizeMb: 64,
  /** Scripts live in the WebAssembly's memory, and leave little garbage here. */
  maxYoungGenerationSizeMb: 2,
}

export interface ThreadOptions {
  workerFile: string
  /** From an earlier thread. Without it, this one compiles its own. */
  wasmModule: WebAssembly.Module | undefined
  /** It ends after this long without a script. */
  idleMs: number
  onReady(wasmModule: WebAssembly.Module): void
  /** These were sent to it, and it will never begin them. */
  onGiveBack(tasks: Task[]): void
  onRan(tookMs: number): void
  onIdle(): void
  onEnd(exited: Promise<unknown>): void
}

export class Thread {
  readonly #options: ThreadOptions
  readonly #worker: Worker
  readonly #port: MessagePort
  readonly #progress = Progress.create()
  readonly #idleTimer: NodeJS.Timeout
  /** Sent and not answered, in the order in which they run. */
  readonly #tasks: Task[] = []
  #firstTicketOfBatch = 0
  #nextTicket = 0
  #checksOfBatch = 0
  /** What the checks last saw of the first task, and since when. */
  #seen: { timedTicket: number | undefined; since: number } | undefined
  #retireTimer: NodeJS.Timeout | undefined
  #isRetiring = false
  #isReady = false
  #hasEnded = false

  constructor(options: ThreadOptions) {
    this.#options = options
    // A channel of its own, because the worker's cannot be read on demand.
    const { port1, port2 } = new MessageChannel()
    const workerData: ThreadData = {
      port: port2,
      progressBuffer: this.#progress.buffer,
      wasmModule: options.wasmModule,
    }
    this.#worker = new Worker(options.workerFile, {
      workerData,
      transferList: [port2],
      resourceLimits: RESOURCE_LIMITS,
      env: {},
      execArgv: [],
    })
    this.#worker.once('message', (wasmModule: WebAssembly.Module) => {
      this.#isReady = true
      options.onReady(wasmModule)
    })
    this.#worker.on('error', (error) => this.#fail(error))
    this.#worker.on('exit', (code) => this.#fail(`Its thread exited with code ${code}`))
    this.#port = port1.on('message', (answer: Answer) => this.#answer(answer))
    this.#idleTimer = setTimeout(() => this.isIdle && this.end(), options.idleMs)
    for (const handle of [this.#worker, this.#port, this.#idleTimer]) handle.unref()
  }

  get isIdle(): boolean {
    return this.#tasks.length === 0
  }

  get isStarting(): boolean {
    return !this.#isReady
  }

  /** Whether its batch is taking so long that other scripts should not wait for it. */
  get isHeld(): boolean {
    return !this.isIdle && this.#checksOfBatch >= CHECKS_UNTIL_HELD
  }

  /** Only for an idle thread. */
  send(tasks: Task[]): void {
    const batch: Batch = { firstTicket: this.#nextTicket, jobs: tasks.map((task) => task.job) }
    this.#port.postMessage(batch)
    this.#firstTicketOfBatch = batch.firstTicket
    this.#nextTicket += tasks.length
    this.#tasks.push(...tasks)
    this.#checksOfBatch = 0
    this.#seen = undefined
  }

  /** To be called at short intervals. Ends the thread if a script is stuck where QuickJS does not look at the clock. */
  check(now: number): void {
    if (this.isIdle) return
    // A large batch is slow to arrive. If it were taken back for that, it would be sent again without end.
    if (this.#progress.isTaken(this.#firstTicketOfBatch)) this.#checksOfBatch++
    if (this.isHeld) this.#keepOnlyRunning()
    const [task] = this.#tasks
    if (!task) return

    const timedTicket = this.#progress.timedTicket()
    if (!this.#seen || this.#seen.timedTicket !== timedTicket) this.#seen = { timedTicket, since: now }
    const waitedMs = now - this.#seen.since
    const { timeoutMs } = task.job
    if (timedTicket !== undefined) {
      if (waitedMs > timeoutMs + GRACE_MS) this.#interrupt(task, timedOut(timeoutMs))
    } else if (waitedMs > START_MS) this.#fail('No thread started in time')
  }

  /** For a task that is settled already. The thread is ended only if it is running that one. */
  drop(task: Task): void {
    if (this.#tasks.includes(task)) this.#interrupt(task)
  }

  end(): void {
    if (this.#hasEnded) return
    this.#hasEnded = true
    clearTimeout(this.#idleTimer)
    clearTimeout(this.#retireTimer)
    this.#port.close()
    this.#options.onEnd(this.#worker.terminate())
  }

  #answer({ outcome, tookMs }: Answer): void {
    if (this.#hasEnded) return
    this.#options.onRan(tookMs)
    this.#tasks.shift()?.finish(outcome)
    this.#seen = undefined
    if (this.isIdle) this.#rest()
  }

  #rest(): void {
    if (this.#isRetiring) {
      this.end()
      return
    }
    if (this.#progress.isSwollen()) this.#retireTimer ??= setTimeout(() => this.#retire(), SWOLLEN_MS).unref()
    this.#idleTimer.refresh()
    this.#options.onIdle()
  }

  #retire(): void {
    this.#isRetiring = true
    if (this.isIdle) this.end()
  }

  #readOutcomes(): void {
    for (let next = receiveMessageOnPort(this.#port); next; next = receiveMessageOnPort(this.#port)) {
      this.#answer(next.message)
    }
  }

  /** Leaves it one task at most, so that the thread can be ended without harm to any other. */
  #keepOnlyRunning(): void {
    const unclaimed = this.#progress.withdrawBefore(this.#nextTicket)
    if (unclaimed > 0) {
      this.#options.onGiveBack(this.#tasks.splice(-unclaimed))
      if (this.isIdle) this.#rest()
    }
    this.#readOutcomes()
  }

  #interrupt(task: Task, failure?: WorkFailure): void {
    this.#keepOnlyRunning()
    if (this.#tasks[0] !== task) return
    if (failure) task.settle(failure)
    this.end()
  }

  #fail(error: unknown): void {
    if (this.#hasEnded) return
    this.#readOutcomes()
    // A worker file that does not load must fail a task, or new threads would be started for it without end.
    if (!this.#isReady) this.#tasks[0]?.settle(sandboxFailed(error))
    this.#keepOnlyRunning()
    this.#tasks[0]?.settle(sandboxFailed(error))
    this.end()
  }
}
