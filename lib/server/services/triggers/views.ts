import type { RequestStatus } from '../../../engine'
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
