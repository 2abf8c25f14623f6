import { afterAll, beforeAll, expect, test } from 'vitest'
import { limits } from '../../lib/limits'
import {
  approval,
  decision,
  draw,
  end,
  forEach,
  form,
  inside,
  mapper,
  script,
  subworkflow,
  trigger,
} from '../../lib/workflow/testing/draw'
import { eventually } from '../support/api-client'
import { Installation } from '../support/installation'

let studio
let requester
beforeAll(async () => {
  studio = await Installation.launch()
  requester = await studio.addUser('member', { name: 'Rita Requester' })
})
afterAll(() => studio.remove())

const start = trigger([
  { name: 'item', type: 'text' },
  { name: 'amount', type: 'number' },
])
const hidden = (name, node) => ({ ...node, name, hidden: true })

/** Gives the request and the task that it makes for `person`. */
async function ask(person, file, input = {}) {
  const request = await requester.api.start(file, input)
  return { request, task: await person.api.taskOn(request) }
}

async function publish(node, extra = {}) {
  const file = draw({ start, ask: node }, ['start -> ask'], extra)
  await studio.admin.publish(file)
  return file
}

/** The numbers of the requests, read one task at a time. */
async function listed({ api }, query) {
  const numbers = []
  for (let after = ''; after !== null; ) {
    const { items, next } = await api.get(`/tasks?${query}&limit=1&after=${after}`)
    numbers.push(...items.map(({ requestNumber }) => requestNumber))
    after = next
  }
  return numbers
}

test('the inbox filters and sorts across pages, and its search reaches no request data', async () => {
  const me = await studio.addUser()
  const later = await publish(approval([me.email], { timeout: 'P9D', title: 'Buy {{ input.item }}' }), {
    name: 'Desks',
  })
  const soon = await publish(approval([me.email], { timeout: 'PT5H' }))
  const never = await publish(form([me.email], { fields: [{ name: 'note', type: 'text' }] }))
  const asked = []
  for (const file of [never, later, never, soon]) asked.push(await ask(me, file, { item: 'walnut', amount: 5 }))
  const [a, b, c, d] = asked.map(({ request }) => request.number)

  expect(await listed(me, '')).toEqual([a, b, c, d])
  expect(await listed(me, 'sort=newest')).toEqual([d, c, b, a])
  expect(await listed(me, 'sort=due')).toEqual([d, b, a, c])
  expect(await listed(me, 'due=soon')).toEqual([d])
  expect(await listed(me, 'due=overdue')).toEqual([])
  expect(await listed(me, 'kind=form')).toEqual([a, c])
  expect(await listed(me, 'kind=approval')).toEqual([b, d])
  expect(await listed(me, `workflow=${soon.key}`)).toEqual([d])
  expect(await listed(me, 'q=desks')).toEqual([b])
  expect(await listed(me, `q=%23${c}`)).toEqual([c])
  expect(await listed(me, 'q=rita')).toEqual([a, b, c, d])
  expect(await listed(me, 'q=walnut')).toEqual([])
  expect((await me.api.send('GET', '/tasks?after=99999999999')).status).toBe(422)

  await me.api.answer(asked[3].request)
  await requester.api.post(`/requests/${asked[0].request.id}/withdraw`, {})
  expect(await listed(me, 'status=done')).toEqual([a, d])
})

test('a bulk approval gives a result for each task, and approves only the values that were listed', async () => {
  const [me, other] = [await studio.addUser(), await studio.addUser()]
  const mine = await publish(approval([me.email]))
  const changed = await ask(me, mine, { amount: 5 })
  const withForm = await ask(me, await publish(form([me.email], { fields: [{ name: 'note', type: 'text' }] })))
  const theirs = await ask(other, await publish(approval([other.email])))
  const plain = await ask(me, mine)
  await studio.admin.post(`/requests/${changed.request.id}/correct`, { values: { amount: 5000 }, reason: 'Typo' })

  const tasks = [changed, withForm, theirs, plain, plain].map(({ task: { id, revision } }) => ({ id, revision }))
  const { results } = await me.api.post('/tasks/approve', { tasks, comment: 'All fine' })
  const codes = results.map(({ error }) => error?.code ?? 'approved')
  expect(codes).toEqual(['values_changed', 'decision_not_offered', 'not_found', 'approved', 'task_closed'])
  expect(await me.api.get(`/tasks/${plain.task.id}`)).toMatchObject({ decision: 'approve', comment: 'All fine' })
  expect(await me.api.taskOn(changed.request)).toMatchObject({ revision: 1, highlights: [{ value: 5000 }] })

  const tooMany = Array(limits.tasksPerBulkCall + 1).fill(tasks[0])
  for (const refused of [tooMany, [], [{ id: plain.task.id }]]) {
    expect((await me.api.send('POST', '/tasks/approve', { tasks: refused })).status).toBe(422)
  }
})

