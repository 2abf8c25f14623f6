import type { WorkFailure } from '../../nodes/work'

/** Ends an attempt from wherever it has come to. */
export class GiveUp extends Error {
  constructor(readonly failure: WorkFailure) {
    super(failure.fault.message)
  }
}

/** For what trying again would not change. */
export function giveUp(code: string, message: string, detail?: string): GiveUp {
  return new GiveUp({ ok: false, fault: { code, message, detail }, retry: 'never' })
}

export function toFailure(error: unknown): WorkFailure {
  if (error instanceof GiveUp) return error.failure
  throw error
}
