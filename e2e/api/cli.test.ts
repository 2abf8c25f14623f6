import { cpSync, readFileSync } from 'node:fs'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { stringify } from 'yaml'
import * as bpmn from '../../lib/bpmn/testing/models'
import { folderWith } from '../../lib/cli/testing/folder'
import { openApi } from '../../lib/openapi/testing/descriptions'
import { action, approval, decision, draw, end, mapper } from '../../lib/workflow/testing/draw'
import { unusedPort } from '../../scripts/steps/ports.mjs'
import { envFor, throughline } from '../support/command'
import { Installation } from '../support/installation'
import { invoice, rate, taxAdding } from '../support/order-export'

let studio
let api

beforeAll(async () => {
  studio = await Installation.launch({ THROUGHLINE_MAX_VISITS: '5' })
  api = studio.admin
})
afterAll(() => studio.remove())

function inFolder(files = {}) {
  const folder = folderWith(files)
  const run = (line, options = {}) => throughline(line.split(' '), { cwd: folder.path, env: envFor(api), ...options })
  return { ...folder, run }
}

const ending = (output, extra = {}) => draw({ done: end(output) }, ['start -> done'], extra)

test('check needs no server and no installed package, and puts no control character on the terminal', async () => {
  const file = ending('nope')
  file.nodes[1].name = 'Red\u001b[31m\u009b\nnext'
  const { run, at } = inFolder({ 'bad.json': file, 'package.json': '{ "type": "module" }' })
  cpSync('dist', at('dist'), { recursive: true })
  const offline = { env: {}, program: at('dist/throughline.js') }
  const [text, json] = await Promise.all([run('check bad.json', offline), run('check bad.json --json', offline)])
  expect(text.exit).toBe(1)
  expect(text.out).toMatch(/^bad\.json:\d+: error: .*Red\\u001b\[31m\\u009b\\u000anext.*node done, setting output\]\n/)
  expect(json.out.replaceAll('\n', '')).not.toMatch(/\p{Cc}/u)
  expect(json.json.problems[0].message).toContain(file.nodes[1].name)
})

test('files go to the server in order, come back as the same text, and overwrite nobody on either side', async () => {
  const tax = taxAdding(0)
  const mine = inFolder({
    'invoice.json': { $schema: './s.json', ...invoice },
    'tax.json': tax,
    'modules/rates.ts': rate(20),
  })
  expect((await mine.run('push invoice.json')).out).toMatch(
    /^created +modules.rates.ts\ncreated +tax.json\ncreated +invoice.json\n$/,
  )
  expect((await mine.run('publish . --note first')).out).toBe(
    'tax is live as version 1.\ninvoice is live as version 1.\n',
  )
  expect((await api.get('/workflows/tax/versions')).items[0].note).toBe('first')

  const theirs = inFolder()
  await theirs.run('pull invoice')
  for (const name of ['tax.json', 'modules/rates.ts']) expect(theirs.read(name)).toBe(mine.read(name))

  await api.save(taxAdding(1))
  mine.write('tax.json', taxAdding(2))
  mine.write('modules/rates.ts', rate(30))
  const refusals = await Promise.all(['push .', 'pull tax', 'publish tax.json'].map((line) => mine.run(line)))
  for (const { exit, err } of refusals) expect([exit, err]).toEqual([4, expect.stringContaining('tax.json: ')])
  expect((await api.get('/workflows/tax')).draft).toEqual(taxAdding(1))
  expect((await api.get('/modules/rates')).code).toBe(rate(20))

  expect((await mine.run('push . --force')).out).toMatch(/updated +tax.json\nunchanged +invoice.json/)
  theirs.write('invoice.json', { ...invoice, name: 'Not pushed yet' })
  expect((await theirs.run('pull')).out).toMatch(/ahead +invoice.json\nupdated +tax.json/)
  expect(theirs.read('tax.json')).toContain('rate + 2')
  expect(theirs.read('invoice.json')).toContain('Not pushed yet')
})

test('pins and written credentials stay out of git, and stay in the draft through a push', async () => {
  const call = { ...action({ headers: { Authorization: 'Bearer s3cret' } }), pin: { output: 'a real reply' } }
  const file = draw({ call }, ['start -> call'], { key: 'keyed' })
  await api.save(file)
  const { run, read, write } = inFolder()
  await run('pull keyed')
  expect(read('keyed.json')).not.toMatch(/s3cret|a real reply/)
  write('keyed.json', read('keyed.json').replace(file.name, 'Renamed'))
  await run('push keyed.json')
  expect((await api.get('/workflows/keyed')).draft).toEqual({ ...file, name: 'Renamed' })
})

test('publish lists the problems', async () => {
  await api.save(ending('nope', { key: 'faulty' }))
  const { exit, json } = await inFolder().run('publish faulty --json')
  expect([exit, json.items]).toMatchObject([1, [{ version: null, problems: [{ node: 'done', setting: 'output' }] }]])
})

