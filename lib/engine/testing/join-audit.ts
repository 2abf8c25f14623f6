// Checks a request's history against the rules for joins. It shares no code with the engine or its graph analysis.

function reachable(edges, starts) {
  const found = new Set(starts)
  for (const node of found) for (const edge of edges) if (edge.from === node) found.add(edge.to)
  return found
}

function analyse({ nodes, edges }) {
  const isSendBack = ({ from, to }) =>
    !reachable(
      edges.filter((edge) => edge.to !== to),
      ['start'],
    ).has(from)
  const forward = edges.filter((edge) => !isSendBack(edge))
  return {
    edges,
    forward,
    node: (id) => nodes.find((node) => node.id === id),
    isJoin: (id) => forward.filter(({ to }) => to === id).length > 1,
    after: (id) => reachable(forward, [id]),
  }
}

/** Gives what went wrong, and counts in `seen` what it looked at. */
export function auditJoins(events, fileOf, seen) {
  const faults = []
  const graphs = new Map()
  const steps = new Map()
  const scopes = new Map()

  function started({ step: number, node, within, parent, iteration }) {
    if (!graphs.has(within)) graphs.set(within, analyse(fileOf(within)))
    const graph = graphs.get(within)
    // An admin's retry of a sync block or sub-workflow starts a new scope under the same step.
    const name = `${parent} ${steps.get(parent)?.tries} ${iteration}`
    if (!scopes.has(name))
      scopes.set(name, { parent, tries: steps.get(parent)?.tries, open: new Set(), ran: new Set(), arrivals: [] })
    const scope = scopes.get(name)
    const step = { node, graph, scope, tries: 0 }
    steps.set(number, step)

    if (scope.ran.has(node)) faults.push(`${node} ran twice in a pass`)
    scope.ran.add(node)
    if (graph.isJoin(node)) joinStarted(step)
    scope.open.add(step)
  }

  function joinStarted({ node, graph, scope }) {
    seen.joins++
    const { kind, config } = graph.node(node)
    const leadsHere = (id) => graph.after(id).has(node)
    const isEager = kind === 'end' && config.status !== 'completed'
    const overtaken = [...scope.open].find((open) => leadsHere(open.node))
    if (overtaken && !isEager) faults.push(`${node} ran while ${overtaken.node} was open`)
    scope.arrivals = scope.arrivals.filter(({ to }) =>
      config.mode === 'first' && kind === 'merge' ? !leadsHere(to) : to !== node,
    )
  }

  function ended({ step: number, status, ports = [], reason }) {
    const step = steps.get(number)
    const { node, graph, scope } = step
    scope.open.delete(step)
    if (status === 'skipped' && !reason.startsWith('Skipped by')) seen.vetoes++
    if (status === 'completed' && graph.node(node).kind !== 'subworkflow') expectAllJoined(number, step.tries)

    for (const edge of graph.edges.filter(({ from, port }) => from === node && ports.includes(port))) {
      if (graph.forward.includes(edge)) {
        if (graph.isJoin(edge.to)) scope.arrivals.push(edge)
        continue
      }
      seen.sendBacks++
      startPass(scope, graph.after(edge.to))
    }
  }

  function startPass(scope, redone) {
    scope.ran = new Set([...scope.ran].filter((id) => !redone.has(id)))
    scope.arrivals = scope.arrivals.filter(({ from }) => !redone.has(from))
  }

  function expectAllJoined(parent, tries) {
    for (const scope of scopes.values()) {
      if (scope.parent === parent && scope.tries === tries)
        faults.push(...scope.arrivals.map(({ to }) => `${to} never ran`))
    }
  }

  const stepOfTask = new Map()
  for (const event of events) {
    if (event.type === 'step_started') started(event)
    if (event.type === 'step_ended') ended(event)
    if (event.type === 'task_opened') stepOfTask.set(event.task, steps.get(event.step))
    if (event.type === 'task_refused') {
      seen.refusals++
      const { node, graph, scope } = stepOfTask.get(event.task)
      startPass(scope, new Set([...graph.after(node)].filter((id) => id !== node)))
    }
    if (event.type === 'noted' && event.kind === 'retried') {
      const step = steps.get(event.step)
      if (['sync', 'subworkflow'].includes(step.graph.node(step.node).kind)) step.tries++
    }
    const ranOut =
      event.type === 'request_closed' && event.status === 'completed' && !event.override && event.output === undefined
    if (ranOut) expectAllJoined(undefined, undefined)
  }
  return faults
}
