import type { IncomingMessage } from 'node:http'
import { isIP } from 'node:net'
import ipaddr from 'ipaddr.js'

/** Each proxy adds the address that called it to X-Forwarded-For. Whatever stands further left, the client wrote. */
export function clientAddressOf({ headers, socket }: IncomingMessage, trustedProxies: number): string | undefined {
  if (trustedProxies === 0) return socket.remoteAddress
  const [outermost = ''] = String(headers['x-forwarded-for'] ?? '')
    .split(',')
    .slice(-trustedProxies)
  const withoutPort = outermost.trim().replace(/^\[(.+)\](?::\d+)?$|^([\d.]+):\d+$/, '$1$2')
  return isIP(withoutPort) ? withoutPort : socket.remoteAddress
}

/** On IPv6 one client has a whole /64 to choose from. */
export function networkOf(address: string): string {
  if (!ipaddr.isValid(address)) return address
  const parsed = ipaddr.process(address)
  return parsed.toByteArray().slice(0, 8).join('.')
}
