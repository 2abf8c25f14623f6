// Whom a step asks: what an author can write, and what the directory answers.
import { z } from 'zod'
import { limits } from '../limits'
import { isObject, type Json, typeOf } from '../value'
import { noPersonBehind } from './built-in'
import { StepFailure } from './failure'
import type { Outcome, Person, RetryPolicy, StepContext } from './kind'

const MANAGER = /^manager(?::([1-9]\d?))?$/i
const WRITTEN = /\{\{|^[^@\s]+@[^@\s]+$|^group:\S|^role:(admin|author|member)$/i

export const assignee = z
  .string()
  .trim()
  .refine(
    (text) => WRITTEN.test(text) || (MANAGER.test(text) && levelsOf(text) <= limits.managerLevels),
    `must be an email, group:name, role:admin, manager, manager:2 (up to ${limits.managerLevels}) or an {{ expression }}`,
  )

export const LOOKUP_POLICY: RetryPolicy = { retries: 0, retryDelayMs: 0, timeoutMs: 30_000, repeatable: true }

/** An active user. */
export interface Candidate {
  person: Person
  /** Who stands in for them, while they are out of the office. */
  substitute?: Person
}

export interface Match {
  assignee: string
  /** Empty if the assignee stands for no active user. */
  candidates: Candidate[]
}

/** The result of `PeopleWork`: one match for each assignee, in their order. */
export function readMatches(result: Json): Match[] {
  return result as unknown as Match[]
}

/** How the directory is asked for somebody's manager. */
export function managerOf({ email }: Pick<Person, 'email'>, levels = 1): string {
  return `manager:${levels} of ${email}`
}

export function readManagerOf(text: string): { levels: number; email: string } | undefined {
  const [, levels, email] = /^manager:(\d\d?) of (.+)$/.exec(text) ?? []
  return email === undefined ? undefined : { levels: Number(levels), email }
}

function levelsOf(text: string): number {
  return Number(MANAGER.exec(text)?.[1] ?? 1)
}

/** With their expressions worked out, and `manager` tied to the requester. */
export function resolveAssignees(written: string[], context: StepContext): string[] {
  const assignees = written.flatMap((text) => listed(context.textOrValue(text, 'Assignee')))
  if (assignees.length > limits.assigneesPerStep) {
    throw new StepFailure({
      code: 'too_many_assignees',
      message: `A step has at most ${limits.assigneesPerStep} assignees`,
    })
  }
  return assignees.map((text) => (MANAGER.test(text) ? managerOf(context.requester, levelsOf(text)) : text))
}

/** An expression can give an assignee, a person such as `request.requester`, or a list of those. */
function listed(value: Json): string[] {
  if (Array.isArray(value)) return value.flatMap(listed)
  const text = isObject(value) ? value.email : value
  if (typeof text === 'string') return [text.trim()]
  const message = `Assignee: an email, a person or a list of them is needed, and this is of type ${typeOf(value)}`
  throw new StepFailure({ code: 'type_mismatch', message })
}

export function findPeople(assignees: string[]): Outcome {
  return { type: 'work', work: { type: 'people', assignees }, policy: LOOKUP_POLICY }
}

/** Each person once. */
export function candidatesIn(matches: Match[]): Candidate[] {
  const all = matches.flatMap(({ candidates }) => candidates)
  return [...new Map(all.map((candidate) => [candidate.person.id, candidate])).values()]
}

export function isUnmatched({ candidates }: Match): boolean {
  return candidates.length === 0
}

function whyNobody(assignee: string): string {
  const sought = readManagerOf(assignee)
  if (sought) {
    const where = sought.levels > 1 ? ` ${sought.levels} levels up` : ''
    return `${sought.email} has no active manager${where}. An admin sets managers under Settings, People.`
  }
  if (/^group:/i.test(assignee))
    return `${assignee} has no active member. An admin adds members under Settings, Groups.`
  return `No active user matches ${assignee}.`
}

export function cannotAsk(matches: Match[], message: string, code = 'no_assignee'): StepFailure {
  const unmatched = matches.filter(isUnmatched).map((match) => match.assignee)
  const detail = unmatched.length > 0 ? unmatched.map(whyNobody).join('\n') : undefined
  return new StepFailure({ code, message: unmatched.map(noPersonBehind).find(Boolean) ?? message, detail })
}

/** A task with nobody to do it fails its step. */
export function requireSomebody(matches: Match[]): Candidate[] {
  const candidates = candidatesIn(matches)
  if (candidates.length > 0) return candidates
  const needsManager = matches.length > 0 && matches.every(({ assignee }) => readManagerOf(assignee))
  const cause = needsManager ? 'the requester has no manager who can answer' : 'no assignee is an active user'
  throw cannotAsk(matches, `There is nobody to ask: ${cause}`)
}
