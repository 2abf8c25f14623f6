// Runs a request through the pure engine, with the test playing the outside world and the clock.
import { defaultEngineLimits } from '../../limits'
import { readManagerOf } from '../../nodes/assignees'
import { parseJson, writeJson } from '../../value'
import { Library } from '../../workflow/testing/library'
import { advance, fork, initialState, standingOf } from '..'

export const person = (email) => ({ id: email, email, name: email.split('@')[0] })
export const requester = person('rita@example.test')
export const admin = { by: person('admin@example.test'), reason: null }

export const failure = (more = {}) => ({
  ok: false,
  fault: { code: 'http_status', message: 'The service answered 500' },
  retry: 'never',
  ...more,
})

function freeze(value) {
  if (typeof value === 'object' && value !== null && !Object.isFrozen(value)) {
    for (const member of Object.values(Object.freeze(value))) freeze(member)
  }
  return value
}

export class Simulation {
  now = 1_800_000_000_000
  events = []
  /** The history, folded as the database holds it. */
  steps = []
  /** Work that has been asked for and not yet answered or aborted. */
  work = []
  /** All work that was ever asked for. */
  performed = []
  openTasks = []
  closing = undefined

  /** With `reload`, the state is written as text and read again between any two commands. */
  constructor(
    file,
    input = {},
    { limits = {}, reload = true, settle = true, library = new Library(), forked, directory, now } = {},
  ) {
    this.directory = directory
    this.now = now ?? this.now
    this.library = library
    this.plan = library.publish(file)
    this.installation = {
      limits: { ...defaultEngineLimits, ...limits },
      callbackUrl: (_, ticket) => `ticket:${ticket}`,
    }
    this.reload = reload
    this.settles = settle
    const facts = { id: 'r', workflow: file.key, version: 1, requester, startedAt: new Date(this.now).toISOString() }
    this.state = initialState(this.plan, facts, input)
    if (forked) {
      const cause = { kind: 'forked', origin: 1, ...admin }
      const { state, events } = fork(this.plan, { ...forked, ...cause, facts, input }, this.installation)
      this.state = state
      for (const event of events) this.#record(event)
    }
    this.send({ type: 'wake' })
  }

  get standing() {
    return standingOf(this.state, this.now)
  }

  get status() {
    return this.standing.status
  }

  /** Gives the rejection, if there is one. */
  send(instruction) {
    const rejection = this.#apply(instruction)
    while (this.settles && !rejection && this.#doHousekeeping());
    return rejection
  }

  #doHousekeeping() {
    const lookup = this.work.find(({ work }) => work.type === 'people')
    if (lookup) this.#apply(this.resultOf(lookup, { ok: true, value: peopleFor(lookup.work, this.directory) }))
    else if (this.state.hasBacklog) this.#apply({ type: 'wake' })
    else return false
    return true
  }

