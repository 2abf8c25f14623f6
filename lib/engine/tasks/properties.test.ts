import fc from 'fast-check'
import { expect, test } from 'vitest'
import { approval, draw, end } from '../../workflow/testing/draw'
import { admin, person, requester, Simulation } from '../testing/simulation'

const emails = [requester.email, ...'abcdef'.split('').map((name) => `${name}@example.test`)]
const email = fc.constantFrom(...emails)
const links = fc.dictionary(email, email)

const setting = fc.record({
  assignees: fc.uniqueArray(fc.constantFrom(...emails, 'group:some'), { minLength: 1, maxLength: 4 }),
  rule: fc.constantFrom('any', 'all', 'sequence', 2),
  escalateTo: fc.uniqueArray(email, { maxLength: 2 }),
  directory: fc.record({
    managers: links,
    substitutes: links,
    groups: fc.record({ some: fc.uniqueArray(email, { minLength: 1 }) }),
  }),
})

const move = fc.record({
  type: fc.constantFrom('approve', 'approve', 'approve', 'reject', 'reassign', 'absent', 'deactivated', 'wait'),
  pick: fc.nat(20),
  to: email,
})

function play(run, { type, pick, to }) {
  const open = run.openTasks[pick % run.openTasks.length]
  const { step, task } = open
  if (type === 'wait') run.pass(3_600_000)
  else if (type === 'approve' || type === 'reject') run.answerTask(open, type)
  else if (type === 'reassign') run.send({ type, step, task, to: person(to), ...admin })
  else run.send({ type: 'hand_over', step, task, to: person(to), because: type })
}

test('however tasks are passed on, the requester has no say, nobody has two, and enough people agree', () => {
  let approvals = 0
  const holds = fc.property(
    setting,
    fc.array(move, { minLength: 5, maxLength: 25 }),
    ({ assignees, directory, ...config }, moves) => {
      const nodes = { vote: approval(assignees, { ...config, escalateAfter: 'PT1H' }), yes: end() }
      const run = new Simulation(draw(nodes, ['start -> vote:approved -> yes']), {}, { directory })
      for (const next of moves) {
        if (run.openTasks.length === 0) break
        play(run, next)
        const holders = run.openTasks.map((task) => task.person.email)
        expect(new Set([requester.email, ...holders]).size).toBe(holders.length + 1)
      }
      // It never waits for nobody.
      expect(run.status === 'running' && run.openTasks.length === 0).toBe(false)
      if (run.status !== 'completed') return

      approvals++
      const voters = run.last('vote').output.answers.map(({ by }) => by.email)
      const approvers = run.last('vote').output.answers.filter(({ decision }) => decision === 'approve')
      const named = assignees.flatMap((assignee) =>
        assignee === 'group:some' && config.rule === 'all' ? directory.groups.some : assignee,
      )
      const people = new Set(named.filter((name) => name !== requester.email && name !== 'group:some'))
      expect(new Set(voters).size).toBe(voters.length)
      const needed = { any: 1, 2: 2, all: people.size, sequence: Math.max(1, people.size) }[config.rule]
      expect(approvers.length).toBeGreaterThanOrEqual(needed)
    },
  )
  fc.assert(holds, { seed: 6, numRuns: 600 })
  expect(approvals).toBeGreaterThan(120)
})
