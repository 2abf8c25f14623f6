// Uses an installed Throughline, so that each of its files and packages has to be there.
import assert from 'node:assert/strict'
import * as bpmn from '../../lib/bpmn/testing/models'
import { action, approval, draw, end, script, trigger } from '../../lib/workflow/testing/draw'
import { cookieOf, PASSWORD } from '../support/sign-in'

const PAGES = ['/workflows', '/workflows/order', '/start/order', '/requests', '/inbox', '/reports', '/settings']
const FILES = ['/monaco/monaco.js', '/monaco/ts.worker.js', '/workflow.schema.json', '/icon.svg']

export async function exercise(admin, supplier) {
  const account = { email: 'ada@example.test', name: 'Ada', role: 'admin', password: PASSWORD }
  await admin.post('/users', account)
  const request = await runOrder(admin, supplier)
  await readPages(admin.url, await cookieOf(admin, account), [...PAGES, `/requests/${request.id}`])
  await readFiles(admin)
}

async function runOrder(admin, supplier) {
  const order = draw(
    {
      start: trigger([{ name: 'amount', type: 'number', required: true }]),
      total: script('return input.amount * 2'),
      quote: action({ method: 'POST', url: supplier.url, body: '{ total: steps.total }' }),
      sign: approval(['role:admin'], { allowRequester: true }),
      done: end('{ total: steps.total, quote: steps.quote.body.quote, decision: steps.sign.decision }'),
    },
    ['start -> total -> quote -> sign', 'sign:approved -> done'],
    { key: 'order' },
  )
  await admin.publish(order)
  const request = await admin.start(order, { amount: 21 })
  await admin.answer(request)

  const { status, output } = await admin.settled(request)
  assert.deepEqual({ status, ...output }, { status: 'completed', total: 42, quote: 'Q-7', decision: 'approved' })
  assert.equal(supplier.calls.at(-1).body, '{"total":42}')
  return request
}

async function readPages(url, cookie, pages) {
  const read = async (path) => {
    const response = await fetch(url + path, { headers: { cookie }, redirect: 'manual' })
    assert.equal(response.status, 200, path)
    return response.text()
  }
  const html = (await Promise.all(pages.map(read))).join('')
  const assets = new Set(html.match(/\/_next\/static\/[^"\\]+/g))
  assert.ok(assets.size > 0, 'The pages name no script')
  await Promise.all([...assets, ...FILES].map(read))
}

/** Spreadsheets, reports and the importers each have a thread, or a package, of their own. */
async function readFiles(admin) {
  const exported = await fetch(`${admin.url}/api/v1/reports/export?workflow=order&format=xlsx`, {
    headers: { authorization: `Bearer ${admin.key}` },
  })
  const { sheets } = await admin.post('/sheets', new Uint8Array(await exported.arrayBuffer()))
  assert.match(JSON.stringify(sheets), /completed/i)

  const diagram = bpmn.definitions(bpmn.process('leave', bpmn.start(), bpmn.end(), bpmn.flow('start', 'end')))
  assert.match(JSON.stringify(await admin.post('/imports/bpmn', diagram)), /leave/)

  const paths = { '/pets': { get: { operationId: 'listPets', responses: {} } } }
  const description = { openapi: '3.0.3', info: { title: 'Pets', version: '1' }, paths }
  assert.match(JSON.stringify(await admin.post('/descriptions/preview', description)), /Pets/)
}
