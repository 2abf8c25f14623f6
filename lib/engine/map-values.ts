import type { Json, JsonObject } from '../value'
import type { OpenStep, RequestState, Scope } from './state'

/** `slot` is given for a value that may grow a little with every step, and names it from one command to the next. */
export type Replacer = (value: Json, slot?: string) => Json

/** A copy of the state with each piece of request data replaced, so that storage can keep large ones apart. */
export function mapValues(state: RequestState, replace: Replacer): RequestState {
  return { ...state, root: inScope(state.root, 0, replace) }
}

function inScope(scope: Scope, owner: number, replace: Replacer): Scope {
  const { input, vars, closing, heldWrites } = scope
  const swap = swapper(replace)
  return {
    ...scope,
    input: swap(input),
    outputs: inEach(scope.outputs, (value) => replace(value)),
    earlier: scope.earlier && inEach(scope.earlier, (value) => replace(value)),
    closing: closing && { ...closing, output: swap(closing.output) },
    heldWrites: heldWrites?.map((write) => ({ ...write, value: replace(write.value) })),
    tickets: scope.tickets.map((ticket) => ({ ...ticket, early: swap(ticket.early), progress: swap(ticket.progress) })),
    steps: scope.steps.map((step) => inStep(step, replace)),
    vars: vars && inEach(vars, (value, name) => replace(value, `${owner}.${name}`)),
  }
}

function inStep({ job, loop, children, submission, ...step }: OpenStep, replace: Replacer): OpenStep {
  const swap = swapper(replace)
  return {
    ...step,
    submission: submission && { ...submission, inputBefore: swap(submission.inputBefore) },
    job: job && { ...job, call: swap(job.call) },
    loop: loop && { ...loop, items: swap(loop.items), results: swap(loop.results, String(step.number)) },
    children: children?.map((child) => inScope(child, step.number, replace)),
  }
}

/** Replaces a part of the state that is JSON under a narrower type, if it is there. */
function swapper(replace: Replacer): <Part>(part: Part, slot?: string) => Part {
  return <Part>(part: Part, slot?: string) => (part === undefined ? part : (replace(part as Json, slot) as Part))
}

function inEach(record: JsonObject, replace: (value: Json, key: string) => Json): JsonObject {
  return Object.fromEntries(Object.entries(record).map(([key, value]) => [key, replace(value, key)]))
}
