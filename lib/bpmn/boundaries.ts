// Boundary events, which become ports of their activity where those mean the same.
import { FAILURE_PORT } from '../nodes/ports'
import { kindOf, portsOf } from '../nodes/registry'
import type { WorkflowNode } from '../workflow/file'
import { EngineSettings } from './engine-settings'
import { detailOf, durationOf, errorOf, unmatched } from './events'
import { causeOf, type Element } from './model'
import { addTodo, quote, type Sketch } from './sketch'

export interface Exit {
  node: WorkflowNode
  port?: string
}

/** Gives the place from which the event's flows leave. */
export function placeBoundary(sketch: Sketch, event: Element): Exit {
  const activity = event.attachedToRef as Element
  const host = sketch.nodeOf.get(activity) as WorkflowNode
  const cause = causeOf(event)
  const rivals = sketch.flows
    .boundariesOf(activity)
    .filter((other) => causeOf(other) === cause && mayBePort(sketch, other))
  const port = rivals[0] === event ? (cause === 'timer' ? timeoutOf : failureOf)(event, host) : undefined

  if (port) {
    sketch.account(event, 'mapped', `The ${port} port`, host)
    for (const text of new EngineSettings(sketch.model, event).rest()) addTodo(host, text)
    return { node: host, port }
  }
  // By a port that the activity does not have, so that the canvas shows where the event belongs and that it is amiss.
  const node = sketch.place(event, unmatched(event))
  sketch.connect(host, node, cause)
  return { node }
}

function mayBePort({ flows }: Sketch, event: Element): boolean {
  const interrupts = event.cancelActivity !== false
  return ['timer', 'error'].includes(causeOf(event)) && interrupts && flows.from(event).length > 0
}

function timeoutOf(timer: Element, host: WorkflowNode): string | undefined {
  if (!portsOf(host).includes('timeout')) return undefined
  const timeout = durationOf(timer)
  if (timeout) host.config.timeout = timeout
  else addTodo(host, `Set the timeout. The diagram has a timer${detailOf(timer) || ', with no time'}.`)
  return 'timeout'
}

function failureOf(event: Element, host: WorkflowNode): string | undefined {
  // A person cannot make an Input fail, as they can throw an error from a user task.
  if (!kindOf(host.kind)?.canFail || kindOf(host.kind)?.waits) return undefined
  const error = errorOf(event)
  if (error) {
    addTodo(
      host,
      `Its failure port takes every error, and the diagram only ${quote(error)}. Add a Decision if that matters.`,
    )
  }
  return FAILURE_PORT
}
