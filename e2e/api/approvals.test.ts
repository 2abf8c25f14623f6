import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { action, approval, draw, end, form, mapper, subworkflow, trigger } from '../../lib/workflow/testing/draw'
import { eventually } from '../support/api-client'
import { Installation } from '../support/installation'
import { outsideService } from '../support/outside-service'

let studio

beforeAll(async () => {
  studio = await Installation.launch()
})
afterAll(() => studio.remove())

const people = (count) => Promise.all(Array.from({ length: count }, () => studio.addUser()))
const inDays = (days) => new Date(Date.now() + days * 86_400_000).toISOString()
const goAway = (user, substitute, period = {}) =>
  user.api.send('PUT', '/users/me/absence', { until: inDays(1), substitute: substitute.email, ...period })
const change = (user, changes) => studio.admin.send('PATCH', `/users/${user.id}`, changes)
const answerTo = (user, task, body = { decision: 'approve' }) => user.api.send('POST', `/tasks/${task.id}/answer`, body)

function vote(assignees, config = {}) {
  const nodes = {
    vote: approval(
      assignees.map((user) => user.email ?? user),
      config,
    ),
    yes: end('steps.vote.answers'),
    late: end('"late"'),
  }
  return draw(nodes, ['start -> vote:approved -> yes', 'vote:timeout -> late'])
}

async function begin(file, requester = { api: studio.admin }, input = {}) {
  await studio.admin.publish(file)
  return requester.api.start(file, input)
}

const deciders = async (request) =>
  (await studio.admin.settled(request)).output.map(({ by, onBehalfOf }) => [by.email, onBehalfOf?.email])

describe('an answer', () => {
  test('of two at the same instant, or of a double click, counts once, and the loser is told who decided', async () => {
    const [ada, bo] = await people(2)
    const request = await begin(vote([ada, bo]))
    const [adas, bos] = await Promise.all([ada, bo].map(({ api }) => api.taskOn(request)))
    const replies = await Promise.all([answerTo(ada, adas), answerTo(ada, adas), answerTo(bo, bos), answerTo(bo, bos)])
    const [[winner]] = await deciders(request)
    const loser = replies[winner === ada.email ? 2 : 0]
    expect(replies.map(({ status }) => status).sort()).toEqual([200, 409, 409, 409])
    expect(loser.body.error.message).toContain(`${(winner === ada.email ? ada : bo).name} decided it`)
    expect((await studio.admin.steps(request)).filter(({ node }) => node === 'yes')).toHaveLength(1)
  })

  test.each([
    ['expired', { timeout: 'PT1S' }, (request) => studio.admin.settled(request)],
    ['withdrawn', {}, (request) => studio.admin.post(`/requests/${request.id}/withdraw`)],
    [
      'reassigned',
      {},
      async (_, task) => studio.admin.post(`/tasks/${task.id}/reassign`, { to: (await studio.addUser()).email }),
    ],
  ])('to a task that was %s is refused, saying so', async (why, config, close) => {
    const [ada] = await people(1)
    const request = await begin(vote([ada], config))
    const [task] = (await studio.admin.get(`/requests/${request.id}/progress`)).tasks
    await close(request, task)
    const { status, body } = await answerTo(ada, task)
    expect([status, body.error.message]).toEqual([409, expect.stringContaining(why)])
  })
})

