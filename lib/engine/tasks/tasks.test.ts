import { describe, expect, test } from 'vitest'
import { checkWorkflow } from '../../checks'
import {
  action,
  approval,
  draw,
  end,
  form,
  inside,
  mapper,
  subworkflow,
  sync,
  trigger,
} from '../../workflow/testing/draw'
import { Library } from '../../workflow/testing/library'
import { admin, person, requester, Simulation } from '../testing/simulation'

const [ada, bo, cy, di, ed] = ['ada', 'bo', 'cy', 'di', 'ed'].map((name) => `${name}@example.test`)
const HOUR = 3_600_000

function voting(assignees, config = {}, { input = {}, settings = {}, ...options } = {}) {
  const nodes = { vote: approval(assignees, config), yes: end('steps.vote.answers'), late: end('"late"') }
  return new Simulation(
    draw(nodes, ['start -> vote:approved -> yes', 'vote:timeout -> late'], { settings }),
    input,
    options,
  )
}

const holders = (run) =>
  run.openTasks.map(({ person, onBehalfOf }) => (onBehalfOf ? `${person.name} for ${onBehalfOf.name}` : person.name))
const reminded = (run) => run.events.filter(({ type }) => type === 'task_reminded').map(({ at }) => at)

function passOn(run, from, instruction) {
  const { step, task } = run.taskAt('vote', from)
  return run.send({ step, task, ...instruction })
}
const reassign = (run, from, to) => passOn(run, from, { type: 'reassign', to: person(to), ...admin })
const deactivate = (run, email, manager) =>
  passOn(run, email, { type: 'hand_over', because: 'deactivated', to: manager ? person(manager) : null })

describe('assignees', () => {
  const directory = { managers: { [requester.email]: ada, [ada]: bo }, groups: { finance: [cy, di] } }

  test.each([
    [['manager'], ['ada']],
    [['manager:2'], ['bo']],
    [
      ['group:finance', cy],
      ['cy', 'di'],
    ],
    [['{{ input.list }}'], ['ed', 'cy', 'di']],
    [['{{ { email: input.list[0] } }}'], ['ed']],
    [['{{ "e" }}d@example.test'], ['ed']],
  ])('%j asks %j', (assignees, names) => {
    expect(holders(voting(assignees, {}, { directory, input: { list: [ed, 'group:finance'] } }))).toEqual(names)
  })

  test('a chain of managers that is too short asks nobody lower down', () => {
    expect(voting(['manager:3'], {}, { directory }).standing.blockedBy.code).toBe('no_assignee')
  })
})

describe('one after another', () => {
  const sequence = (assignees, directory = {}) => voting(assignees, { rule: 'sequence' }, { directory })

  test('asks each in turn, and any one of a group', () => {
    const run = sequence([ada, 'group:finance', bo], { groups: { finance: [cy, di] } })
    const turns = [ada, di, bo].map((email) => {
      const asked = holders(run)
      run.answer('vote', 'approve', email)
      return asked
    })
    expect([turns, run.status]).toEqual([[['ada'], ['cy', 'di'], ['bo']], 'completed'])
  })

  test('ends at the first no, and asks nobody after it', () => {
    const run = sequence([ada, bo])
    run.answer('vote', 'reject')
    expect([run.status, run.events.filter(({ type }) => type === 'task_opened').length]).toEqual(['rejected', 1])
  })

  test('asks nobody twice, nor the requester', () => {
    const run = sequence([ada, requester.email, bo, ada])
    run.answer('vote', 'approve', ada)
    run.answer('vote', 'approve', bo)
    expect(run.closing.output).toHaveLength(2)
  })

  test('goes by who is away when their turn comes, and blocks for one who has left by then', () => {
    const directory = { groups: { audit: [di] } }
    const run = sequence([ada, bo, 'group:audit'], directory)
    directory.substitutes = { [bo]: cy }
    run.answer('vote')
    expect(holders(run)).toEqual(['cy for bo'])
    directory.groups = {}
    run.answer('vote')
    expect(run.standing.blockedBy.code).toBe('no_assignee')
  })

  test('never passes over a turn that nobody has approved, and a retry then keeps the earlier votes', () => {
    const directory = { groups: { audit: [requester.email, cy] } }
    const run = sequence([ada, 'group:audit'], directory)
    directory.groups = { audit: [requester.email] }
    run.answer('vote')
    expect(run.standing.blockedBy.code).toBe('no_assignee')
    directory.groups = { audit: [di] }
    run.repair('retry', 'vote')
    run.answer('vote', 'approve', di)
    expect(run.closing.output.map(({ by }) => by.email)).toEqual([ada, di])
  })

  test('one answer does not fill both the turn that it was given for and that of its giver', () => {
    const run = sequence([ada, 'group:finance'], { groups: { finance: [ada, cy] } })
    reassign(run, ada, cy)
    run.answer('vote')
    expect([run.status, holders(run)]).toEqual(['running', ['ada']])
  })

  test('a substitute cannot use up a later turn of their own', () => {
    expect(holders(sequence([ada, bo], { substitutes: { [ada]: bo } }))).toEqual(['ada'])
  })
})

