import { isIP } from 'node:net'
import { domainToASCII } from 'node:url'
import ipaddr from 'ipaddr.js'
import { isPublicAddress } from './addresses'

type Range = [address: ipaddr.IPv4 | ipaddr.IPv6, prefixLength: number]
type Entry = ({ name: string } | { range: Range }) & { port?: number }

interface Destination {
  /** As the URL spells it. */
  hostname: string
  /** The IP address that would be connected to. */
  address: string
  port: number
}

export type Guard = (destination: Destination) => boolean

const HOST_AND_PORT = /^(?:\[(?<ipv6>[^\]]+)\]|(?<host>[^:/\\?#@\s]+))(?::(?<port>\d+))?$/
const HOST_NAME = /^[a-z\d_-]+(\.[a-z\d_-]+)*$/
const HIGHEST_PORT = 65_535

/** Splits the value of THROUGHLINE_ALLOW_HOSTS into its entries, and throws on one that is malformed. */
export function parseAllowHosts(setting = ''): string[] {
  const entries = setting
    .split(',')
    .map((entry) => entry.trim())
    .filter((entry) => entry !== '')
  for (const entry of entries) parseEntry(entry)
  return entries
}

/** Permits public addresses and what the entries name. An allowed name may lead to any address. */
export function createGuard(allowHosts: string[]): Guard {
  const entries = allowHosts.map(parseEntry)
  return (destination) => isPublicAddress(destination.address) || entries.some((entry) => covers(entry, destination))
}

function covers(entry: Entry, { hostname, address, port }: Destination): boolean {
  if (entry.port !== undefined && entry.port !== port) return false
  if ('name' in entry) return entry.name === canonicalName(hostname)
  if (!ipaddr.isValid(address)) return false
  const parsed = ipaddr.process(address)
  return parsed.kind() === entry.range[0].kind() && parsed.match(entry.range)
}

function parseEntry(text: string): Entry {
  const entry = text.includes('/') ? parseRange(text) : parseHost(text)
  if (entry) return entry
  throw new Error(
    `THROUGHLINE_ALLOW_HOSTS has an entry that is not a host: "${text}". Write a name or an address, with or ` +
      'without a port (erp.internal, 10.0.0.5:8080, [::1]:8080), or a range (10.0.0.0/8), and put commas between them.',
  )
}

function parseRange(text: string): Entry | undefined {
  // ipaddr.js alone would also take `10/8`, and read it as 0.0.0.10/8.
  const isWellFormed = isIP(text.slice(0, text.indexOf('/'))) !== 0 && ipaddr.isValidCIDR(text)
  return isWellFormed ? { range: ipaddr.parseCIDR(text) } : undefined
}

function parseHost(text: string): Entry | undefined {
  if (isIP(text)) return { range: rangeOfOne(text) }

  const parts = HOST_AND_PORT.exec(text)?.groups
  if (!parts) return undefined
  const port = parts.port === undefined ? undefined : Number(parts.port)
  if (port !== undefined && (port < 1 || port > HIGHEST_PORT)) return undefined

  const address = parts.ipv6 ?? parts.host ?? ''
  if (isIP(address)) return { range: rangeOfOne(address), port }
  const name = canonicalName(parts.host ?? '')
  // A short form such as `10.1` is more likely a slip than the address 10.0.0.1.
  return HOST_NAME.test(name) && !isIP(name) ? { name, port } : undefined
}

function rangeOfOne(text: string): Range {
  const address = ipaddr.process(text)
  return [address, address.kind() === 'ipv4' ? 32 : 128]
}

function canonicalName(name: string): string {
  return domainToASCII(name).replace(/\.$/, '')
}
