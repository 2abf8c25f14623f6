import { readdirSync, readFileSync } from 'node:fs'
import { basename, dirname, join, sep } from 'node:path'

/** Every page, as `/requests/[id]`, read from the source. */
export function everyPage() {
  const files = readdirSync('app', { recursive: true }).filter((file) => basename(file) === 'page.tsx')
  return files.map((file) => {
    const folders = dirname(file).split(sep)
    const route = `/${folders.filter((folder) => !/^[.(]/.test(folder)).join('/')}`
    return { route, needsSignIn: route === '/' || folders.includes('(app)') }
  })
}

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
