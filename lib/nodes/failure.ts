import type { Fault } from './work'

/** Thrown by a node's behaviour to fail its step. */
export class StepFailure extends Error {
  constructor(readonly fault: Fault) {
    super(fault.message)
  }
}