describe('a substitute', () => {
  test('answers for the one who is away, and the record says so', () => {
    const run = voting([ada], {}, { directory: { substitutes: { [ada]: bo } } })
    run.answer('vote')
    expect(run.closing.output).toMatchObject([
      { by: { email: bo }, onBehalfOf: { email: ada }, at: new Date(run.now).toISOString() },
    ])
  })

  test.each([
    ['has a vote already', { [ada]: bo }, ['ada', 'bo', 'cy']],
    ['stands in for two', { [ada]: di, [bo]: di }, ['di for ada', 'bo', 'cy']],
    ['made the request', { [ada]: requester.email }, ['ada', 'bo', 'cy']],
  ])('gets no second say if they %s', (_, substitutes, expected) => {
    expect(holders(voting([ada, bo, cy], { rule: 2 }, { directory: { substitutes } }))).toEqual(expected)
  })
})

describe('reminders, escalation and deadlines', () => {
  test('reminders go to those who have not answered, keep the task, and stop', () => {
    const run = voting([ada, bo], { rule: 'all', remindEvery: 'PT1H' })
    const task = run.taskAt('vote', bo)
    run.answer('vote', 'approve', ada)
    run.pass(100 * HOUR)
    expect(run.events.filter(({ type }) => type === 'task_reminded').map((event) => event.task)).toEqual(
      Array(10).fill(task.task),
    )
    expect(run.answerTask(task, 'approve')).toBeUndefined()
  })

  test('those missed in an outage come as one', () => {
    const run = voting([ada], { remindEvery: 'PT1H' })
    run.now += 5 * HOUR
    run.send({ type: 'wake' })
    expect([reminded(run).length, run.standing.wakeAt]).toEqual([1, run.now + HOUR])
  })

  test('all three count working hours, over a weekend, a holiday and a change of the clocks', () => {
    const calendar = { timeZone: 'Europe/Berlin', holidays: ['2027-03-29'] }
    const config = { workingHours: true, remindEvery: 'PT6H', escalateAfter: 'P1D', escalateTo: [bo], timeout: 'PT10H' }
    const run = voting([ada], config, { settings: { calendar }, now: Date.parse('2027-03-26T13:00+01:00') })
    run.pass(7 * 24 * HOUR)
    const timeOf = (isIt) => run.events.findLast(isIt).at
    expect([
      ...reminded(run),
      timeOf(({ type }) => type === 'task_opened'),
      timeOf(({ type }) => type === 'request_closed'),
    ]).toEqual(['11:00', '13:00', '15:00'].map((time) => Date.parse(`2027-03-30T${time}+02:00`)))
    expect(run.closing.output).toBe('late')
  })

  test('escalation brings in the managers of those who are late, and each seat still gives one vote', () => {
    const directory = { managers: { [ada]: di, [bo]: ed, [cy]: ed } }
    const run = voting([ada, bo, cy], { rule: 'all', escalateAfter: 'PT1H' }, { directory })
    run.answer('vote', 'approve', ada)
    run.pass(HOUR)
    expect(holders(run)).toEqual(['bo', 'cy', 'ed for bo'])
    const overtaken = run.taskAt('vote', bo)
    run.answer('vote', 'approve', ed)
    expect(run.answerTask(overtaken, 'approve').code).toBe('task_closed')
    expect([run.status, holders(run)]).toEqual(['running', ['cy']])
  })

  test('escalation never goes to the requester, and with nobody to go to the step keeps its deadline', () => {
    const run = voting(
      [ada],
      { escalateAfter: 'PT1H', timeout: 'PT3H' },
      { directory: { managers: { [ada]: requester.email } } },
    )
    run.pass(2 * HOUR)
    expect(holders(run)).toEqual(['ada'])
    run.pass(HOUR)
    expect(run.closing.output).toBe('late')
  })

  test('the timers of one pass are ignored in the next', () => {
    const config = { timeout: 'PT3H', remindEvery: 'PT2H', escalateAfter: 'PT150M', escalateTo: [bo] }
    const run = new Simulation(
      draw({ fill: form([cy]), vote: approval([ada], config) }, ['start -> fill -> vote:sent_back -> fill']),
    )
    run.submit('fill', {})
    run.pass(1.5 * HOUR)
    run.answer('vote', 'send_back')
    run.submit('fill', {})
    run.pass(1.9 * HOUR)
    expect([run.status, holders(run), reminded(run)]).toEqual(['running', ['ada'], []])
  })

  test('a nudge reminds at once, and not again within the hour', () => {
    const run = voting([ada])
    const nudge = () => run.send({ type: 'nudge', step: run.last('vote').step, by: requester })?.code
    expect([nudge(), nudge(), run.pass(HOUR), nudge(), reminded(run).length]).toEqual([
      undefined,
      'nudged_recently',
      undefined,
      undefined,
      2,
    ])
  })
})

