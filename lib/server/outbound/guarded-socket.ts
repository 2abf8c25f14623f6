import { lookup } from 'node:dns'
import { isIP, type LookupFunction, Socket, type TcpSocketConnectOpts } from 'node:net'
import type { Guard } from './allow-list'
import { CallError } from './call-error'

/** Node's own 250 ms gives up on a distant server that is only slow. */
const MS_BEFORE_NEXT_ADDRESS = 1000

export class GuardedSocket extends Socket {
  constructor(readonly guard: Guard) {
    super()
  }

  /** It takes a port and a host, and so no path of a Unix socket. */
  override connect(port: unknown, host?: unknown): this {
    if (typeof port !== 'number' || typeof host !== 'string') return this.destroy(refusal())
    const isAllowed = (address: string): boolean => this.guard({ hostname: host, address, port })
    // Node looks up names only, so an address needs a check of its own.
    if (isIP(host) && !isAllowed(host)) return this.destroy(refusal())
    return super.connect({ host, port, ...connectOptions(isAllowed) })
  }
}

export function connectOptions(
  isAllowed: (address: string) => boolean,
): Pick<TcpSocketConnectOpts, 'lookup' | 'autoSelectFamily' | 'autoSelectFamilyAttemptTimeout'> {
  return {
    lookup: guardedLookup(isAllowed),
    autoSelectFamily: true,
    autoSelectFamilyAttemptTimeout: MS_BEFORE_NEXT_ADDRESS,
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

export function refusal(): CallError {
  return new CallError(
    'host_not_allowed',
    'The address is private or reserved, so it was not called. To allow it, restart the server with its host in the environment variable THROUGHLINE_ALLOW_HOSTS',
  )
}