test('a hidden value reaches no list, outlook or amendment of the person it is hidden from', async () => {
  const [me, chief] = [await studio.addUser(), await studio.addUser('member', { name: 'Chief' })]
  const nodes = {
    start,
    ask: approval([me.email], { access: { amount: 'hidden' } }),
    size: decision({ large: 'input.amount > 500' }),
    sign: approval([chief.email]),
    done: end(),
  }
  const file = draw(nodes, ['start -> ask:approved -> size:large -> sign:approved -> done', 'size:default -> done'])
  await studio.admin.publish(file)
  const { request, task } = await ask(me, file, { item: 'walnut', amount: 731.25 })
  await studio.admin.post(`/requests/${request.id}/correct`, { values: { amount: 842.75 }, reason: 'It is 842.75' })

  const ofRequest = ['', '/progress', '/blueprint', '/steps', '/waiting'].map((end) => `/requests/${request.id}${end}`)
  const replies = await Promise.all(
    ['/tasks', `/tasks/${task.id}`, '/requests', ...ofRequest].map((path) => me.api.get(path)),
  )
  expect(JSON.stringify(replies)).not.toMatch(/731\.25|842\.75|amount/)
  expect(task.highlights).toMatchObject([{ field: { name: 'item' }, value: 'walnut' }])

  const progressOf = ({ api }) => api.get(`/requests/${request.id}/progress`)
  expect((await progressOf(me)).next).toMatchObject([{ type: 'depends' }, { type: 'end' }])
  const { next, notes } = await progressOf(requester)
  expect(next).toMatchObject([{ type: 'step', who: ['Chief'] }, { type: 'end' }])
  expect(notes[0].amendments).toMatchObject([{ before: 731.25, after: 842.75, field: { type: 'number' } }])
})

test('hidden nodes are left out for participants, even after a move, and their trouble still shows', async () => {
  const me = await studio.addUser()
  const child = draw({ inner: { ...mapper(), name: 'Backstage inner' } }, ['start -> inner'], { name: 'Backstage' })
  await studio.admin.publish(child)
  const shown = draw({ inner: { ...mapper(), name: 'In plain sight' } }, ['start -> inner'])
  await studio.admin.publish(shown)
  const nodes = {
    call: subworkflow(shown),
    backstage1: hidden('Backstage call', subworkflow(child)),
    ask: hidden('Sign', approval([me.email])),
    backstage2: hidden('Backstage loop', forEach('[1]')),
    ...inside('backstage2', { backstage3: script('throw new Error("no")') }),
  }
  const rest = 'call -> ask:approved -> backstage2:body -> backstage3'
  const file = draw(nodes, [`start -> backstage1 -> ${rest}`], { name: 'First' })
  await studio.admin.publish(file)
  const { request, task } = await ask(me, file)

  const paths = ['', '/progress', '/blueprint', '/steps', '/waiting'].map((end) => `/requests/${request.id}${end}`)
  const toldTo = async (api) => JSON.stringify(await Promise.all([...paths, '/requests'].map((path) => api.get(path))))
  expect(await toldTo(requester.api)).not.toMatch(/backstage/i)
  expect(await toldTo(studio.admin)).toMatch(/Backstage inner/)
  expect((await requester.api.steps(request)).map(({ name }) => name)).toEqual([
    'start',
    'call',
    'start',
    'In plain sight',
    'Sign',
  ])

  const { backstage1: _, ...kept } = nodes
  await studio.admin.publish(draw(kept, [`start -> ${rest}`], { key: file.key, name: 'Second' }))
  await studio.admin.post(`/requests/${request.id}/move`, { version: 2 })
  expect(await me.api.taskOn(request)).toMatchObject({ id: task.id, workflowName: 'Second' })
  await me.api.answer(request)
  expect((await requester.api.settled(request)).status).toBe('blocked')

  expect(await toldTo(requester.api)).not.toMatch(/backstage/i)
  const { steps, blocked, waiting } = await requester.api.get(paths[1])
  expect(steps.at(-1)).toMatchObject({ name: 'Automatic step', status: 'blocked' })
  expect(blocked).toMatchObject([{ step: { name: 'Automatic step' } }])
  expect(waiting.reasons[0].sentence).toContain('“Automatic step” is blocked')
  expect((await requester.api.steps(request)).at(-1)).toMatchObject({ name: 'Automatic step', status: 'blocked' })
})

test('comments come back exactly, are limited in length, and are erased with their request', async () => {
  const me = await studio.addUser()
  const { request } = await ask(me, await publish(approval([me.email])))
  const path = `/requests/${request.id}/comments`
  const text = '<b>{{ 1 + 1 }}</b>\n\u0000 \ud800'
  await me.api.post(path, { text })
  await requester.api.post(path, { text: 'Yes' })
  expect((await me.api.get(path)).items).toMatchObject([{ by: { id: me.id }, text }, { text: 'Yes' }])
  for (const refused of [' ', 'x'.repeat(limits.commentLength + 1)]) {
    expect((await me.api.send('POST', path, { text: refused })).status).toBe(422)
  }

  await me.api.answer(request)
  await studio.admin.settled(request)
  await studio.admin.send('DELETE', `/requests/${request.id}`)
  expect(await studio.askDatabase('SELECT COUNT(*) FROM "Comment"')).toBe(0)
})

test('lists say who has a request, what I started last, and whose task was orphaned', async () => {
  const [me, other] = [await studio.addUser(), await studio.addUser()]
  const file = await publish(approval([me.email, other.email], { rule: 'all' }))
  const { request, task } = await ask(me, file)
  const found = async ({ api }, query) => (await api.get(`/requests?workflow=${file.key}&${query}`)).items
  expect(await found(me, 'asked=me&state=open')).toMatchObject([
    { myTask: task.id, holders: [{ id: me.id }, { id: other.id }] },
  ])
  expect(await found(requester, 'requester=me')).toMatchObject([{ myTask: null }])
  expect([await found(requester, 'asked=me'), await found(me, 'state=closed')]).toEqual([[], []])

  const usedBy = async ({ api }) => (await api.get('/forms')).items.find(({ key }) => key === file.key).lastStartedAt
  expect([await usedBy(requester), await usedBy(me)]).toEqual([request.createdAt, null])

  await studio.admin.send('PATCH', `/users/${other.id}`, { active: false })
  const { orphans } = await eventually(async () => (await studio.admin.get(`/blocked?workflow=${file.key}`)).items[0])
  expect(orphans).toMatchObject([{ assignee: { id: other.id }, canReassign: true }])
})