describe('passing a task on', () => {
  test('closes it with the reason, and keeps whose it was however often it moves', () => {
    const run = voting([ada])
    const first = run.taskAt('vote')
    reassign(run, ada, bo)
    reassign(run, bo, cy)
    expect(holders(run)).toEqual(['cy for ada'])
    expect(run.answerTask(first, 'approve').code).toBe('task_closed')
    expect(run.events.find(({ type }) => type === 'task_dropped').reason).toBe('It was reassigned to bo')
    reassign(run, cy, ada)
    expect(holders(run)).toEqual(['ada'])
  })

  test.each([requester.email, bo, cy, ada])('to %s is refused', (to) => {
    const run = voting([ada, bo, cy], { rule: 'all' })
    run.answer('vote', 'approve', bo)
    expect(reassign(run, ada, to).code).toBe('cannot_reassign')
  })

  test('of someone who has left goes to their manager, or is dropped where others can still answer', () => {
    const run = voting([ada, bo])
    deactivate(run, ada, cy)
    deactivate(run, bo)
    expect([run.status, holders(run)]).toEqual(['running', ['cy for ada']])
  })

  test('with nobody to take it, blocks the step until an admin reassigns it, and loses no vote', () => {
    const run = voting([ada, bo], { rule: 'all', timeout: 'PT2H' })
    run.answer('vote', 'approve', ada)
    deactivate(run, bo, ada)
    expect(run.standing.blockedBy.code).toBe('assignee_gone')
    reassign(run, bo, cy)
    expect([run.status, run.standing.wakeAt]).toEqual(['running', run.now + 2 * HOUR])
    run.answer('vote')
    expect(run.closing.output).toHaveLength(2)
  })

  test.each([
    ['is reassigned to them', (run) => reassign(run, bo, bo)],
    ['is answered by them', (run) => run.answer('vote', 'approve', bo)],
  ])('of someone who is back again unblocks the step when it %s', (_, act) => {
    const run = voting([ada, bo], { rule: 'all', timeout: 'PT1H' })
    deactivate(run, bo)
    act(run)
    expect([run.status, run.standing.wakeAt]).toEqual(['running', run.now + HOUR])
  })

  test('a retry of such a step closes its tasks before it asks again', () => {
    const run = voting([ada, bo], { rule: 'all' })
    deactivate(run, bo)
    run.repair('retry', 'vote')
    expect(holders(run)).toEqual(['ada', 'bo'])
  })
})

const fields = [
  { name: 'amount', type: 'number', required: true, max: 1000 },
  { name: 'salary', type: 'number' },
]

