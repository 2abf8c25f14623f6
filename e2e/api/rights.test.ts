import { readFileSync } from 'node:fs'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { action, approval, draw } from '../../lib/workflow/testing/draw'
import { ApiClient } from '../support/api-client'
import { Installation } from '../support/installation'
import { outsideService } from '../support/outside-service'
import { everyCall } from '../support/routes'
import { cookieOf, PASSWORD } from '../support/sign-in'
import { actions, bySecretUrl, everybody, routes } from './rights-table'

const GRANTED = {
  requester: ['start'],
  start: ['start'],
  edit: ['edit'],
  publish: ['publish'],
  status: ['status'],
  operate: ['operate'],
  data: ['data'],
  repairer: ['operate', 'data'],
}

const manifest = JSON.parse(readFileSync('.next/server/server-reference-manifest.json', 'utf8'))
const builtActions = new Map(
  Object.entries(manifest.node).map(([id, { exportedName, workers }]) => [
    exportedName,
    { id, page: Object.keys(workers)[0].replace(/^app|\/\(\w+\)|\/page$/g, '') },
  ]),
)

let studio
let broken
let sharedScene
const people = {}

beforeAll(async () => {
  studio = await Installation.launch()
  broken = await outsideService(() => ({ status: 500 }))
  for (const name of everybody) {
    const person = await studio.addUser(['admin', 'author'].includes(name) ? name : 'member', { password: PASSWORD })
    people[name] = { ...person, cookie: await cookieOf(studio, person) }
  }
  sharedScene = await setScene()
})
afterAll(() => studio.remove())

/** A request with a blocked step and an open task. A call that may change it gets its own. */
async function setScene() {
  const draft = draw({ call: action({ url: broken.url }), ask: approval([people.approver.email]) }, [
    'start -> call',
    'start -> ask',
  ])
  await studio.admin.publish(draft)
  const own = Object.entries(GRANTED).map(([name, rights]) => ({ to: people[name].email, rights }))
  const grants = [{ to: 'everybody', rights: [] }, { to: 'authors', rights: [] }, ...own]
  expect((await studio.admin.send('PATCH', `/workflows/${draft.key}/grants`, { grants })).status).toBe(200)
  const request = await people.requester.api.start(draft, {}, 30)
  const step = (await studio.admin.steps(request)).find(({ status }) => status === 'blocked')
  return { draft, key: draft.key, id: request.id, step: step.id, task: (await people.approver.api.taskOn(request)).id }
}

const fill = (path, scene) =>
  path.replace('/tasks/[id]', '/tasks/[task]').replace(/\[\.*(\w+)\]/g, (_, name) => scene[name] ?? name)

/** The scene's workflow, request and task exist, so to be told otherwise is a refusal. */
function isRefusal(error) {
  if (error?.code === 'not_found') return /\b(workflow|request|task)\b/.test(error.message)
  return ['unauthenticated', 'forbidden'].includes(error?.code)
}

/** Those who should be refused go first, while nothing has changed. */
async function expectOnly(named, errorFor) {
  const expected = named.split(' ').filter(Boolean)
  const passed = []
  for (const name of [...[...everybody, 'signedOut'].filter((name) => !expected.includes(name)), ...expected]) {
    const error = await errorFor(people[name] ?? {})
    expect(error?.code, name).not.toBe('internal_error')
    if (!isRefusal(error)) passed.push(name)
  }
  expect(passed.join(' ')).toBe(expected.join(' '))
}

test('the table lists every route and every server action', () => {
  expect([...Object.keys(routes), ...bySecretUrl].sort()).toEqual(
    everyCall()
      .map((call) => call.join(' '))
      .sort(),
  )
  expect(Object.keys(actions).sort()).toEqual([...builtActions.keys()].sort())
})

test.each(Object.entries(routes))('%s is open to those who may, and nobody else', async (call, [named, bodyOf]) => {
  const [method, path] = call.split(' ')
  const mayChangeScene = method !== 'GET' && /^\/(workflows|requests|tasks|blocked)\//.test(path)
  const scene = mayChangeScene ? await setScene() : sharedScene
  await expectOnly(named, async ({ api = new ApiClient(studio.url, 'tl_not-a-key') }) => {
    const { status, body } = await api.send(method, fill(path, scene), bodyOf?.(scene))
    return status >= 400 ? body.error : undefined
  })
  expect((await new ApiClient(studio.url, null).send(method, fill(path, scene))).status).toBe(401)
})

test.each(Object.entries(actions))(
  '%s is open to those who may, and nobody else',
  async (name, [named, argumentsOf]) => {
    const { id, page } = builtActions.get(name)
    const scene = await setScene()
    await expectOnly(named, async ({ cookie = '' }) => {
      const response = await fetch(studio.url + fill(page, scene), {
        method: 'POST',
        headers: { 'next-action': id, origin: studio.url, cookie },
        body: JSON.stringify(argumentsOf(scene)),
      })
      return JSON.parse(/\{"ok":.*/.exec(await response.text())[0]).error
    })
  },
)

test('a request does not exist to somebody who may not see it, and who only sees it is refused as such', async () => {
  const scene = await setScene()
  for (const [method, path] of everyCall().filter(([, path]) => /^\/(requests|tasks)\/\[id\]/.test(path))) {
    expect((await people.publish.api.send(method, fill(path, scene))).status, `${method} ${path}`).toBe(404)
    const { status } = await people.status.api.send(method, fill(path, scene))
    expect(status, `${method} ${path}`).toBe(routes[`${method} ${path}`][0].includes('status') ? 200 : 403)
  }
})
