import { once } from 'node:events'
import type { Server } from 'node:http'
import { StartupError } from './startup-error'

/** Past Node's 511, a burst of callers would get no answer at all, not even a refusal. */
const CONNECTIONS_WAITING = 4096

export interface Address {
  host: string
  port: number
}

/** `prefix` begins the names of the variables that set the address. */
export async function listen(server: Server, { host, port }: Address, prefix = ''): Promise<void> {
  try {
    await once(server.listen({ port, host, backlog: CONNECTIONS_WAITING }), 'listening')
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException
    if (code === 'EADDRINUSE')
      throw new StartupError(`Port ${port} is taken. Stop what uses it, or set ${prefix}PORT to another.`)
    throw new StartupError(`Cannot listen on ${host}:${port} (${code}). Check ${prefix}HOST and ${prefix}PORT.`)
  }
}