describe('a send-back', () => {
  test('to an Input brings its form back filled in, with the comment, also by a detour', () => {
    const run = new Simulation(
      draw({ fill: form([bo], { fields }), vote: approval([ada]), log: mapper() }, [
        'start -> fill -> vote:sent_back -> log -> fill',
      ]),
    )
    expect(run.taskAt('fill')).toMatchObject({ values: {}, sentBack: undefined })
    run.submit('fill', { amount: 5 })
    run.answer('vote', 'send_back')
    expect(run.taskAt('fill')).toMatchObject({
      values: { amount: 5 },
      sentBack: { by: { email: ada }, comment: 'send_back from ada' },
    })
  })

  test('to the Trigger goes to the requester, whose new values are then the input', () => {
    const run = new Simulation(
      draw({ start: trigger(fields), vote: approval([ada]), yes: end('input') }, [
        'start -> vote:approved -> yes',
        'vote:sent_back -> start',
      ]),
      { amount: 900 },
    )
    run.answer('vote', 'send_back')
    expect(run.taskAt('start')).toMatchObject({
      person: requester,
      values: { amount: 900 },
      sentBack: { comment: 'send_back from ada' },
    })
    expect(run.submit('start', { amount: 2000 }).code).toBe('invalid_input')
    run.submit('start', { amount: 400 })
    expect(run.taskAt('vote').forms[0].values).toEqual({ amount: 400 })
    run.answer('vote')
    expect(run.closing.output).toEqual({ amount: 400 })
  })

  test('to the Trigger is checked by its sync block again, and a refusal leaves the input as it was', () => {
    const nodes = {
      start: trigger(fields),
      check: sync(),
      ...inside('check', { share: mapper('100 / input.amount') }),
      vote: approval([ada]),
    }
    const run = new Simulation(draw(nodes, ['start -> check -> vote:sent_back -> start', 'check:body -> share']), {
      amount: 1,
    })
    run.answer('vote', 'send_back')
    run.submit('start', { amount: 0 })
    expect([run.status, holders(run), run.state.root.input]).toEqual(['running', ['rita'], { amount: 1 }])
    run.submit('start', { amount: 2 })
    expect(run.events.filter(({ type }) => type === 'input_corrected').map(({ input }) => input)).toEqual([
      { amount: 2 },
    ])
  })
})

test('a form is amended as of the day that it was submitted', () => {
  const dated = [
    { name: 'note', type: 'text' },
    { name: 'filed', type: 'date', compute: 'today()' },
  ]
  const run = new Simulation(
    draw({ fill: form([bo], { fields: dated }), vote: approval([ada]) }, ['start -> fill -> vote']),
  )
  run.pass(48 * HOUR)
  run.submit('fill', {})
  const { filed } = run.state.root.outputs.fill
  run.pass(72 * HOUR)
  run.send({ type: 'correct', form: 'fill', values: { note: 'late' }, ...admin })
  expect(run.state.root.outputs.fill).toEqual({ note: 'late', filed })
})

test.each([
  ['by a send-back', {}, ['vote:sent_back -> start']],
  ['by an edit', { access: { amount: 'edit' } }, []],
])(
  'a workflow whose input can be changed %s cannot be called, or one value would be approved and another used',
  (_, config, routes) => {
    const child = draw({ start: trigger(fields), vote: approval([ada], config) }, ['start -> vote', ...routes])
    expect(() => new Library(child, draw({ ask: subworkflow(child, 'input') }, ['start -> ask']))).toThrow(
      'can change the input',
    )
  },
)

