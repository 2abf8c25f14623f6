// A callback URL stands for a ticket, which belongs to one Callback node in one scope.
import type { JsonObject } from '../value'
import { type Frame, framesInWorkflow, type Place } from './frames'
import type { Scope, Ticket } from './state'
import type { Turn } from './turn'

/** The ticket for the node's present or next step. It is made when it is first needed. */
export function ticketFor(turn: Turn, scope: Scope, node: string): Ticket {
  const known = scope.tickets.find((ticket) => ticket.node === node)
  return known ?? keepTicket(scope, { node, number: ++turn.state.ticketCount, handedOutBy: [], reports: 0 })
}

export function keepTicket(scope: Scope, ticket: Ticket): Ticket {
  scope.tickets = [...scope.tickets.filter(({ node }) => node !== ticket.node), ticket]
  return ticket
}

/** What a step's expressions see as `callbacks`. */
export function handOutUrls(turn: Turn, { frame, step }: Place): JsonObject {
  const { plan } = frame
  const urls: [string, string][] = []
  for (const node of plan.callbacksReadBy(step.node)) {
    const container = plan.graph.nodes.get(node)?.parent
    const home = framesInWorkflow(frame).find(
      ({ scope, parent }) => (scope.input ? undefined : parent?.step.node) === container,
    )
    if (!home) continue
    const ticket = ticketFor(turn, home.scope, node)
    keepTicket(home.scope, { ...ticket, handedOutBy: [...new Set([...ticket.handedOutBy, step.node])] })
    urls.push([node, turn.installation.callbackUrl(turn.state.facts.id, ticket.number)])
  }
  return Object.fromEntries(urls)
}

/** Voids the URLs that these nodes handed out, since they will hand out new ones. */
export function voidTickets(frame: Frame, isRedone: (node: string) => boolean): void {
  for (const { scope } of framesInWorkflow(frame)) {
    scope.tickets = scope.tickets.filter(({ handedOutBy }) => !handedOutBy.some(isRedone))
  }
}
