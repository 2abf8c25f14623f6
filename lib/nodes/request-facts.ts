import type { JsonObject } from '../value'
import type { FormContext } from './fields'
import type { Person } from './kind'

/** What expressions see as `request`. */
export interface RequestFacts {
  id: string
  workflow: string
  version: number
  requester: Person
  /** ISO 8601, in UTC. */
  startedAt: string
}

export const requestFields: (keyof RequestFacts)[] = ['id', 'workflow', 'version', 'requester', 'startedAt']

export function formContextOf(facts: RequestFacts, now: number): FormContext {
  return { now, request: factsAsJson(facts) }
}

export function factsAsJson(facts: RequestFacts): JsonObject {
  return { ...facts, requester: { ...facts.requester } }
}
