// A Branch with a limit starts its next path when an earlier one has ended, or waits at a join.
import { own } from '../value'
import type { Frame } from './frames'
import { follow } from './paths'
import { type HeldBranch, isGuarded } from './state'

/** Starts one held path, if a Branch has room for it. */
export function releaseHeldPath(frame: Frame): boolean {
  const { scope } = frame
  scope.branches = scope.branches.filter((branch) => branch.unstarted.length > 0)
  // The latest Branch first: while it holds paths, it keeps the path of an outer Branch going.
  const branch = scope.branches.findLast(
    (held) => !(held.awaits && isGuarded(scope, held.awaits)) && pathsUnderWay(frame, held) < held.pathsAtOnce,
  )
  const [to, ...rest] = branch?.unstarted ?? []
  if (!branch || to === undefined) return false

  branch.unstarted = rest
  follow(frame, { from: branch.node, to }, { ...branch.lanes, [branch.node]: rest.length })
  return true
}

function pathsUnderWay({ scope }: Frame, branch: HeldBranch): number {
  const lanes = [...scope.steps, ...scope.queue].map((path) => own(path.lanes, branch.node))
  return new Set(lanes.filter((lane) => lane !== undefined)).size
}
