// Forks a simulated request, as the server does from the stored history.
import { divideHistory } from '..'
import { Simulation } from './simulation'

export function topLevelSteps(run) {
  return run.steps.filter(({ parent }) => !parent).map((step) => ({ ports: [], ...step, number: step.step }))
}

/** `from` is one of `run.steps`. `inDoubt` names the nodes that may have made a call that is not safe to repeat. */
export function forkOf(run, from, { inDoubt = [], vars = run.plan.file.vars, ...options } = {}) {
  const history = topLevelSteps(run)
  const chosen = history.find(({ number }) => number === from.step)
  const division = divideHistory(run.plan, history, chosen)
  const forked = {
    ...division,
    node: division.from.node,
    cutShort: division.cutShort.map(({ node }) => ({ node, isInDoubt: inDoubt.includes(node) })),
    vars,
    inheritance: { first: vars, changes: [] },
  }
  return new Simulation(run.plan.file, run.state.root.input, { library: run.library, forked, ...options })
}
