import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { action, draw, end, mapper, script, trigger } from '../../lib/workflow/testing/draw'
import { Installation } from '../support/installation'
import { outsideService } from '../support/outside-service'

let studio
let api
const form = draw({ start: trigger([{ name: 'amount', type: 'number', required: true }]) }, [])

beforeAll(async () => {
  studio = await Installation.launch({ THROUGHLINE_ALLOW_HOSTS: '', THROUGHLINE_MAX_VALUE_MB: '1' })
  api = studio.admin
  await api.publish(form)
})
afterAll(() => studio.remove())

describe('starting a request', () => {
  test.each([
    ['malformed JSON', '{"amount": 1,}', 400, /not valid JSON.*position 13/],
    ['bytes that are not UTF-8', new Uint8Array([0x22, 0xe9, 0x22]), 400, /UTF-8/],
    ['deep nesting', '['.repeat(100_000), 400, /nested more than 100 deep/],
    ['a number that no type holds', '{"amount": 1e999}', 400, /too large/],
    ['a list', '[]', 422, /must be a JSON object/],
    ['a wrong field type', { amount: '12' }, 422, /amount must be a number/],
    ['a missing field', {}, 422, /amount is required/],
    ['a misspelt field', { amount: 1, nite: 'x' }, 422, /no field "nite"/],
    ['a body over the limit', { amount: 'x'.repeat(1_100_000) }, 413, /larger than 1 MB/],
  ])('with %s names the cause and starts nothing', async (_, body, status, message) => {
    const reply = await api.send('POST', `/workflows/${form.key}/requests`, body)
    expect([reply.status, reply.body.error.message]).toEqual([status, expect.stringMatching(message)])
    expect((await api.get(`/requests?workflow=${form.key}`)).items).toEqual([])
  })

  test('with a streamed body is refused once it passes the limit, and the connection serves on', async () => {
    const chunks = new Blob(['"', 'x'.repeat(2_000_000), '"']).stream()
    const reply = await fetch(`${studio.url}/api/v1/workflows/${form.key}/requests`, {
      method: 'POST',
      headers: { authorization: `Bearer ${api.key}` },
      body: chunks,
      duplex: 'half',
    })
    expect([reply.status, (await reply.json()).error.code]).toEqual([413, 'too_large'])
    await Promise.all(Array.from({ length: 5 }, () => api.get('/counts')))
  })

  test('of a draft that was never published is refused', async () => {
    const draft = draw({}, [])
    await api.save(draft)
    expect((await api.send('POST', `/workflows/${draft.key}/requests`)).body.error.code).toBe('not_published')
  })
})

test.each([
  ['/requests?status=done', 422, /status must be "running" or/],
  ['/requests?after=x', 422, /after must be a number/],
  ['/requests?limit=501', 422, /limit must be at most 500/],
  ['/requests/x?wait=301', 422, /wait must be at most 300/],
  ['/requests/%00', 404, /no such request/],
  ['/workflows/%ff', 400, /no valid escape/],
  ['/nothing/here', 404, /no such address/],
])('GET %s names the cause', async (path, status, message) => {
  const reply = await api.send('GET', path)
  expect([reply.status, reply.body.error.message]).toEqual([status, expect.stringMatching(message)])
})

describe('saving a draft', () => {
  test.each([
    [{ format: 2 }, /format must be 1/],
    [{ key: 'another' }, /key is "another"/],
    [{ nodes: [{ id: 'a', kind: 7 }] }, /nodes\.0\.kind \(node "a"\) must be text/],
    [{ edges: [{ from: 'a', too: 'b' }] }, /edges\.0\.to is missing/],
  ])('that is no workflow file (%j) is refused, and the draft is kept', async (change, message) => {
    const reply = await api.send('PUT', `/workflows/${form.key}`, { ...form, ...change })
    expect([reply.status, reply.body.error.message]).toEqual([422, expect.stringMatching(message)])
    expect((await api.get(`/workflows/${form.key}`)).draft).toEqual(form)
  })

  test('that is wrong keeps it whole, and publishing names each node and cause', async () => {
    const wrong = draw({ odd: { kind: 'teleport', config: { to: 'Mars' } }, sum: mapper('1 +') }, [
      'start -> sum',
      'start -> odd',
    ])
    await api.save(wrong)
    expect((await api.get(`/workflows/${wrong.key}`)).draft).toEqual(wrong)
    const { status, body } = await api.send('POST', `/workflows/${wrong.key}/publish`)
    expect([status, body.error.problems]).toMatchObject([
      422,
      [
        { code: 'config', node: 'odd', message: expect.stringContaining('unknown kind "teleport"') },
        { code: 'syntax', node: 'sum' },
      ],
    ])
  })

  test('takes a file as Windows saves it', async () => {
    const file = draw({}, [])
    const saved = `\uFEFF${JSON.stringify(file, null, '\t').replaceAll('\n', '\r\n')}\r\n`
    await api.send('PUT', `/workflows/${file.key}`, saved)
    expect((await api.get(`/workflows/${file.key}`)).draft).toEqual(file)
  })
})

describe('a script', () => {
  test.each([
    ['throws', 'throw new Error("card " + input.card)', 'script_error'],
    ['never ends', 'for (;;) {}', 'script_timeout'],
    ['recurses for ever', 'const down = () => down() + 1; return down()', /^script_/],
    ['returns too much', 'return "x".repeat(2e6)', /too_large|script_result/],
  ])('that %s blocks its step, and the next script runs', async (_, body, code) => {
    const request = await api.run(draw({ code: script(body, { timeout: 'PT1S' }) }, ['start -> code']), {
      card: 'secret-4111',
    })
    expect(request).toMatchObject({ status: 'blocked', error: { node: 'code', code: expect.stringMatching(code) } })
    expect(request.error.message).not.toContain('secret')
    expect(
      (await api.run(draw({ code: script('return 2'), done: end('steps.code') }, ['start -> code -> done']))).output,
    ).toBe(2)
  })
})

test('a call to a loopback address is refused by default, saying how to allow it', async () => {
  const service = await outsideService()
  const { error } = await api.run(draw({ call: action({ url: service.url }) }, ['start -> call']))
  expect(error).toMatchObject({ code: 'host_not_allowed', message: expect.stringContaining('THROUGHLINE_ALLOW_HOSTS') })
  expect(service.calls).toEqual([])
})