describe('what a task shows', () => {
  const access = { salary: 'hidden', amount: 'edit', 'fill.salary': 'hidden' }
  const drawing = (config) =>
    draw(
      {
        start: trigger(fields),
        fill: form([cy], { fields }),
        vote: approval([ada, bo], { rule: 'all', access, ...config }),
        yes: end('input'),
      },
      ['start -> fill -> vote:approved -> yes'],
    )

  function asking() {
    const run = new Simulation(drawing(), { amount: 5, salary: 70_001 })
    run.submit('fill', { amount: 6, salary: 70_002 })
    return run
  }
  function answer(run, email, more) {
    const { step, task, person: by } = run.taskAt('vote', email)
    return run.send({ type: 'answer', step, task, by, decision: 'approve', comment: null, ...more })
  }

  test('holds no hidden field or value', () => {
    const task = asking().taskAt('vote')
    expect(task.forms).toMatchObject([
      { values: { amount: 5 }, editable: ['amount'] },
      { values: { amount: 6 }, editable: [] },
    ])
    expect(JSON.stringify(task)).not.toMatch(/salary|7000/)
  })

  test.each([{ salary: 1 }, { 'fill.amount': 1 }, { amount: 5000 }])('the edit %j is refused', (edits) => {
    expect(answer(asking(), ada, { edits }).code).toBe('invalid_input')
  })

  test('an edit is on the record, and nobody approves values that they have not seen', () => {
    const run = asking()
    answer(run, ada, { edits: { amount: 9 }, revision: 0 })
    expect(run.events.find(({ kind }) => kind === 'amended')).toMatchObject({
      by: { email: ada },
      amendments: [{ key: 'amount', before: 5, after: 9 }],
    })
    expect(answer(run, bo, { revision: 0 }).code).toBe('values_changed')
    expect(run.taskAt('vote').forms[0].values).toEqual({ amount: 9 })
    answer(run, bo, { revision: 1 })
    expect(run.closing.output).toEqual({ amount: 9, salary: 70_001 })
  })

  test("an admin's correction of a hidden value changes nothing for the task", () => {
    const run = asking()
    run.send({ type: 'correct', form: 'fill', values: { salary: 1 }, ...admin })
    expect([run.state.root.outputs.fill, run.taskAt('vote').revision]).toEqual([{ amount: 6, salary: 1 }, 0])
    expect(run.send({ type: 'correct', form: 'vote', values: {}, ...admin }).code).toBe('not_submitted')
  })

  test.each([
    [{ access: { salery: 'hidden' } }, 'no form before it has that field'],
    [{ title: 'Pays {{ input.salary }}' }, 'hides that'],
    [{ title: '{{ keys(steps.fill) }}' }, 'hides that'],
    [{ workingHours: true }, 'has no calendar'],
  ])('%j is refused at publish', (config, words) => {
    expect(checkWorkflow(drawing(config)).problems).toMatchObject([
      { node: 'vote', message: expect.stringContaining(words) },
    ])
  })
})

describe('a withdrawal with a clean-up', () => {
  const cleanUp = draw({ undo: action({ url: 'https://service.example/{{ input.order }}' }) }, ['start -> undo'], {
    settings: { onError: 'fail' },
  })
  const drawing = (input) =>
    draw({ order: mapper('7'), vote: approval([ada]) }, ['start -> order -> vote'], {
      settings: { onError: 'fail', onWithdraw: { workflow: cleanUp.key, input } },
    })

  function withdrawn() {
    const run = new Simulation(drawing('{ order: steps.order ?? 0 }'), {}, { library: new Library(cleanUp) })
    run.send({ type: 'withdraw', by: requester, reason: null })
    return run
  }

  test('closes the tasks at once, and the request when the clean-up has run', () => {
    const run = withdrawn()
    expect([holders(run), run.workAt('undo').work.url]).toEqual([[], 'https://service.example/7'])
    expect(run.send({ type: 'withdraw', by: requester, reason: null }).code).toBe('withdrawing')
    run.succeed('undo')
    expect(run.status).toBe('withdrawn')
  })

  test('is left for an admin if the clean-up fails', () => {
    const run = withdrawn()
    run.fail('undo')
    expect(run.standing.blockedBy.code).toBe('child_failed')
    run.repair('retry', '(clean-up)')
    run.succeed('undo')
    expect(run.status).toBe('withdrawn')
  })

  test('undoes what was done before a send-back too', () => {
    const file = drawing('{ order: steps.order ?? 0 }')
    const edges = [...file.edges, { from: 'vote', port: 'sent_back', to: 'start' }]
    const run = new Simulation({ ...file, edges }, {}, { library: new Library(cleanUp) })
    run.answer('vote', 'send_back')
    run.send({ type: 'withdraw', by: requester, reason: null })
    expect(run.workAt('undo').work.url).toBe('https://service.example/7')
  })

  test('cannot count on a step having run', () => {
    expect(() => new Library(cleanUp, drawing('{ order: steps.order }'))).toThrow('may not have run yet')
  })
})
