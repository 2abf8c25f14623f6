import type { QuickJSContext, QuickJSHandle } from 'quickjs-emscripten'
import { limits } from '../../limits'
import { own } from '../../value'
import { outOfMemory, scriptError, timedOut } from './failures'
import { HARNESS } from './harness'
import { type Job, type Outcome, SCRIPT_FILE } from './job'
import { MemoryImage } from './memory-image'
import type { Instance } from './quickjs'

const PROMISE_JOBS_PER_TURN = 100

/** All that the host knows of the script that is running. */
interface Run {
  modules: Job['modules']
  logs: string[]
  deadline: number
  isOverdue: boolean
}

/**
 * Runs scripts one after another. QuickJS is set up once, and after each script its memory is put back as it was.
 *
 * So the handles of a run need no disposing: they vanish with it. Those of the set-up must stay, since they keep a
 * script from freeing a host function, which quickjs-emscripten would forget for good. For the same reason a run
 * must not create a host function, or use what the library caches on first use, such as `context.global`.
 */
export class Interpreter {
  readonly memoryBytes: number
  readonly #instance: Instance
  readonly #context: QuickJSContext
  readonly #begin: QuickJSHandle
  readonly #pristine: MemoryImage
  #run = newRun({})
  #hasBrokenOff = false

  constructor(instance: Instance, memoryBytes: number) {
    this.memoryBytes = memoryBytes
    this.#instance = instance
    const runtime = instance.quickJs.newRuntime({
      memoryLimitBytes: memoryBytes - 1,
      maxStackSizeBytes: limits.scriptStackBytes,
      interruptHandler: () => this.#mustStop(),
    })
    runtime.setModuleLoader(
      (name) => own(this.#run.modules, name) ?? { error: new Error(`There is no shared module "${name}"`) },
    )
    this.#context = runtime.newContext()
    this.#begin = this.#loadHarness()
    this.#pristine = new MemoryImage(instance.memory)
  }

  /** `onStart` is called once the argument is in, as the clock starts. `reset` must follow each run. */
  run(job: Job, onStart: () => void): Outcome {
    const run = newRun(job.modules)
    this.#run = run
    let outcome: Outcome
    try {
      const finish = this.#takeArgument(job)
      onStart()
      run.deadline = performance.now() + job.timeoutMs
      outcome = this.#execute(job.javascript, finish)
    } catch (error) {
      this.#hasBrokenOff = true
      outcome = scriptError('The script failed', String(error))
    }

    // A script may catch what these two cause, or turn it into another error.
    if (this.#instance.hasRunOut()) outcome = outOfMemory(job.memoryBytes)
    else if (run.isOverdue) outcome = timedOut(job.timeoutMs)
    return run.logs.length > 0 ? { ...outcome, logs: run.logs } : outcome
  }

  /** The most that the last run held. */
  usedHeapBytes(): number {
    return this.#pristine.usedHeapBytes()
  }

  /** Removes every trace of the last run. False if it cannot, and then the interpreter must be dropped. */
  reset(): boolean {
    // The stack pointer is not in the memory, and stays where an exception through the WebAssembly left it.
    if (this.#hasBrokenOff || this.#instance.hasRunOut()) return false
    this.#pristine.restore()
    this.#run = newRun({})
    return true
  }

  /** Gives the harness's `begin` function. */
  #loadHarness(): QuickJSHandle {
    const context = this.#context
    const log = context.newFunction('log', (line) =>
      addLine(this.#run.logs, String(JSON.parse(context.getString(line)))) ? context.true : context.false,
    )
    // The state of QuickJS's own is in the memory, so every script would draw the same numbers.
    const random = context.newFunction('random', () => context.newNumber(Math.random()))
    const harness = context.evalCode(HARNESS, 'harness', { type: 'global', strict: true }).unwrap()
    return context.callFunction(harness, context.undefined, [log, random]).unwrap()
  }

  /** Gives the harness's `finish` function. */
  #takeArgument(job: Job): QuickJSHandle {
    const context = this.#context
    const argumentJson = context.newString(job.argumentJson)
    const parameters = [argumentJson, context.newString(job.bigIntsJson), context.newNumber(job.maxValueBytes)]
    const finish = context.callFunction(this.#begin, context.undefined, parameters).unwrap()
    // It may be large, and the script can use the room.
    argumentJson.dispose()
    return finish
  }

  #execute(javascript: string, finish: QuickJSHandle): Outcome {
    const context = this.#context
    const loaded = context.evalCode(javascript, SCRIPT_FILE, { type: 'module' })
    const moduleOrError = loaded.error ? [context.undefined, loaded.error] : [loaded.value]
    const promise = context.callFunction(finish, context.undefined, moduleOrError).unwrap()
    while (context.runtime.hasPendingJob() && !this.#mustStop()) {
      context.runtime.executePendingJobs(PROMISE_JOBS_PER_TURN).dispose()
    }

    const state = context.getPromiseState(promise)
    // Nothing outside can settle a promise, so one that is pending now stays so.
    if (state.type === 'pending') return scriptError('The script waits for a promise that never settles')
    if (state.type === 'rejected') return scriptError('The script failed with an error that cannot be read')
    return { ok: true, output: context.getString(state.value) }
  }

  #mustStop(): boolean {
    this.#run.isOverdue ||= performance.now() > this.#run.deadline
    return this.#run.isOverdue || this.#instance.hasRunOut()
  }
}

function newRun(modules: Job['modules']): Run {
  return { modules, logs: [], deadline: Number.POSITIVE_INFINITY, isOverdue: false }
}

/** Tells whether there is room for more. */
function addLine(logs: string[], line: string): boolean {
  const { scriptLogLines, scriptLogLineLength } = limits
  if (logs.length < scriptLogLines) {
    logs.push(line.length > scriptLogLineLength ? `${line.slice(0, scriptLogLineLength)}…` : line)
    return true
  }
  logs[scriptLogLines] = `Only the first ${scriptLogLines} lines are kept.`
  return false
}