describe('managers', () => {
  test('are asked one after another, past one who has left, and the request can be replayed after they have changed', async () => {
    const [rita, gone, ada, bo, cy] = await people(5)
    for (const [user, manager] of [
      [rita, gone],
      [gone, ada],
      [ada, bo],
    ])
      await change(user, { manager: manager.email })
    await change(gone, { active: false })
    const file = vote(['manager', 'manager:2'], { rule: 'sequence' })
    const request = await begin(file, rita)
    await ada.api.answer(request)
    await bo.api.post(`/tasks/${(await bo.api.taskOn(request)).id}/reassign`, { to: cy.email })
    await cy.api.answer(request)
    expect(await deciders(request)).toEqual([
      [ada.email, undefined],
      [cy.email, bo.email],
    ])

    await change(rita, { manager: cy.email })
    expect((await studio.admin.get(`/workflows/${file.key}/replay`)).outcomes.same).toBe(1)
  })

  test('cannot form a circle', async () => {
    const [ada, bo, cy] = await people(3)
    await change(ada, { manager: bo.email })
    await change(bo, { manager: cy.email })
    for (const manager of [ada, cy])
      expect((await change(cy, { manager: manager.email })).body.error.code).toBe('manager_circle')
  })

  test('are brought in by an escalation, also one that comes due during a restart', async () => {
    const [ada, boss] = await people(2)
    await change(ada, { manager: boss.email })
    const file = vote([ada], { escalateAfter: 'PT1S' })
    const request = await begin(file)
    await studio.restart()
    expect(await boss.api.taskOn(request)).toMatchObject({ passage: 'escalated', onBehalfOf: { email: ada.email } })
    await boss.api.answer(request)
    expect(await deciders(request)).toEqual([[boss.email, ada.email]])
    expect((await studio.admin.get(`/workflows/${file.key}/replay`)).outcomes.same).toBe(1)
  })
})

describe('out of the office', () => {
  test('open and new tasks go along the substitutes, until the absence is ended', async () => {
    const [ada, bo, cy] = await people(3)
    const file = vote([ada])
    const before = await begin(file)
    await goAway(bo, cy)
    await goAway(ada, bo)
    for (const request of [before, await studio.admin.start(file)]) {
      expect(await cy.api.taskOn(request)).toMatchObject({ passage: 'absent', onBehalfOf: { email: ada.email } })
    }
    await ada.api.send('DELETE', '/users/me/absence')
    expect((await ada.api.taskOn(await studio.admin.start(file))).onBehalfOf).toBeNull()
  })

  test('an absence that begins later takes the open tasks along then', async () => {
    const [ada, bo] = await people(2)
    await goAway(ada, bo, { from: new Date(Date.now() + 2000).toISOString() })
    const request = await begin(vote([ada]))
    expect((await bo.api.taskOn(request)).passage).toBe('absent')
  })

  test('a circle is refused, unless its people are away at different times', async () => {
    const [ada, bo, cy] = await people(3)
    await goAway(ada, bo)
    await goAway(bo, cy)
    expect((await goAway(cy, ada)).body.error.code).toBe('substitute_circle')
    expect((await goAway(cy, cy)).body.error.code).toBe('substitute_circle')
    expect((await goAway(cy, ada, { from: inDays(2), until: inDays(3) })).status).toBe(200)
  })
})

test("a deactivated person's tasks go to their manager, or wait for an admin with the other votes kept", async () => {
  const [ada, bo, cy, boss, spare] = await people(5)
  await change(bo, { manager: boss.email })
  const request = await begin(vote([ada, bo, cy], { rule: 'all' }))
  await ada.api.answer(request)
  for (const user of [bo, cy]) await change(user, { active: false })
  expect((await studio.admin.settled(request)).error.code).toBe('assignee_gone')

  const orphan = (await studio.admin.get(`/requests/${request.id}/progress`)).tasks.find(
    ({ status }) => status === 'orphaned',
  )
  expect(
    (await studio.admin.send('POST', `/tasks/${orphan.id}/reassign`, { to: ada.email })).body.error.message,
  ).toContain('already has a say')
  await studio.admin.post(`/tasks/${orphan.id}/reassign`, { to: spare.email })
  for (const { api } of [boss, spare]) await api.answer(request)
  expect(await deciders(request)).toEqual([
    [ada.email, undefined],
    [boss.email, bo.email],
    [spare.email, cy.email],
  ])
})

