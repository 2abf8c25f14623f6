import { lookup } from 'node:dns'
import { isIP, type LookupFunction } from 'node:net'
import { Agent, buildConnector, Pool } from 'undici'
import { limits } from '../../limits'
import type { Guard } from './allow-list'
import { CallError } from './call-error'
import { PRACTICE_ORIGIN, type PracticeService } from './practice-service'

/** Node's own 250 ms gives up on a distant server that is only slow. */
const MS_BEFORE_NEXT_ADDRESS = 1000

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
  const connect = buildConnector({
    lookup: guardedLookup(isAllowed),
    timeout: limits.connectMs,
    autoSelectFamily: true,
    autoSelectFamilyAttemptTimeout: MS_BEFORE_NEXT_ADDRESS,
  })
  return (options, callback) => {
    // Node looks up names only, so an address in the URL needs a check of its own.
    if (isIP(options.hostname) && !isAllowed(options.hostname)) queueMicrotask(() => callback(refusal(), null))
    else connect(options, callback)
  }
}

/** The socket gets only addresses that passed, so a name cannot change its address between check and use. */
function guardedLookup(isAllowed: (address: string) => boolean): LookupFunction {
  return (hostname, options, callback) => {
    lookup(hostname, { ...options, all: true }, (error, found) => {
      if (error) return callback(error, [])
      const allowed = found.filter(({ address }) => isAllowed(address))
      callback(allowed.length > 0 ? null : refusal(), allowed)
    })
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

function refusal(): CallError {
  return new CallError(
    'host_not_allowed',
    'The address is private or reserved, so it was not called. An admin can allow it in THROUGHLINE_ALLOW_HOSTS',
  )
}
