// Tests a draft with no server, in a world where everybody exists and a script gives what the test says.

import { checkWorkflow } from '../../checks'
import { peopleFor, requester } from '../../engine/testing/simulation'
import { Library } from '../../workflow/testing/library'
import { pinsOf, stageDraft } from '../draft-plan'
import { withReply, withResult } from '../needs'
import { rehearse } from '../rehearse'
import { toScenario } from '../scenario'

export const START = '2030-01-01T00:00:00.000Z'

export function worldOf(script = (_argument) => null) {
  const errands = []
  return {
    errands,
    pause: async () => {},
    async perform({ work }) {
      errands.push(work)
      if (work.type === 'http' || work.type === 'query') return undefined
      return { ok: true, value: work.type === 'people' ? peopleFor(work) : script(work.argument) }
    },
  }
}

export function stagerOf(file, library = new Library(), only = undefined) {
  const { catalog } = library
  const { problems } = checkWorkflow(file, catalog)
  return (pins = pinsOf(file)) =>
    stageDraft({ file, catalog, problems, pins, only, loadPlan: async (key) => library.planOf(key) })
}

/** An author at the Test panel. */
export class Tester {
  constructor(file, input = {}, { library = new Library(), world = worldOf(), only = undefined } = {}) {
    Object.assign(this, { file, library, world, only })
    const facts = { id: 'test', workflow: file.key, version: 0, requester, startedAt: START }
    this.recording = { facts, input, pins: {}, steps: {}, nodes: [] }
  }

  async run() {
    const stage = await stagerOf(this.file, this.library, this.only?.node)()
    this.plan = stage.plan
    this.last = await rehearse(stage, this.recording, this.world, { tracesData: true, only: this.only })
    return this.last
  }

  get scenario() {
    return toScenario(this.last, this.plan)
  }

  needAt(node) {
    return this.last.needs.find(({ step }) => step.node === node)
  }

  reply(node, response) {
    this.recording = withReply(this.recording, this.needAt(node), response, this.last.now)
    return this.run()
  }

  answer(node, decision = 'approve', values = undefined) {
    return this.reply(node, { type: 'answer', by: this.needAt(node).tasks[0].person, decision, comment: null, values })
  }

  giveReply(node, body) {
    const { step, question } = this.needAt(node)
    this.recording = withResult(this.recording, step.key, question, {
      ok: true,
      value: { status: 200, headers: {}, body },
    })
    return this.run()
  }
}
