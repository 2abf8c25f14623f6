import { cpus } from 'node:os'

/** The smallest of the values that at least this share of them do not exceed. */
export function percentile(values, share) {
  return values.toSorted((left, right) => left - right)[Math.max(0, Math.ceil(values.length * share) - 1)]
}

export function median(values) {
  return percentile(values, 0.5)
}

export const machine = `${cpus().length} cores of ${cpus()[0].model}, Node ${process.version}`