describe('a hidden value', () => {
  const SECRET = 'zebra-4711'
  const fields = [
    { name: 'role', type: 'text' },
    { name: 'salary', type: 'text' },
  ]

  async function everythingSeenBy({ api }, request, file) {
    const { id } = request
    const { steps, tasks } = await studio.admin.get(`/requests/${id}/progress`)
    const paths = [
      ...['', '/steps', '/progress', '/blueprint', '/waiting', '/recording'].map((end) => `/requests/${id}${end}`),
      ...steps.map((step) => `/requests/${id}/steps/${step.id}`),
      ...tasks.map((task) => `/tasks/${task.id}`),
      ...['/tasks', '/requests', `/workflows/${file.key}/replay`],
    ]
    return (await Promise.all(paths.map((path) => api.send('GET', path)))).map(({ text }) => text).join('\n')
  }

  test.each(['member', 'author'])('reaches no %s by any call, before or after it is corrected', async (role) => {
    const [[rita, hr], lead] = await Promise.all([people(2), studio.addUser(role)])
    const file = draw(
      {
        start: trigger(fields),
        copy: mapper('input'),
        review: form([hr.email], { fields: [{ name: 'notes', type: 'text' }], title: 'About {{ input.salary }}' }),
        vote: approval([lead.email], { access: { salary: 'hidden', 'review.notes': 'hidden' } }),
        done: end('[input, steps.review]'),
      },
      ['start -> copy -> review -> vote:approved -> done'],
    )
    const request = await begin(file, rita, { role: 'Engineer', salary: SECRET })
    await answerTo(hr, await hr.api.taskOn(request), { values: { notes: SECRET } })
    await studio.admin.post(`/requests/${request.id}/correct`, {
      values: { salary: `${SECRET}!`, role: 'Architect' },
      reason: 'A typo',
    })
    await lead.api.answer(request)
    await studio.admin.settled(request)

    const seen = await everythingSeenBy(lead, request, file)
    expect(seen).toContain('Architect')
    expect(seen).not.toContain(SECRET)
    expect(await everythingSeenBy({ api: studio.admin }, request, file)).toContain(SECRET)
  })

  test('that an approver has put into the input does not reach the requester, nor by the reason for a retry', async () => {
    const [rita, hr] = await people(2)
    const nodes = {
      start: trigger(fields),
      vote: approval([hr.email], { access: { salary: 'edit' } }),
      confirm: form([rita.email], { access: { salary: 'hidden' } }),
      broken: mapper('1 / 0'),
    }
    const file = draw(nodes, ['start -> vote:approved -> confirm', 'vote:approved -> broken'])
    const request = await begin(file, rita, { role: 'Engineer' })
    await answerTo(hr, await hr.api.taskOn(request), { decision: 'approve', edits: { salary: SECRET } })
    const blocked = (await studio.admin.steps(request)).find(({ status }) => status === 'blocked')
    await studio.admin.post(`/requests/${request.id}/steps/${blocked.id}/retry`, {
      input: { salary: `${SECRET}!` },
      reason: `Not ${SECRET}`,
    })
    const seen = await everythingSeenBy(rita, request, file)
    expect([seen.includes('Engineer'), seen.includes(SECRET)]).toEqual([true, false])
  })

  test("that a sub-workflow hides is not shown in its caller's input either", async () => {
    const [lead] = await people(1)
    const child = draw({ start: trigger(fields), vote: approval([lead.email], { access: { salary: 'hidden' } }) }, [
      'start -> vote',
    ])
    await studio.admin.publish(child)
    const file = draw({ ask: subworkflow(child, '{ role: input.title, salary: input.role }') }, ['start -> ask'])
    const request = await begin(file, undefined, { title: 'Engineer', role: SECRET })
    await lead.api.taskOn(request)
    expect(await everythingSeenBy(lead, request, file)).not.toContain(SECRET)
  })

  test('that a caller hides is not shown to those who are asked in its sub-workflows, however deep', async () => {
    const [lead, technician] = await people(2)
    const inner = draw({ vote: approval([technician.email]) }, ['start -> vote'])
    const outer = draw({ ask: subworkflow(inner, 'input') }, ['start -> ask'])
    for (const called of [inner, outer]) await studio.admin.publish(called)
    const nodes = {
      start: trigger(fields),
      ask: subworkflow(outer, '{ role: input.role }'),
      vote: approval([lead.email], { access: { salary: 'hidden' } }),
    }
    const file = draw(nodes, ['start -> ask -> vote'])
    const request = await begin(file, undefined, { role: 'Engineer', salary: SECRET })
    await technician.api.taskOn(request)

    const seen = await everythingSeenBy(technician, request, file)
    expect(seen).toContain('Engineer')
    expect(seen).not.toContain(SECRET)
  })
})

