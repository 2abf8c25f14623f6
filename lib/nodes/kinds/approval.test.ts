import { expect, test } from 'vitest'
import { requester, Simulation } from '../../engine/testing/simulation'
import { approval, draw, end } from '../../workflow/testing/draw'

const three = ['ada@example.test', 'bo@example.test', 'cy@example.test']

const asking = (assignees, config = {}, routes = []) =>
  new Simulation(
    draw({ vote: approval(assignees, config), yes: end('steps.vote') }, ['start -> vote:approved -> yes', ...routes]),
  )

test.each([
  ['any', ['approve'], 'completed'],
  ['any', ['reject'], 'rejected'],
  ['all', ['approve', 'approve'], 'running'],
  ['all', ['approve', 'approve', 'approve'], 'completed'],
  ['all', ['approve', 'reject'], 'rejected'],
  [1, ['reject', 'reject'], 'running'],
  [2, ['approve', 'reject', 'approve'], 'completed'],
  [2, ['reject', 'reject'], 'rejected'],
])('under the rule %s, three people answering %j leave the request %s', (rule, decisions, status) => {
  const run = asking(three, { rule })
  for (const decision of decisions) run.answer('vote', decision)
  expect(run.status).toBe(status)
  expect(run.openTasks.length).toBe(status === 'running' ? 3 - decisions.length : 0)
})

test('its output says who answered what, in the order that they did', () => {
  const run = asking(three, { rule: 2 })
  run.answer('vote', 'approve', three[2])
  run.answer('vote', 'approve', three[0])
  expect(run.closing.output).toMatchObject({
    decision: 'approved',
    answers: [{ by: { email: three[2] }, comment: 'approve from cy' }, { by: { email: three[0] } }],
  })
})

test('nobody can vote twice', () => {
  const run = asking(three, { rule: 2 })
  const task = run.taskAt('vote')
  run.answerTask(task, 'approve')
  expect(run.answerTask(task, 'approve')).toMatchObject({ code: 'task_closed' })
})

test('sending back is not offered without an edge for it', () => {
  expect(asking(three).answer('vote', 'send_back')).toMatchObject({ code: 'decision_not_offered' })
})

test('an answer after the deadline is refused, even before the timer has fired', () => {
  const run = asking(three, { timeout: 'PT1S' })
  run.now += 1000
  expect(run.answer('vote')).toEqual({ code: 'task_closed', message: 'This task has expired.' })
})

test('a timeout with no edge blocks the step, and a retry asks again with new tasks', () => {
  const run = asking(three, { timeout: 'PT1S' })
  const expired = run.taskAt('vote')
  run.pass(1000)
  expect([run.standing.blockedBy.code, run.openTasks]).toEqual(['timeout', []])
  run.repair('retry', 'vote')
  expect(run.openTasks.length).toBe(3)
  expect(run.answerTask(expired, 'approve')).toMatchObject({ code: 'task_closed' })
})

test.each([
  ['nobody exists', ['nobody@example.test'], {}, 'no_assignee'],
  ['one of "all" does not exist', [three[0], 'nobody@example.test'], { rule: 'all' }, 'no_assignee'],
  ['there are fewer people than approvals needed', three, { rule: 4 }, 'too_few_assignees'],
  ['only the requester would be asked', [requester.email], {}, 'no_assignee'],
])('it blocks, and approves nothing, when %s', (_, assignees, config, code) => {
  expect(asking(assignees, config).standing.blockedBy).toMatchObject({ code, node: 'vote' })
})

test('the requester is asked only if the author allows it', () => {
  const askedUnder = (config) => asking([requester.email, three[0]], config).openTasks.map((task) => task.person.email)
  expect(askedUnder({})).toEqual([three[0]])
  expect(askedUnder({ allowRequester: true })).toEqual([requester.email, three[0]])
})
