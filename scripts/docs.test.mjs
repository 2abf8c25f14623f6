// Holds the manual to the product. The examples of expressions.md are run in lib/expression/docs.test.ts.
import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { dirname, join, normalize, sep } from 'node:path'
import { describe, expect, test } from 'vitest'
import { checkOffline } from '../lib/cli/offline-check'
import { compileModule } from '../lib/expression'
import { kinds } from '../lib/nodes/registry'
import { workflowFileSchema } from '../lib/workflow/file'
import { settingsSchema } from '../lib/workflow/settings'

const FENCED = /^```(\w*)\n(.*?)^```/gms

const read = (path) => readFileSync(path, 'utf8').replaceAll('\r\n', '\n')
const filesUnder = (folder) => readdirSync(folder, { recursive: true }).map((name) => join(folder, name))
const allIn = (text, pattern) => [...text.matchAll(pattern)].map((match) => match[1] ?? match[0])

const manual = filesUnder('docs').filter((path) => path.endsWith('.md'))
const pages = ['README.md', 'CONTRIBUTING.md', ...manual].filter(existsSync)
const wholeText = pages.map(read).join('\n')

const proseOf = (page) => read(page).replace(FENCED, '')

function blocksIn(language) {
  return pages.flatMap((page) =>
    [...read(page).matchAll(FENCED)].filter((block) => block[1] === language).map(([, , code]) => ({ page, code })),
  )
}

describe('links', () => {
  function linksOf(page) {
    const written = allIn(proseOf(page).replace(/`[^`\n]*`/g, ''), /\]\(([^)\s]+)\)/g)
    return written
      .filter((link) => !/^[a-z]+:/.test(link))
      .map((link) => {
        const [path, anchor] = link.split('#')
        return { link, anchor, target: path ? normalize(join(dirname(page), path)) : page }
      })
  }

  /** As GitHub makes them from headings. */
  const anchorsOf = (page) =>
    allIn(proseOf(page), /^#+ (.+)$/gm).map((heading) =>
      heading
        .toLowerCase()
        .replace(/[^\p{L}\p{N} _-]/gu, '')
        .replaceAll(' ', '-'),
    )

  test.each(pages)('those of %s lead to a file, and to a heading in it', (page) => {
    const isBroken = ({ target, anchor }) => !existsSync(target) || (anchor && !anchorsOf(target).includes(anchor))
    expect(linksOf(page).filter(isBroken)).toEqual([])
  })

  test('the README leads to every page', () => {
    const listed = linksOf('README.md').map(({ target }) => target)
    expect(manual.filter((page) => !listed.includes(page))).toEqual([])
  })
})

describe('names', () => {
  test('every npm script that is named exists', () => {
    const named = allIn(wholeText, /npm run ([\w:-]*\w)/g)
    const { scripts } = JSON.parse(read('package.json'))
    expect(named).not.toEqual([])
    expect(named.filter((name) => !(name in scripts))).toEqual([])
  })

  test('the THROUGHLINE_ variables are those of the source, no more and no fewer', () => {
    const variablesIn = (text) => [...new Set(allIn(text, /THROUGHLINE_[A-Z_]*[A-Z]\b/g))].sort()
    const source = ['bin', 'lib', 'scripts']
      .flatMap(filesUnder)
      .filter((path) => /\.(ts|mjs|cjs)$/.test(path) && !/\.test\.|generated|testing/.test(path))
    // This table's heading has the start that its names share.
    const [signOnTable] = /^\| `THROUGHLINE_OIDC_…`.*?\n\n/ms.exec(read('docs/sign-in.md'))
    const signOn = allIn(signOnTable, /^\|(.*?)\|/gm)
      .flatMap((cell) => allIn(cell, /`([A-Z_]+)`/g))
      .map((name) => `THROUGHLINE_OIDC_${name}`)

    expect(variablesIn([wholeText, ...signOn].join('\n'))).toEqual(variablesIn(source.map(read).join('\n')))
  })

  test('every API call that is named has a route', () => {
    const root = join('app', 'api', 'v1')
    const routes = filesUnder(root)
      .filter((path) => path.endsWith('route.ts'))
      .flatMap((path) => {
        const address = dirname(path).slice(root.length).replaceAll(sep, '/')
        const methods = allIn(read(path), /^export (?:const|(?:async )?function) ([A-Z]+)\b/gm)
        return methods.map((method) => new RegExp(`^${method} ${address.replace(/\[\w+\]/g, '[^/]+')}$`))
      })
    const notOfThisApi = ['GET /api/health', 'GET /metrics', 'GET /orders/{id}']
    const withoutPracticeService = wholeText.replace(/^## The practice service$.*?^## /ms, '')
    const named = allIn(withoutPracticeService, /\b(?:GET|POST|PUT|PATCH|DELETE) ['"]?\/[\w/{}$.-]+/g)
      .map((call) => call.replace(/['"]|\/api\/v1/g, ''))
      .filter((call) => !notOfThisApi.includes(call))

    expect(named).not.toEqual([])
    expect(named.filter((call) => !routes.some((route) => route.test(call)))).toEqual([])
  })

  test('every kind of node has its heading', () => {
    const headings = allIn(read('docs/nodes.md'), /^## .+$/gm).join('\n')
    expect(allIn(headings, /`(\w+)`/g).sort()).toEqual(Object.keys(kinds).sort())
  })
})

describe('examples', () => {
  const kindBySetting = { assignees: 'approval', url: 'action', sql: 'query', rows: 'table' }
  const faultsOf = (schema, value) => schema.safeParse(value).error?.issues ?? []

  /** A block does not say which part of a workflow it is, so its keys tell. Any other is data, which need only parse. */
  function faultsOfExample(example) {
    if (example.format) return checkOffline(workflowFileSchema.parse(example), {}).problems
    if (example.settings) return faultsOf(settingsSchema, example.settings)
    if (example.kind && example.config) return faultsOf(kinds[example.kind].config, example.config)
    if (Array.isArray(example)) return faultsOf(kinds.trigger.config, { fields: example })
    const setting = Object.keys(kindBySetting).find((name) => name in example)
    return setting ? faultsOf(kinds[kindBySetting[setting]].config, example) : []
  }

  test.each(blocksIn('json'))('JSON in $page parses, and is valid as a workflow or a part of one', ({ code }) => {
    expect(faultsOfExample(JSON.parse(code))).toEqual([])
  })

  test.each(blocksIn('ts').filter(({ page }) => manual.includes(page)))('a script in $page compiles', ({ code }) => {
    expect(() => compileModule(code)).not.toThrow()
  })
})