  #apply(instruction) {
    const before = this.reload ? freeze(parseJson(writeJson(this.state), 1000)) : this.state
    const result = advance(this.plan, before, { ...instruction, at: this.now }, this.installation)
    if ('rejection' in result) return result.rejection
    this.state = result.state
    if (instruction.type === 'move') this.plan = instruction.target
    for (const event of result.events) this.#record(event)
    for (const effect of result.effects) {
      this.work = this.work.filter(({ step }) => step !== effect.step)
      if (effect.type !== 'perform') continue
      const asked = { ...effect, node: this.steps[effect.step - 1].node }
      this.work.push(asked)
      if (effect.work.type !== 'people') this.performed.push(asked)
    }
  }

  #record(event) {
    this.events.push(event)
    const { type, at: _, ...facts } = event
    if (type === 'step_started') this.steps.push({ ...facts, status: 'running' })
    if (type === 'step_changed' || type === 'step_ended')
      Object.assign(this.steps[event.step - 1], { error: undefined }, facts)
    if (type === 'loop_advanced' || type === 'progress_reported') Object.assign(this.steps[event.step - 1], facts)
    if (type === 'task_opened') this.openTasks.push(event)
    if (type === 'task_updated')
      this.openTasks = this.openTasks.map((open) => (open.task === event.task ? { ...open, ...facts } : open))
    if (type === 'task_answered' || type === 'task_dropped') {
      this.openTasks = this.openTasks.filter(({ task }) => task !== event.task)
    }
    if (type === 'request_closed') this.closing = facts
  }

  /** The command that reports on this work, which is then no longer under way. */
  resultOf(asked, result) {
    this.work = this.work.filter((other) => other !== asked)
    return { type: 'work_done', step: asked.step, attempt: asked.attempt, result }
  }

  workAt(node) {
    const asked = this.work.find((work) => work.node === node)
    if (!asked) throw new Error(`No work is under way at ${node}`)
    return asked
  }

  succeed(node, value = {}) {
    return this.send(this.resultOf(this.workAt(node), { ok: true, value }))
  }

  fail(node, more = {}) {
    return this.send(this.resultOf(this.workAt(node), failure(more)))
  }

  stall(node) {
    return this.send({ ...this.resultOf(this.workAt(node)), type: 'work_stalled' })
  }

  taskAt(node, email = undefined) {
    const task = this.openTasks.find((open) => open.node === node && (!email || open.person.email === email))
    if (!task) throw new Error(`No task is open at ${node}`)
    return task
  }

  answerTask({ step, task, person: by }, decision) {
    return this.send({ type: 'answer', step, task, by, decision, comment: `${decision} from ${by.name}` })
  }

  answer(node, decision = 'approve', email = undefined) {
    return this.answerTask(this.taskAt(node, email), decision)
  }

  submit(node, values, email = undefined) {
    const { step, task, person: by } = this.taskAt(node, email)
    return this.send({ type: 'answer', step, task, by, decision: 'submit', comment: null, values })
  }

  callBack(url, body) {
    return this.send({ type: 'callback', ticket: Number(url.split(':')[1]), body })
  }

  report(url, report) {
    return this.send({ type: 'report_progress', ticket: Number(url.split(':')[1]), report })
  }

  repair(type, node, more = {}) {
    return this.send({
      type,
      step: (this.steps.find((step) => step.node === node && step.status === 'blocked') ?? this.last(node)).step,
      port: null,
      output: null,
      ...admin,
      ...more,
    })
  }

  /** Publishes the file as the next version. Gives the reasons, if the move is refused. */
  moveTo(file) {
    return this.send({ type: 'move', target: this.library.publish({ ...file, key: this.plan.file.key }), ...admin })
      ?.message
  }

  /** Moves the clock, firing each timer when it is due. */
  pass(ms) {
    const until = this.now + ms
    for (let due = this.standing.wakeAt; due !== null && due <= until; due = this.standing.wakeAt) {
      this.now = Math.max(this.now, due)
      this.send({ type: 'wake' })
    }
    this.now = until
  }

  last(node) {
    return this.steps.findLast((step) => step.node === node)
  }

  /** The statuses of a node's steps, oldest first. */
  statuses(node) {
    return this.steps.filter((step) => step.node === node).map((step) => step.status)
  }
}

/**
 * Everybody exists, except those whose address starts with "nobody".
 * `directory` has `groups` (members), `managers` and `substitutes`, each by name or email.
 */
export function peopleFor({ assignees }, { groups = {}, managers = {}, substitutes = {} } = {}) {
  const above = (email, levels) => (levels === 0 || !email ? email : above(managers[email], levels - 1))
  const emailsOf = (assignee) => {
    const managed = readManagerOf(assignee)
    if (managed) return [above(managed.email, managed.levels)]
    return assignee.startsWith('group:') ? (groups[assignee.slice('group:'.length)] ?? []) : [assignee]
  }
  return assignees.map((assignee) => ({
    assignee,
    candidates: emailsOf(assignee)
      .filter((email) => email && !email.startsWith('nobody'))
      .map((email) => ({
        person: person(email),
        ...(substitutes[email] && { substitute: person(substitutes[email]) }),
      })),
  }))
}
