import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { approval, decision, draw, end, mapper, stop, subworkflow } from '../../lib/workflow/testing/draw'
import { Installation } from '../support/installation'

let studio
let api
beforeAll(async () => {
  studio = await Installation.launch()
  api = studio.admin
})
afterAll(() => studio.remove())

const callerOf = (child) => draw({ sub: subworkflow(child), done: end('steps.sub') }, ['start -> sub -> done'])

describe('a sub-workflow', () => {
  test('is frozen with its parent, which is shown as outdated until it is published again', async () => {
    const edition = (word) => draw({ done: end(`"${word}"`) }, ['start -> done'], { key: 'greeting', name: 'Greeting' })
    const parent = callerOf(edition())
    await api.publish(edition('hello'))
    await api.publish(parent)

    expect((await api.publish(edition('hi'))).outdatedCallers).toMatchObject([{ workflow: parent.key, usedVersion: 1 }])
    expect(await api.get(`/workflows/${parent.key}`)).toMatchObject({
      hasUnpublishedChanges: false,
      hasOutdatedParts: true,
    })
    expect((await api.start(parent, {}, 30)).output).toBe('hello')

    expect(await api.run(parent)).toMatchObject({ version: 2, output: 'hi' })
    expect((await api.get('/workflows/greeting/dependencies')).usedBy).toMatchObject([
      { usedVersion: 2, isOutdated: false },
    ])
    await api.post(`/workflows/${parent.key}/rollback`, { version: 1 })
    expect((await api.start(parent, {}, 30)).output).toBe('hello')
  })

  test('has its tasks and steps listed under the request, nested', async () => {
    const boss = await studio.addUser()
    const child = draw({ ask: approval([boss.email]) }, ['start -> ask'])
    const parent = callerOf(child)
    await api.publish(child)
    await api.publish(parent)
    const request = await api.start(parent)

    const { waitingForMe } = await boss.api.get(`/requests/${request.id}/progress`)
    expect(waitingForMe).toMatchObject([{ step: { node: 'ask', within: `${child.key}@1` }, under: [{ name: 'sub' }] }])
    await boss.api.answer(request)
    expect((await api.settled(request)).status).toBe('completed')
  })

  test('that runs away is an alert for admins, until one dismisses it', async () => {
    const child = draw({ a: mapper(), more: decision({ yes: 'true' }), no: stop() }, [
      'start -> a -> more:yes -> a',
      'more:default -> no',
    ])
    await api.publish(child)
    const request = await api.run(callerOf(child))
    expect(request.error.code).toBe('child_overridden')

    const { items } = await api.get('/alerts')
    expect(items).toMatchObject([{ request: { id: request.id }, workflow: child.key, nodeName: 'a' }])
    await api.send('DELETE', `/alerts/${items[0].id}`)
    expect((await api.get('/counts')).alerts).toBe(0)
  })
})

describe('a shared module', () => {
  const saveModule = (name, code, revision = undefined) => api.send('PUT', `/modules/${name}`, { code, revision })
  const running = (code) =>
    draw({ code: { kind: 'function', config: { code } }, done: end('steps.code') }, ['start -> code -> done'])

  test('is frozen at publish, with the modules that it imports', async () => {
    await saveModule('rates', 'export const VAT: number = 20')
    await saveModule(
      'money',
      'import { VAT } from "rates"\nexport const gross = (net: number) => net + (net * VAT) / 100',
    )
    const file = running('import { gross } from "money"\nexport const execute = ({ input }) => gross(input.net)')
    expect((await api.run(file, { net: 100 })).output).toBe(120)

    expect((await saveModule('rates', 'export const VAT = 25')).body.usedBy).toMatchObject([
      { workflow: file.key, isOutdated: true },
    ])
    expect((await api.start(file, { net: 100 }, 30)).output).toBe(120)
    expect(await api.run(file, { net: 100 })).toMatchObject({ version: 2, output: 125 })
    expect((await api.send('DELETE', '/modules/rates')).body.error.code).toBe('module_in_use')
  })

  test('keeps nothing from one run to the next', async () => {
    await saveModule('counter', 'let count = 0\nexport const next = () => ++count')
    const file = running('import { next } from "counter"\nexport const execute = () => next()')
    expect([(await api.run(file)).output, (await api.run(file)).output]).toEqual([1, 1])
  })

  test('that throws is named in the detail, with its line', async () => {
    await saveModule('strict', '\nexport function demand() { throw new Error("no") }')
    const { error } = await api.run(
      running('import { demand } from "strict"\n\nexport function execute() { demand() }'),
    )
    expect(error).toMatchObject({ message: 'The script failed on line 3', detail: expect.stringContaining('strict:2') })
  })

  test('is not saved with a syntax error, or over a newer one', async () => {
    await saveModule('dates', 'export const a = 1', 0)
    expect((await saveModule('dates', 'export const = ')).body.error.message).toContain('line 1')
    expect((await saveModule('dates', 'export const a = 2', 0)).status).toBe(412)
    expect((await api.get('/modules/dates')).code).toBe('export const a = 1')
  })
})
