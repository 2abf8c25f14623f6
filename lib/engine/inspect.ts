import type { CallWork } from '../nodes/work'
import type { JsonObject } from '../value'
import type { Scope } from './state'

/** What an admin needs to know of an open step, beyond its history. */
export interface Inspection {
  /** Those of the workflow that it belongs to. */
  input: JsonObject
  vars: JsonObject
  call?: CallWork
  /** What a Callback waits on. */
  ticket?: number
}

export function inspectStep(scope: Scope, number: number, around: Scope = scope): Inspection | undefined {
  const workflow = scope.input ? scope : around
  for (const step of scope.steps) {
    if (step.number === number) {
      const ticket = scope.tickets.find(({ node }) => node === step.node)?.number
      return { input: workflow.input ?? {}, vars: workflow.vars ?? {}, call: step.job?.call, ticket }
    }
    for (const child of step.children ?? []) {
      const found = inspectStep(child, number, workflow)
      if (found) return found
    }
  }
  return undefined
}
