import type { Json, JsonObject } from '../value'
import type { OpenStep, RequestState, Scope } from './state'

type Replace = (value: Json) => Json

/** A copy of the state with each piece of request data replaced, so that storage can keep large ones apart. */
export function mapValues(state: RequestState, replace: Replace): RequestState {
  return { ...state, root: inScope(state.root, replace) }
}

function inScope(scope: Scope, replace: Replace): Scope {
  return {
    ...scope,
    input: replace(scope.input) as JsonObject,
    vars: inEach(scope.vars, replace),
    outputs: inEach(scope.outputs, replace),
    steps: scope.steps.map((step) => inStep(step, replace)),
  }
}

function inStep({ job, children, ...step }: OpenStep, replace: Replace): OpenStep {
  return {
    ...step,
    job: job && { ...job, work: replace(job.work as unknown as Json) as unknown as typeof job.work },
    children: children?.map((child) => inScope(child, replace)),
  }
}

function inEach(record: JsonObject, replace: Replace): JsonObject {
  return Object.fromEntries(Object.entries(record).map(([key, value]) => [key, replace(value)]))
}
