import { isIP } from 'node:net'
import { Agent, buildConnector, Pool } from 'undici'
import { limits } from '../../limits'
import type { Guard } from './allow-list'
import { connectOptions, refusal } from './guarded-socket'
import { PRACTICE_ORIGIN, type PracticeService } from './practice'

/** A pool of connections for each origin, none of which is opened without the guard's leave. */
export function createAgent(guard: Guard, practice: PracticeService): Agent {
  return new Agent({
    factory: (origin) => {
      const url = new URL(origin)
      return new Pool(url, {
        connect: url.origin === PRACTICE_ORIGIN ? practiceConnector(practice) : guardedConnector(url, guard),
        // With one request on a connection at a time, a lost connection concerns that request alone.
        pipelining: 1,
        // The step's deadline is the only one.
        headersTimeout: 0,
        bodyTimeout: 0,
      })
    },
  })
}

function guardedConnector(url: URL, guard: Guard): buildConnector.connector {
  const port = Number(url.port || (url.protocol === 'https:' ? 443 : 80))
  const isAllowed = (address: string): boolean => guard({ hostname: url.hostname, address, port })
  const connect = buildConnector({ ...connectOptions(isAllowed), timeout: limits.connectMs })
  return (options, callback) => {
    // Node looks up names only, so an address in the URL needs a check of its own.
    if (isIP(options.hostname) && !isAllowed(options.hostname)) queueMicrotask(() => callback(refusal(), null))
    else connect(options, callback)
  }
}

function practiceConnector(practice: PracticeService): buildConnector.connector {
  const connect = buildConnector({ timeout: limits.connectMs })
  return (options, callback) => {
    practice.start().then(
      ({ address, port }) => connect({ ...options, hostname: address, port: String(port) }, callback),
      (error) => callback(error, null),
    )
  }
}
