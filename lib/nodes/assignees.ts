// What the nodes that ask people have in common.
import { z } from 'zod'
import type { Json } from '../value'
import { StepFailure } from './failure'
import { type Decision, type Formula, formula, type Outcome, type Person, type StepContext } from './kind'
import { source, waitTimeout } from './settings'

const ASSIGNEE = /\{\{|^[^@\s]+@[^@\s]+$|^group:\S|^role:(admin|author|member)$/i
const LOOKUP_DEADLINE_MS = 30_000

export const taskSettings = z.strictObject({
  assignees: z
    .array(z.string().trim().regex(ASSIGNEE, 'must be an email, group:name, role:admin or an {{ expression }}'))
    .min(1),
  /** What the inbox shows. By default, the node's name. */
  title: source.optional(),
  timeout: waitTimeout,
})

type TaskSettings = z.infer<typeof taskSettings>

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

/** A task with nobody to do it fails its step. */
export function readPeopleFound(result: Json): PeopleFound {
  const found = result as unknown as PeopleFound
  if (found.people.length === 0) throw cannotAsk(found, 'There is nobody to ask: no assignee is an active user')
  return found
}

export function cannotAsk({ unmatched }: PeopleFound, message: string, code = 'no_assignee'): StepFailure {
  const detail = unmatched.length > 0 ? `Nobody matches: ${unmatched.join(', ')}` : undefined
  return new StepFailure({ code, message, detail })
}

export function taskFormulas({ assignees, title }: Omit<TaskSettings, 'timeout'>): Formula[] {
  return [
    ...assignees.flatMap((assignee, index) => formula('text', `assignees.${index}`, assignee)),
    ...formula('text', 'title', title),
  ]
}

export function ask(
  people: Person[],
  decisions: Decision[],
  { title, timeout }: TaskSettings,
  context: StepContext,
): Outcome {
  return {
    type: 'ask',
    people,
    decisions,
    title: title === undefined ? null : context.text(title, 'Title'),
    dueAt: timeout === undefined ? null : context.now + timeout,
  }
}
