import { type QuickJSContext, type QuickJSHandle, Scope } from 'quickjs-emscripten'
import { limits } from '../../limits'
import { own } from '../../value'
import { outOfMemory, scriptError, timedOut } from './failures'
import { HARNESS, HARNESS_PARTS } from './harness'
import type { Interpreter } from './interpreter'
import { type Job, type Outcome, SCRIPT_FILE } from './job'

const PROMISE_JOBS_PER_TURN = 100

interface Run {
  outcome: Outcome
  /** False when the run was cut short, which may leave the interpreter's memory in any state. */
  isReusable: boolean
}

/** Runs one script in a runtime of its own. `onStart` is called once the argument is in, as the clock starts. */
export function runScript(interpreter: Interpreter, job: Job, onStart: () => void): Run {
  const logs: string[] = []
  let deadline = Number.POSITIVE_INFINITY
  let isOverdue = false
  const mustStop = (): boolean => {
    isOverdue ||= performance.now() > deadline
    return isOverdue || interpreter.hasRunOut()
  }

  let outcome: Outcome
  let isReusable = false
  try {
    const scope = new Scope()
    const runtime = scope.manage(
      interpreter.quickJs.newRuntime({
        memoryLimitBytes: job.memoryBytes - 1,
        maxStackSizeBytes: limits.scriptStackBytes,
        interruptHandler: mustStop,
      }),
    )
    runtime.setModuleLoader(
      (name) => own(job.modules, name) ?? { error: new Error(`There is no shared module "${name}"`) },
    )
    const context = scope.manage(runtime.newContext())
    const finish = scope.manage(setUp(context, job, logs))
    onStart()
    deadline = performance.now() + job.timeoutMs
    outcome = execute(context, scope, finish, job, mustStop)
    isReusable = !isOverdue && !interpreter.hasRunOut() && tryDispose(scope)
  } catch (error) {
    outcome = scriptError('The script failed', String(error))
  }

  // A script may catch what these two cause, or turn it into another error.
  if (interpreter.hasRunOut()) outcome = outOfMemory(job.memoryBytes)
  else if (isOverdue) outcome = timedOut(job.timeoutMs)
  return { outcome: logs.length > 0 ? { ...outcome, logs } : outcome, isReusable }
}

/** Gives the harness's `finish` function. */
function setUp(context: QuickJSContext, job: Job, logs: string[]): QuickJSHandle {
  return Scope.withScope((scope) => {
    const compile = (source = ''): QuickJSHandle =>
      context.evalCode(source, 'harness', { type: 'global', strict: true }).unwrap()
    const log = (line: QuickJSHandle): QuickJSHandle =>
      addLine(logs, String(JSON.parse(context.getString(line)))) ? context.true : context.false
    const parameters = [
      context.newFunction('load', (name) => compile(own(HARNESS_PARTS, context.getString(name)))),
      context.newFunction('log', log),
      // QuickJS seeds its own from the clock, so scripts that start in one millisecond would draw the same numbers.
      context.newFunction('random', () => context.newNumber(Math.random())),
      context.newString(job.argumentJson),
      context.newString(job.bigIntsJson),
      context.newNumber(job.maxValueBytes),
    ].map((handle) => scope.manage(handle))
    const harness = scope.manage(compile(HARNESS))
    return context.callFunction(harness, context.undefined, parameters).unwrap()
  })
}

function execute(
  context: QuickJSContext,
  scope: Scope,
  finish: QuickJSHandle,
  job: Job,
  mustStop: () => boolean,
): Outcome {
  const loaded = scope.manage(context.evalCode(job.javascript, SCRIPT_FILE, { type: 'module' }))
  const moduleOrError = loaded.error ? [context.undefined, loaded.error] : [loaded.value]
  const promise = scope.manage(context.callFunction(finish, context.undefined, moduleOrError).unwrap())
  while (context.runtime.hasPendingJob() && !mustStop()) {
    context.runtime.executePendingJobs(PROMISE_JOBS_PER_TURN).dispose()
  }

  const state = context.getPromiseState(promise)
  // Nothing outside can settle a promise, so one that is pending now stays so.
  if (state.type === 'pending') return scriptError('The script waits for a promise that never settles')
  if (state.type === 'rejected') {
    scope.manage(state.error)
    return scriptError('The script failed with an error that cannot be read')
  }
  return { ok: true, output: context.getString(scope.manage(state.value)) }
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

/** QuickJS aborts if it finds a leak as it frees a runtime. The script's outcome stands all the same. */
function tryDispose(scope: Scope): boolean {
  try {
    scope.dispose()
    return true
  } catch {
    return false
  }
}
