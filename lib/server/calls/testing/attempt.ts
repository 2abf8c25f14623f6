import { onTestFinished } from 'vitest'
import { limits } from '../../../limits'
import { createOutbound } from '../../outbound'
import { Calls } from '..'

/** With no database of its own, so for work that needs no stored connection and no file. */
export function bareCalls(allowHosts = ['127.0.0.1']) {
  const outbound = createOutbound({ allowHosts })
  const calls = new Calls(undefined, undefined, outbound)
  onTestFinished(() => Promise.all([calls.close(), outbound.close()]))
  return calls
}

export const optionsWith = (more = {}) => ({
  idempotencyKey: 'step-0001',
  timeoutMs: 20_000,
  maxValueBytes: limits.valueBytes.default,
  signal: new AbortController().signal,
  ...more,
})
