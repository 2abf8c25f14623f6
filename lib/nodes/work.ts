// What a step may ask of the world outside the engine, and what it hears back.
import type { Json, JsonObject } from '../value'

export const httpMethods = ['GET', 'HEAD', 'POST', 'PUT', 'PATCH', 'DELETE'] as const

export interface HttpWork {
  type: 'http'
  method: (typeof httpMethods)[number]
  url: string
  headers: Record<string, string>
  /** Sent as JSON. Only a text under a Content-Type that is not JSON is sent as it is. */
  body?: Json
}

export interface ScriptWork {
  type: 'script'
  /** A module that exports `execute`, with its types stripped. */
  javascript: string
  /** The shared modules that it can import, by name. */
  modules?: Record<string, string>
  argument: JsonObject
}

/** Turns emails, groups, roles and managers into the people who are asked. */
export interface PeopleWork {
  type: 'people'
  assignees: string[]
}

/** Each recipient is an address, or is looked up as an assignee is. */
export interface MailWork {
  type: 'mail'
  to: string[]
  cc: string[]
  replyTo: string[]
  subject: string
  body: string
}

export type Work = HttpWork | ScriptWork | PeopleWork | MailWork

export interface Fault {
  /** Stable, for programs and for search. */
  code: string
  /** Free of request data: lists, search and logs show it. */
  message: string
  /** May quote request data. */
  detail?: string
}

export interface WorkFailure {
  ok: false
  fault: Fault
  /** `always`: it surely had no effect. `if_repeatable`: it may have had one. `never`: again would not help. */
  retry: 'always' | 'if_repeatable' | 'never'
  /** The work may have been done, and no answer came. */
  unanswered?: boolean
  /** How long the other side asked us to wait. */
  retryAfterMs?: number
}

export type WorkResult = ({ ok: true; value: Json } | WorkFailure) & {
  /** What a script wrote to its console. */
  logs?: string[]
}

export interface WorkOptions {
  /** Absent in a test. */
  requestId?: string
  /** The same on every attempt of a step. */
  idempotencyKey: string
  timeoutMs: number
  maxValueBytes: number
  /** Fires when the step is cancelled. The result is then dropped. */
  signal: AbortSignal
}