test('run keeps every digit, and its exit code says how the request went', async () => {
  const files = [
    ending('input', { key: 'echo' }),
    draw({ done: end(undefined, 'rejected') }, ['start -> done'], { key: 'no' }),
    draw(
      { again: mapper(), more: decision({ yes: 'true' }), done: end() },
      ['start -> again -> more:yes -> again', 'more:default -> done'],
      { key: 'loops' },
    ),
    draw({ ask: approval([(await api.get('/me')).email]) }, ['start -> ask'], { key: 'waits' }),
    ending('input.missing', { key: 'blocks' }),
  ]
  for (const file of files) await api.publish(file)
  const input = '{"id":9007199254740993}'
  const { run } = inFolder({ 'input.json': `\uFEFF${input}\r\n` })
  const results = await Promise.all([
    run(`run echo --wait --input ${input}`),
    run('run echo --wait --input-file input.json'),
    run('run echo --wait --input-file - --json', { stdin: input }),
    run('run no --wait'),
    run('run loops --wait'),
    run('run waits --timeout 0.2'),
    run('run blocks --wait'),
  ])
  expect(results.map(({ exit }) => exit)).toEqual([0, 0, 0, 1, 1, 5, 5])
  for (const { out } of results.slice(0, 3)) expect(out).toContain('"id": 9007199254740993')
  expect(results[4].out).toContain('stopped by loop protection')
})

test('a BPMN file becomes drafts that follow each other under free keys, and what has no counterpart is listed', async () => {
  const { definitions, element, flows, start } = bpmn
  const calling = element('callActivity', 'ship', { calledElement: 'Shipping' })
  const model = definitions(
    bpmn.process('Sale', start(), calling, bpmn.gateway('complex', 'odd'), flows('start ship odd')),
    bpmn.process('Shipping', start('go'), bpmn.task('pack'), flows('go pack')),
  )
  const { run } = inFolder({ 'sale.bpmn': model, 'cut.bpmn': model.slice(0, -5) })
  expect((await run('import sale.bpmn --dry-run')).out).toMatch(/^sale\.bpmn:5: no counterpart: Complex gateway "odd"/)
  expect((await api.send('GET', '/workflows/sale')).status).toBe(404)

  await api.save(ending('1', { key: 'shipping' }))
  const { exit, json } = await run('import sale.bpmn --json')
  expect([exit, json.drafts.map(({ file }) => file.key)]).toEqual([0, ['sale', 'shipping-2']])
  expect((await api.get('/workflows/sale')).draft.nodes[1].config).toEqual({ workflow: 'shipping-2' })
  expect(await run('import cut.bpmn')).toMatchObject({
    exit: 1,
    err: expect.stringMatching(/Line \d+: The XML is broken/),
  })
})

test('a description makes a connection, and changes its operations only when forced', async () => {
  const edition = (path) =>
    openApi({ [path]: { get: { operationId: 'list' } } }, { servers: [{ url: 'https://shop.example' }] })
  const { run } = inFolder({
    'shop.yaml': stringify(edition('/orders')),
    'later.json': JSON.stringify(edition('/purchases')),
  })
  const pathOfList = async () => (await api.send('GET', '/connections/shop/operations/list')).body.path
  const refusals = await Promise.all([
    run('import later.json'),
    run('import shop.yaml --into-connection shop --publish'),
  ])
  expect(refusals.map(({ exit, err }) => [exit, err])).toEqual([
    [2, expect.stringContaining('Name its connection with --into-connection')],
    [2, 'shop.yaml is read as an OpenAPI description, which takes no --publish.\n'],
  ])

  expect((await run('import shop.yaml --into-connection shop --dry-run')).out).toContain('would be created')
  expect(await pathOfList()).toBeUndefined()
  expect((await run('import shop.yaml --into-connection shop')).out).toContain('"shop" has 1 operation.')
  expect((await run('import later.json --into-connection shop')).exit).toBe(4)
  expect(await pathOfList()).toBe('/orders')
  expect((await run('import later.json --into-connection shop --force')).out).toMatch(/^changed +list\n/)
  expect(await pathOfList()).toBe('/purchases')
})

test('a missing file, a wrong key, a server that is away and a wrong command each get one line', async () => {
  const { run } = inFolder()
  const away = `http://127.0.0.1:${await unusedPort()}`
  const results = await Promise.all([
    run('push nothing.json'),
    run('pull', { env: envFor({ url: api.url, key: 'tl_wrong' }) }),
    run('pull', { env: envFor({ url: away, key: api.key }) }),
    run('run echo --wiat'),
  ])
  expect(results.map(({ exit, err }) => [exit, err])).toEqual([
    [2, 'nothing.json: There is no such file.\n'],
    [3, expect.stringMatching(/^\S+ refused the key in THROUGHLINE_API_KEY\..*\n$/)],
    [3, `The server at ${away} cannot be reached: nothing is listening there. Check THROUGHLINE_URL.\n`],
    [2, expect.stringContaining("unknown option '--wiat'")],
  ])
})

test('the JSON Schema is served to anybody', async () => {
  const served = await fetch(`${studio.url}/workflow.schema.json`)
  expect(await served.text()).toBe(readFileSync('public/workflow.schema.json', 'utf8'))
})