test('the record keeps the values that each person decided on, through an edit, a send-back and a correction', async () => {
  const [rita, ada, bo] = await people(3)
  const file = draw(
    {
      start: trigger([{ name: 'amount', label: 'Amount', type: 'number', required: true }]),
      vote: approval([ada.email, bo.email], { rule: 'sequence', access: { amount: 'edit' } }),
      done: end('input.amount'),
    },
    ['start -> vote:approved -> done', 'vote:sent_back -> start'],
  )
  const request = await begin(file, rita, { amount: 900 })
  await ada.api.answer(request, 'send_back', 'Too much')
  const returned = await rita.api.get(`/tasks/${(await rita.api.taskOn(request)).id}`)
  expect(returned).toMatchObject({
    values: { amount: 900 },
    sentBack: { comment: 'Too much', by: { email: ada.email } },
  })
  await answerTo(rita, returned, { values: { amount: 500 } })
  await answerTo(ada, await ada.api.taskOn(request), { decision: 'approve', edits: { amount: 450 } })

  const task = await bo.api.taskOn(request)
  expect((await studio.admin.send('POST', `/requests/${request.id}/correct`, { values: { amount: 400 } })).status).toBe(
    422,
  )
  await studio.admin.post(`/requests/${request.id}/correct`, { values: { amount: 400 }, reason: 'A discount' })
  expect((await answerTo(bo, task, { decision: 'approve', revision: task.revision })).body.error.code).toBe(
    'values_changed',
  )
  await bo.api.answer(request)
  expect(await studio.admin.settled(request)).toMatchObject({ input: { amount: 400 }, output: 400 })

  const { tasks, notes } = await rita.api.get(`/requests/${request.id}/progress`)
  const records = await Promise.all(
    tasks.filter(({ node }) => node === 'vote').map(({ id }) => studio.admin.get(`/tasks/${id}`)),
  )
  expect(records.map(({ decision, forms }) => [decision, forms[0].values.amount])).toEqual([
    ['send_back', 900],
    ['approve', 450],
    ['approve', 400],
  ])
  expect(notes.flatMap(({ amendments }) => amendments)).toMatchObject([
    { before: 500, after: 450 },
    { before: 450, after: 400 },
  ])
})

test('a withdrawal runs the clean-up that the version froze, once', async () => {
  const [[rita, ada], service] = await Promise.all([people(2), outsideService()])
  const releasing = (path) =>
    draw({ undo: action({ method: 'DELETE', url: `${service.url}/${path}/{{ input.id }}` }) }, ['start -> undo'], {
      key: 'release',
    })
  await studio.admin.publish(releasing('old'))
  const file = { ...vote([ada]), settings: { onWithdraw: { workflow: 'release', input: '{ id: input.order }' } } }
  const request = await begin(file, rita, { order: 7 })
  await studio.admin.publish(releasing('new'))
  await Promise.all([1, 2].map(() => rita.api.send('POST', `/requests/${request.id}/withdraw`)))
  await eventually(async () => (await rita.api.get(`/requests/${request.id}`)).status === 'withdrawn')
  expect(service.calls.map(({ url }) => url)).toEqual(['/old/7'])
  expect((await rita.api.get(`/requests/${request.id}/progress`)).steps.at(-1).status).toBe('completed')
  expect((await studio.admin.get(`/workflows/${file.key}/replay`)).outcomes.same).toBe(1)
})
