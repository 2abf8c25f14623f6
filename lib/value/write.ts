interface WriteOptions {
  /** Two spaces a level, for people to read. */
  pretty?: boolean
  /** The same text for equal values, whatever the order of their keys. */
  sortKeys?: boolean
}

/** Writes JSON, with every digit of a bigint. Keys that hold `undefined` are left out. */
export function writeJson(value: unknown, options: WriteOptions = {}): string {
  if (!options.sortKeys && !holdsBigint(value)) return JSON.stringify(value, null, options.pretty ? 2 : 0)
  return write(value, options, '\n')
}

function holdsBigint(value: unknown): boolean {
  if (typeof value !== 'object' || value === null) return typeof value === 'bigint'
  return (Array.isArray(value) ? value : Object.values(value)).some(holdsBigint)
}

function write(value: unknown, options: WriteOptions, lineStart: string): string {
  if (typeof value === 'bigint') return value.toString()
  if (typeof value !== 'object' || value === null) return JSON.stringify(value ?? null)

  const innerLineStart = `${lineStart}  `
  const enclose = (open: string, parts: string[], close: string): string =>
    options.pretty && parts.length > 0
      ? `${open}${innerLineStart}${parts.join(`,${innerLineStart}`)}${lineStart}${close}`
      : `${open}${parts.join(',')}${close}`

  if (Array.isArray(value)) {
    const items = value.map((item) => write(item, options, innerLineStart))
    return enclose('[', items, ']')
  }
  const entries = Object.entries(value).filter(([, item]) => item !== undefined)
  if (options.sortKeys) entries.sort(([left], [right]) => (left < right ? -1 : 1))
  const colon = options.pretty ? ': ' : ':'
  const members = entries.map(([key, item]) => JSON.stringify(key) + colon + write(item, options, innerLineStart))
  return enclose('{', members, '}')
}
