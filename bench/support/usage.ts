// What a process uses, as Linux tells it.
import { readFileSync } from 'node:fs'

/** In MiB. */
export const MOST_MEMORY = { idle: 250, underLoad: 500 }
/** A process counts as idle after this long with nothing to do. */
export const REST_MS = 60_000

const MS_PER_TICK = 10

function mebibytes(pid, field) {
  return Number(new RegExp(`${field}:\\s+(\\d+)`).exec(readFileSync(`/proc/${pid}/status`, 'utf8'))[1]) / 1024
}

/** Resident, in MiB, with all its threads. */
export function memoryOf(pid) {
  return mebibytes(pid, 'VmRSS')
}

export function peakMemoryOf(pid) {
  return mebibytes(pid, 'VmHWM')
}

export function cpuMsOf(pid) {
  const afterName = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ').at(-1).split(' ')
  const [user, system] = afterName.slice(11, 13).map(Number)
  return (user + system) * MS_PER_TICK
}
