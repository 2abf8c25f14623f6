import { readdirSync, readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'

/** Every method of every route under /api/v1, read from the source so that a new one cannot be forgotten. */
export function everyCall() {
  const files = readdirSync('app/api/v1', { recursive: true }).filter((file) => file.endsWith('route.ts'))
  return files.flatMap((file) => {
    const methods = readFileSync(join('app/api/v1', file), 'utf8').match(
      /(?<=const |as )(GET|POST|PUT|PATCH|DELETE)\b/g,
    )
    return methods.map((method) => [method, `/${dirname(file).replaceAll('\\', '/')}`])
  })
}
