// A join runs once, when it holds an arrival and nothing open can still reach it. No counters are kept:
// this is decided again from the graph after every change.
import { own } from '../value'
import type { Frame } from './frames'
import { cancelScope, endStep, openStep } from './lifecycle'
import type { Arrival, Lanes, Veto } from './state'
import type { Turn } from './turn'

/** Runs or skips one join whose time has come. */
export function settleJoin(turn: Turn, frame: Frame): boolean {
  const { scope, plan } = frame
  const pending = new Set([...scope.arrivals, ...scope.vetoes].map(({ join }) => join))

  for (const join of pending) {
    const { kind, config } = plan.node(join)
    const joining = kind.joining?.(config) ?? 'all'
    if (joining === 'all' && canStillBeReached(frame, join, pending)) continue

    const arrivals = scope.arrivals.filter((arrival) => arrival.join === join)
    const veto = scope.vetoes.find((cast) => cast.join === join && !isLifted(frame, cast, arrivals))
    scope.arrivals = scope.arrivals.filter((arrival) => arrival.join !== join)
    scope.vetoes = scope.vetoes.filter((cast) => cast.join !== join)

    if (veto && joining === 'all') skipVetoed(turn, frame, veto)
    else if (arrivals.length > 0) {
      if (joining === 'first') cancelRivals(turn, frame, join)
      // An End that does not wait goes first, so that nothing more is started on the paths that it is about to cancel.
      scope.queue[joining === 'eager' ? 'unshift' : 'push']({ node: join, lanes: sharedLanes(arrivals) })
    }
    return true
  }
  return false
}

function canStillBeReached({ scope, plan: { graph } }: Frame, join: string, pendingJoins: Set<string>): boolean {
  const feeders = graph.feeders(join)
  return (
    scope.steps.some((step) => feeders.has(step.node)) ||
    scope.queue.some((path) => feeders.has(path.node)) ||
    scope.branches.some((branch) => branch.unstarted.some((node) => node === join || feeders.has(node))) ||
    [...pendingJoins].some((other) => feeders.has(other))
  )
}

function isLifted({ plan }: Frame, { liftedVia }: Veto, arrivals: Arrival[]): boolean {
  return liftedVia.some((node) => arrivals.some(({ from }) => plan.graph.downstream(node).has(from)))
}

function skipVetoed(turn: Turn, frame: Frame, { join, from, port }: Veto): void {
  const refusal = { rejected: 'was rejected', sent_back: 'was sent back', timeout: 'timed out' }[port] ?? 'failed'
  const reason = `${frame.plan.node(from).name} ${refusal}`
  endStep(turn, openStep(turn, frame, { node: join, lanes: {} }), { status: 'skipped', reason })
}

function cancelRivals(turn: Turn, { scope, plan }: Frame, join: string): void {
  const feeders = plan.graph.feeders(join)
  // A Branch keeps the unstarted paths that lead elsewhere.
  const branches = scope.branches.map((branch) => ({
    ...branch,
    unstarted: branch.unstarted.filter((node) => node !== join && !feeders.has(node)),
  }))
  cancelScope(turn, scope, `Another path reached ${plan.node(join).name} first`, (node) => feeders.has(node))
  scope.branches = branches
}

/** After a join, a path belongs only to the Branch paths that all its arrivals were on. */
function sharedLanes(arrivals: Arrival[]): Lanes {
  const lanes = Object.entries(arrivals[0]?.lanes ?? {})
  return Object.fromEntries(
    lanes.filter(([branch, lane]) => arrivals.every((other) => own(other.lanes, branch) === lane)),
  )
}
