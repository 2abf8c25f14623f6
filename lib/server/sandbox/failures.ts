// A script has no effect outside itself, so it may always run again. `never` is for where that would not help.
import { limits } from '../../limits'
import type { WorkFailure } from '../../nodes/work'
import { formatBytes, own } from '../../value'

/** By the names that the harness reports. Messages come from here, so a script cannot put data into one. */
const UNFIT_VALUES: Record<string, string> = {
  NaN: 'NaN (not a number)',
  Infinity: 'an infinite number',
  undefined: 'a list item that is undefined',
  function: 'a function',
  symbol: 'a symbol',
  cycle: 'a list or object that contains itself',
  depth: `lists and objects nested more than ${limits.valueDepth} deep`,
  digits: `an integer of more than ${limits.numberDigits} digits`,
  Date: 'an invalid date',
  Map: 'a Map (convert it with Object.fromEntries)',
  Set: 'a Set (convert it with Array.from)',
  Promise: 'a promise (an await may be missing)',
}

export function scriptError(message: string, detail?: string): WorkFailure {
  return failure('script_error', message, 'always', detail)
}

export function timedOut(timeoutMs: number): WorkFailure {
  return failure('script_timeout', `The script did not finish within ${timeoutMs / 1000} s`, 'always')
}

export function outOfMemory(memoryBytes: number): WorkFailure {
  return failure('script_memory', `The script needed more than ${formatBytes(memoryBytes)} of memory`, 'never')
}

/** The place goes in the detail, because keys may be request data. */
export function unfitResult(kind: string, place: string): WorkFailure {
  const what = own(UNFIT_VALUES, kind) ?? 'something other than plain data'
  return failure('script_result', `The script's result cannot be stored: it has ${what}`, 'never', `At ${place}`)
}

export function resultTooLarge(maxValueBytes: number, place = 'result'): WorkFailure {
  const message = `The script's result is larger than ${formatBytes(maxValueBytes)}`
  return failure('script_result', message, 'never', `The limit was passed at ${place}`)
}

export function cancelled(): WorkFailure {
  return failure('cancelled', 'The script was stopped before it finished', 'always')
}

export function sandboxFailed(error: unknown): WorkFailure {
  return failure('sandbox_failed', 'The sandbox could not run the script', 'always', String(error))
}

function failure(code: string, message: string, retry: WorkFailure['retry'], detail?: string): WorkFailure {
  if (detail === undefined) return { ok: false, fault: { code, message }, retry }
  const shown = detail.length > limits.faultDetailLength ? `${detail.slice(0, limits.faultDetailLength)}…` : detail
  return { ok: false, fault: { code, message, detail: shown }, retry }
}
