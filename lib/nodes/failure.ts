import type { Fault } from './work'

/** Thrown by a node's behaviour to fail its step. */
export class StepFailure extends Error {
  override name = 'StepFailure'

  /** A route has its own copy of this class, and may run a plan whose nodes throw the runtime's. */
  static override [Symbol.hasInstance](error: unknown): error is StepFailure {
    return error instanceof Error && error.name === 'StepFailure'
  }

  constructor(readonly fault: Fault) {
    super(fault.message)
  }
}
