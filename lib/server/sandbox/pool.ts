// Shares scripts out among threads. Piscina gives each concurrent task a thread and a wake-up of its own, which cost
// far more than a small script does. Here they go in batches to one thread, and more start only when scripts wait
// or take long enough to be worth a core each.
import { availableParallelism } from 'node:os'
import { limits } from '../../limits'
import { sandboxFailed } from './failures'
import { textLength } from './job'
import { Pace } from './pace'
import type { Task } from './task'
import { CHECKS_UNTIL_HELD, Thread } from './thread'

const CHECK_EVERY_MS = 10
const FIRST_THREAD_IDLE_MS = 30_000
const EXTRA_THREAD_IDLE_MS = 5000
/** A batch is closed once it has this much text, since what is given back has been copied for nothing. */
const BATCH_TEXT_LENGTH = 256 * 1024

export class Pool {
  readonly #workerFile: string
  /** Oldest first. Work goes to the first that is idle, so that the others can end. */
  #threads: Thread[] = []
  /** A task that is cancelled here is passed over, until the next check takes all such out at once. */
  #waiting: Task[] = []
  #mayHoldCancelled = false
  readonly #exits = new Set<Promise<unknown>>()
  readonly #pace = new Pace()
  readonly #cores = Math.min(availableParallelism(), limits.scriptsAtOnce)
  /** Kept when the threads end, so that the next need not warm up. */
  #wasmModule: WebAssembly.Module | undefined
  /** Since the queue was last empty, not counting the wait for a thread that starts. */
  #checksOfQueue = 0
  #dispatching: NodeJS.Immediate | undefined
  /** Runs while there is work, and keeps the process alive for it. */
  #checking: NodeJS.Timeout | undefined

  constructor(workerFile: string) {
    this.#workerFile = workerFile
  }

  add(task: Task): void {
    this.#waiting.push(task)
    this.#checking ??= setInterval(() => this.#check(), CHECK_EVERY_MS)
    this.#dispatchSoon()
  }

  /** Stops a task that is settled already, if it is running. */
  drop(task: Task): void {
    for (const thread of this.#threads) thread.drop(task)
    this.#mayHoldCancelled = true
  }

  /** It settles no task. */
  async close(): Promise<void> {
    this.#waiting = []
    clearInterval(this.#checking)
    for (const thread of this.#threads) thread.end()
    await Promise.all(this.#exits)
  }

  #check(): void {
    if (this.#mayHoldCancelled) this.#waiting = this.#waiting.filter((task) => !task.isSettled)
    this.#mayHoldCancelled = false
    if (this.#waiting.length === 0 && this.#threads.every((thread) => thread.isIdle)) {
      clearInterval(this.#checking)
      this.#checking = undefined
      return
    }
    if (this.#waiting.length > 0 && !this.#threads.some((thread) => thread.isStarting)) this.#checksOfQueue++
    const now = performance.now()
    for (const thread of this.#threads) thread.check(now)
    this.#dispatchSoon()
  }

  /** At the end of this turn of the event loop, so that a burst makes one batch. */
  #dispatchSoon(): void {
    if (this.#waiting.length === 0) return
    this.#dispatching ??= setImmediate(() => {
      this.#dispatching = undefined
      this.#dispatch()
    })
  }

  #dispatch(): void {
    while (this.#waiting[0]?.isSettled) this.#waiting.shift()
    if (this.#needsMoreThreads()) this.#grow()

    const idle = this.#threads.filter((thread) => thread.isIdle)
    const share = Math.ceil(this.#waiting.length / this.#countShares(idle.length))
    for (const thread of idle) {
      const batch = this.#takeBatch(share)
      if (batch.length > 0) thread.send(batch)
    }
    if (this.#waiting.length === 0) this.#checksOfQueue = 0
  }

  #countShares(idleThreads: number): number {
    // Where one script was slow, its neighbours may be too, so they are spread out.
    if (this.#waiting[0]?.wasGivenBack) return idleThreads
    // The busy threads will soon want their shares.
    return this.#pace.isWorthSpreading ? this.#threads.length : 1
  }

  #needsMoreThreads(): boolean {
    if (this.#threads.every((thread) => thread.isHeld)) return true
    const idleThreads = this.#threads.filter((thread) => thread.isIdle).length
    if (this.#waiting.length <= idleThreads) return false
    if (this.#pace.isWorthSpreading) return this.#threads.length < this.#cores
    // Each batch may be short, and the queue long all the same.
    return this.#checksOfQueue >= CHECKS_UNTIL_HELD
  }

  #takeBatch(most: number): Task[] {
    const batch: Task[] = []
    let length = 0
    while (batch.length < most && length < BATCH_TEXT_LENGTH) {
      const task = this.#waiting.shift()
      if (!task) break
      if (task.isSettled) continue
      try {
        length += textLength(task.job)
        batch.push(task)
      } catch (error) {
        task.settle(sandboxFailed(error))
      }
    }
    return batch
  }

  /**
   * Doubles the threads, so that many slow scripts soon have one each. There may be more threads than cores on
   * purpose: the system shares the cores out, so a slow script blocks no other.
   */
  #grow(): void {
    this.#checksOfQueue = 0
    const running = this.#threads.length
    const count = Math.min(Math.max(running, 1), limits.scriptsAtOnce - running, this.#waiting.length)
    try {
      for (let started = 0; started < count; started++) this.#startThread()
    } catch (error) {
      this.#waiting.shift()?.settle(sandboxFailed(error))
    }
  }

  #startThread(): void {
    const thread: Thread = new Thread({
      workerFile: this.#workerFile,
      wasmModule: this.#wasmModule,
      idleMs: this.#threads.length === 0 ? FIRST_THREAD_IDLE_MS : EXTRA_THREAD_IDLE_MS,
      onReady: (wasmModule) => {
        this.#wasmModule = wasmModule
      },
      onGiveBack: (tasks) => {
        for (const task of tasks) task.wasGivenBack = true
        this.#waiting = tasks.concat(this.#waiting)
        this.#dispatchSoon()
      },
      onRan: (tookMs) => this.#pace.note(tookMs),
      onIdle: () => this.#dispatchSoon(),
      onEnd: (exited) => {
        this.#threads = this.#threads.filter((other) => other !== thread)
        this.#exits.add(exited)
        void exited.then(() => this.#exits.delete(exited))
        this.#dispatchSoon()
      },
    })
    this.#threads.push(thread)
  }
}
