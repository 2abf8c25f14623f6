// Who a task goes to.
import { z } from 'zod'
import type { Json } from '../value'
import type { Outcome, Person, StepContext } from './kind'

const ASSIGNEE = /\{\{|^[^@\s]+@[^@\s]+$|^group:\S|^role:(admin|author|member)$/i
const LOOKUP_DEADLINE_MS = 30_000

export const assigneesSchema = z
  .array(z.string().trim().regex(ASSIGNEE, 'must be an email, group:name, role:admin or an {{ expression }}'))
  .min(1)

/** The result of `PeopleWork`. */
export interface PeopleFound {
  people: Person[]
  /** The assignees that stand for no active user. */
  unmatched: string[]
}

export function findPeople(assignees: string[], context: StepContext): Outcome {
  return {
    type: 'work',
    work: { type: 'people', assignees: assignees.map((assignee) => context.text(assignee, 'Assignee').trim()) },
    policy: { retries: 0, retryDelayMs: 0, timeoutMs: LOOKUP_DEADLINE_MS, repeatable: true },
  }
}

export function readPeopleFound(result: Json): PeopleFound {
  return result as unknown as PeopleFound
}
