// What is likely next, with its people named.
import type { RequestState } from '../../../engine'
import { isToldByInput, type Knowledge, likelyNext } from '../../../engine/outlook'
import { limits } from '../../../limits'
import { decision } from '../../../nodes/kinds/decision'
import type { JsonObject } from '../../../value'
import { ValueStore } from '../../db/value-store'
import { runtime } from '../../runtime/current'
import { planOf } from './find'
import type { Sight } from './sight'
import type { NextView } from './views'

export async function describeNext(state: RequestState, { seesHiddenNodes, isRestricted }: Sight): Promise<NextView[]> {
  const plan = await planOf(state.facts)
  const knowledge: Knowledge = { now: Date.now(), seesHiddenNodes, seesComputedAssignees: !isRestricted }
  let prospects = likelyNext(plan, state, knowledge)
  // The input may be large, so it is read only where it settles something.
  const inputHelps =
    prospects.some(({ type }) => type === 'depends') && plan.nodesOf(decision).some(({ id }) => isToldByInput(plan, id))
  if (inputHelps && !isRestricted) {
    prospects = likelyNext(plan, state, { ...knowledge, input: await inputOf(state.facts.id) })
  }

  const listed = prospects.map(({ assignees }) => (assignees.length > limits.holdersListed ? [] : assignees))
  const users = await runtime().db.user.findMany({
    where: { email: { in: listed.flat().map((text) => text.toLowerCase()) } },
    select: { email: true, name: true },
  })
  const names = new Map(users.map(({ email, name }) => [email, name]))
  return prospects.map(({ assignees: _, ...prospect }, index) => ({
    ...prospect,
    who: (listed[index] ?? []).flatMap((text) => names.get(text.toLowerCase()) ?? inWords(text)),
  }))
}

async function inputOf(requestId: string): Promise<JsonObject | undefined> {
  const { db } = runtime()
  const data = await db.requestData.findUnique({ where: { requestId }, select: { input: true } })
  return data ? ((await new ValueStore(requestId).read(db, [data.input]))[0] as JsonObject) : undefined
}

/** Nothing for text that stands for nobody, since an expression may have put request data there. */
function inWords(assignee: string): string[] {
  const [, kind, name] = /^(group|role|manager)(?::(.+?))?(?: of .+@.+)?$/i.exec(assignee) ?? []
  switch (kind?.toLowerCase()) {
    case 'group':
      return [`the group ${name}`]
    case 'role':
      return [`the ${name}s`]
    case 'manager':
      return [Number(name ?? 1) === 1 ? 'the requester’s manager' : `the manager ${name} levels above the requester`]
    default:
      return []
  }
}
