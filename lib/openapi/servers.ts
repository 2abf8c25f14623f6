// Where operations are served. A connection has one base URL, and its credentials go nowhere else.
import type { Document } from './document'
import type { Place } from './place'
import type { Reading } from './reading'

/** With each variable at its default, and no slash at the end. One may be relative, or empty. */
export function serversOf({ document, pathItem, operation }: Reading): string[] {
  const listed = [operation, pathItem, document.root].map((owner) => owner.at('servers').items)
  const urls = document.isSwagger ? [swaggerServerOf(document)] : listed.find(({ length }) => length > 0)?.map(urlOf)
  return (urls ?? ['']).map((url) => withoutEndSlash(url.startsWith('//') ? `https:${url}` : url))
}

function swaggerServerOf({ root }: Document): string {
  const [host, basePath = ''] = [root.at('host').text, root.at('basePath').text]
  const schemes = root.at('schemes').texts
  const scheme = schemes.includes('http') && !schemes.includes('https') ? 'http' : 'https'
  return host ? `${scheme}://${host}${basePath}` : basePath
}

function urlOf(server: Place): string {
  const url = server.at('url').text ?? ''
  return url.replace(/\{([^{}]+)\}/g, (gap, name) => server.at('variables').at(name).at('default').text ?? gap)
}

function withoutEndSlash(url: string): string {
  return url.trim().replace(/\/$/, '')
}

/** The server that the connection stands for: the one that it names, or else the one with most operations. */
export function mainServer(readings: Reading[], baseUrl?: string): string {
  const counts = new Map<string, number>()
  for (const url of readings.flatMap(serversOf)) counts.set(url, (counts.get(url) ?? 0) + 1)
  if (baseUrl !== undefined && counts.has(withoutEndSlash(baseUrl))) return withoutEndSlash(baseUrl)
  return [...counts].sort(([, one], [, other]) => other - one)[0]?.[0] ?? ''
}

/** The operation's path under the main server. Undefined if it is served elsewhere. */
export function pathUnder(server: string, reading: Reading): string | undefined {
  const isUnder = (url: string): boolean => url === server || url.startsWith(`${server}/`)
  const placed = serversOf(reading).map((url) =>
    url.startsWith('/') && URL.canParse(url, server) ? withoutEndSlash(new URL(url, server).href) : url,
  )
  const own = placed.includes(server) ? server : placed.find(isUnder)
  return own === undefined ? undefined : own.slice(server.length) + reading.path
}
