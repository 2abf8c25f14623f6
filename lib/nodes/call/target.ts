// Where an operation is called: its path, query and headers, from the values of its parameters.
import type { Json } from '../../value'
import { StepFailure } from '../failure'
import { type Operation, type Parameter, settingOf } from './operation'
import { joinPairs, type Pair, percentEncode, toPairs, toSegment, unescaped } from './styles'

export interface Target {
  url: string
  query: Pair[]
  headers: Record<string, string>
}

/** `valueFor` gives null for a parameter that is not set. */
export function targetOf(operation: Operation, valueFor: (setting: string) => Json): Target {
  const given = operation.parameters.flatMap((parameter) => {
    const value = valueFor(settingOf(parameter, operation))
    if (value !== null) return { ...parameter, value }
    if (!parameter.required && parameter.in !== 'path') return []
    throw new StepFailure({ code: 'missing_parameter', message: `The parameter ${parameter.name} has no value` })
  })
  const placedIn = (place: Parameter['in']): typeof given => given.filter((parameter) => parameter.in === place)
  const pairsIn = (place: Parameter['in']): Pair[] =>
    placedIn(place).flatMap((parameter) => toPairs(parameter.name, parameter.value, parameter))

  const headers = placedIn('header').map((header) => [
    header.name,
    toSegment(header.name, header.value, header, unescaped),
  ])
  const cookies = pairsIn('cookie')
  if (cookies.length > 0) headers.push(['Cookie', joinPairs(cookies, '; ')])
  if (operation.accept) headers.push(['Accept', operation.accept])

  const inPath = new Map(
    placedIn('path').map((part) => [part.name, toSegment(part.name, part.value, part, percentEncode)]),
  )
  return { url: fillPath(operation.path, inPath), query: pairsIn('query'), headers: Object.fromEntries(headers) }
}

function fillPath(path: string, values: Map<string, string>): string {
  const fill = (segment: string): string => {
    const filled = segment.replace(/\{([^{}]+)\}/g, (written, name) => values.get(name) ?? written)
    if (filled === segment || !/^\.{0,2}$/.test(filled)) return filled
    const message = `The parameter ${segment} would change the path: a segment cannot be empty, "." or ".."`
    throw new StepFailure({ code: 'invalid_url', message })
  }
  return path.split('/').map(fill).join('/')
}

export function withQuery(url: string, query: Pair[]): string {
  if (query.length === 0) return url
  const [address = ''] = url.split('#', 1)
  const mark = address.includes('?') ? (/[?&]$/.test(address) ? '' : '&') : '?'
  return address + mark + joinPairs(query)
}

/** Later ones replace earlier ones of the same name, in whatever letter case. */
export function mergeHeaders(...layers: Record<string, string>[]): Record<string, string> {
  return layers.reduce((earlier, later) => {
    const replaced = new Set(Object.keys(later).map((name) => name.toLowerCase()))
    const kept = Object.entries(earlier).filter(([name]) => !replaced.has(name.toLowerCase()))
    return Object.fromEntries([...kept, ...Object.entries(later)])
  })
}
