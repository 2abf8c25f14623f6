import { setTimeout as sleep } from 'node:timers/promises'
import { limits } from '../../../limits'
import type { Handler } from './call'

/** Only a step's first call is slow, which leaves time to stop the server under it. */
export const fetchSlowReport: Handler = async ({ key, query, host, hungUp }) => {
  const seconds = Number(query.get('seconds') ?? 0)
  if (!(seconds >= 0 && seconds <= limits.practice.slowSeconds))
    return [400, { message: `"seconds" must be a number from 0 to ${limits.practice.slowSeconds}` }]
  const callsReceived = await host.countCall(key)
  if (callsReceived === 1) await sleep(seconds * 1000, undefined, { signal: hungUp })
  return [200, { callsReceived }]
}
