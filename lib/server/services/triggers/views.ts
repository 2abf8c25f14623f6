import type { RequestStatus } from '../../../engine'
import type { Field } from '../../../nodes/fields'
import type { WebhookSettings } from '../../../workflow/webhook'

export interface WebhookView extends WebhookSettings {
  isOn: boolean
  /** Null until it is first set up. */
  url: string | null
  /** Only in the reply to the call that made it. */
  secret?: string
}

export interface ArrivalView {
  id: number
  /** `answered` is a sender's check of the URL. `waiting` and `skipped` are for ticks. */
  outcome: 'started' | 'duplicate' | 'answered' | 'refused' | 'waiting' | 'skipped'
  message: string | null
  /** How often the same has happened, the last time `at`. */
  count: number
  at: string
  tickAt: string | null
  /** Its `id` is only for those who may open it. */
  request: { id: string | null; number: number; status: RequestStatus; isOverridden: boolean } | null
}

export interface ScheduleView {
  when: string
  cron: string
  timeZone: string
  version: number
  /** Empty while the workflow takes no requests. */
  nextRuns: string[]
  /** Why its latest tick started nothing. */
  problem: string | null
}

export interface PublicFormSettings {
  isOn: boolean
  /** Null until it is first set up. */
  url: string | null
  perAddressAndHour: number
  perHour: number
  /** Why the live version's form cannot be public. It is then closed, even if it is on. */
  obstacle: string | null
}

/** All that a stranger is told. */
export interface PublicFormView {
  name: string
  description: string | null
  /** Null while it is closed. */
  fields: Field[] | null
}
