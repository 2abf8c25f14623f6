// Gateways, and the flows that leave any step.
import type { WorkflowNode } from '../workflow/file'
import type { Exit } from './boundaries'
import { EngineSettings } from './engine-settings'
import { linkTargetOf } from './events'
import type { Flow } from './flows'
import { bodyOf, type Element, is, typeOf } from './model'
import { clip, labelOf, Namer, nameOf } from './names'
import { addTodo, type Mapping, placeholder, quote, type Sketch } from './sketch'

/** A port with one of these names would be a refusal, or one of the node's own. */
const RESERVED_PORTS = ['default', 'failure', 'rejected', 'sent_back', 'timeout', 'body', 'out']
const PORT_LENGTH = 50
/** In the diagram's units, about the distance between two paths. */
const PATH_DISTANCE = 110

export function placeGateway(sketch: Sketch, gateway: Element): void {
  const node = sketch.place(gateway, gatewayOf(sketch, gateway))
  for (const text of new EngineSettings(sketch.model, gateway).rest()) addTodo(node, text)
}

function gatewayOf({ flows }: Sketch, gateway: Element): Mapping {
  const leaving = flows.from(gateway)
  switch (typeOf(gateway)) {
    case 'ParallelGateway':
      return { kind: leaving.length > 1 ? 'branch' : 'merge' }
    case 'EventBasedGateway':
      if (gateway.eventGatewayType === 'Parallel') return placeholder('A start by several events has no counterpart.')
      return leaving.length > 1 ? { kind: 'branch', becomes: 'A Branch into a race' } : { kind: 'merge' }
    case 'ComplexGateway':
      return placeholder('A complex gateway has no counterpart. A Decision or a Merge may do.')
    default:
      return { kind: leaving.length > 1 || leaving.some((flow) => conditionOf(flow) !== '') ? 'decision' : 'merge' }
  }
}

/** Empty for a default flow, whose condition BPMN ignores. */
function conditionOf(flow: Flow): string {
  return isDefault(flow) ? '' : bodyOf(flow.conditionExpression)
}

function isDefault(flow: Flow): boolean {
  return flow.sourceRef.default === flow
}

export function connectFlows(sketch: Sketch, step: Element, exit: Exit): void {
  const flows = sketch.flows.sortedFrom(step)
  if (is(step, 'ExclusiveGateway', 'InclusiveGateway') && exit.node.kind === 'decision') {
    decide(sketch, exit.node, flows, { takesAll: is(step, 'InclusiveGateway'), mayTakeNone: false })
    return
  }

  // Some modellers write an empty condition on every flow.
  const hasDefault = flows.length > 1 && flows.some(isDefault)
  const isGuarded = (flow: Flow): boolean =>
    conditionOf(flow) !== '' && !is(step, 'ParallelGateway', 'EventBasedGateway')
  const anyGuarded = flows.some(isGuarded)
  const chosen = flows.filter((flow) => (anyGuarded ? isGuarded(flow) || isDefault(flow) : hasDefault))
  for (const flow of flows) if (!chosen.includes(flow)) follow(sketch, flow, exit)
  if (chosen.length === 0) return

  const decision = sketch.addAfter(exit.node, 'next', `After ${labelOf(step)}`, { kind: 'decision' })
  sketch.connect(exit.node, decision, exit.port)
  decide(sketch, decision, chosen, { takesAll: true, mayTakeNone: chosen.length < flows.length })
}

function follow(sketch: Sketch, flow: Flow, { node, port }: Exit, isLabelShown = false): void {
  const target = sketch.nodeOf.get(linkTargetOf(sketch, flow.targetRef) ?? flow.targetRef) as WorkflowNode
  sketch.connect(node, target, port)
  sketch.account(flow, 'mapped', 'An edge', node)
  if (nameOf(flow) && !isLabelShown) sketch.remark(node, `To ${quote(target.name ?? '')}: ${nameOf(flow)}`)
  for (const text of new EngineSettings(sketch.model, flow).rest()) addTodo(node, text)
}

function decide(
  sketch: Sketch,
  node: WorkflowNode,
  flows: Flow[],
  { takesAll, mayTakeNone }: { takesAll: boolean; mayTakeNone: boolean },
): void {
  const ports = new Namer(' ', RESERVED_PORTS)
  const ruled = flows
    .filter((flow) => !isDefault(flow))
    .map((flow) => ({ flow, rule: { port: ports.take(portNameOf(flow)), when: '' } }))

  for (const { flow, rule } of ruled) {
    follow(sketch, flow, { node, port: rule.port }, nameOf(flow).length <= PORT_LENGTH)
    if (!conditionOf(flow)) continue
    sketch.formulas.push({
      node,
      purpose: `the rule for ${quote(rule.port)}`,
      text: conditionOf(flow),
      language: flow.conditionExpression?.language,
      write: (when) => Object.assign(rule, { when }),
    })
  }

  // Where the first match wins, the order of the file decides. Elsewhere it is free, and edges should not cross.
  const inFile = sketch.flows.from((flows[0] as Flow).sourceRef)
  const isOrdered = !takesAll && ruled.filter(({ flow }) => conditionOf(flow)).length > 1
  const placeOf = (flow: Flow): number =>
    isOrdered ? inFile.indexOf(flow) : (sketch.spotOf(flow.targetRef)?.across ?? 0)
  const rules = ruled.sort((one, other) => placeOf(one.flow) - placeOf(other.flow)).map(({ rule }) => rule)
  node.config = { rules, ...(takesAll && rules.length > 1 && { mode: 'all' }) }

  const fallback = flows.find(isDefault)
  if (fallback) follow(sketch, fallback, { node, port: 'default' })
  else addDeadEnd(sketch, node, flows, mayTakeNone)
}

function portNameOf(flow: Flow): string {
  const name = clip((nameOf(flow) || labelOf(flow.targetRef)).toLowerCase(), PORT_LENGTH)
  return RESERVED_PORTS.includes(name) ? `is ${name}` : name
}

/** A Decision needs a default. In BPMN it is an error when no flow can be taken. */
function addDeadEnd(sketch: Sketch, decision: WorkflowNode, flows: Flow[], mayTakeNone: boolean): void {
  const mapping: Mapping = mayTakeNone ? { kind: 'stop' } : { kind: 'end', config: { status: 'failed' } }
  const end = sketch.addAfter(decision, 'no_match', 'No rule matches', mapping)
  sketch.connect(decision, end, 'default')
  const spot = sketch.spots.get(decision.id)
  if (!spot) return
  const others = flows
    .flatMap(({ targetRef }) => sketch.spotOf(targetRef) ?? [])
    .filter(({ along }) => along > spot.along - 1)
  const nearest = Math.min(...others.map(({ along }) => along), spot.along + 2 * PATH_DISTANCE)
  const outermost = Math.max(spot.across, ...others.map(({ across }) => across))
  sketch.spots.set(end.id, { along: nearest, across: outermost + PATH_DISTANCE })
}

/**
 * The events after an event-based gateway wait side by side. A first-wins Merge cancels the losers, and a Decision
 * takes the winner's way. Gives the exits that the events' flows leave by.
 */
export function connectRace(sketch: Sketch, gateway: Element): Map<Element, Exit> {
  const branch = sketch.nodeOf.get(gateway) as WorkflowNode
  const events = sketch.flows.sortedFrom(gateway).map(({ targetRef }) => targetRef)
  const canRace = (event: Element): boolean =>
    is(event, 'IntermediateCatchEvent', 'ReceiveTask') &&
    sketch.flows.into(event).length === 1 &&
    sketch.flows.boundariesOf(event).length === 0
  if (!events.every(canRace)) {
    addTodo(branch, 'Only the path whose event comes first should go on. Lead the paths into a first-wins Merge.')
    return new Map()
  }

  const merge = sketch.addAfter(branch, 'first', 'Whichever is first', { kind: 'merge', config: { mode: 'first' } })
  const decision = sketch.addAfter(branch, 'winner', 'Which was first?', { kind: 'decision' })
  sketch.connect(merge, decision)
  const last = Math.max(...events.flatMap((event) => sketch.spotOf(event)?.along ?? []))
  const spot = sketch.spots.get(branch.id)
  for (const { id } of spot && Number.isFinite(last) ? [merge, decision] : []) {
    sketch.spots.set(id, { along: last, across: spot?.across ?? 0 })
  }

  const racers = events.map((event) => ({ event, node: sketch.nodeOf.get(event) as WorkflowNode }))
  // A Delay has no output to tell it by, so it is what is left when no message has come.
  const byDefault = racers.findLast(({ node }) => node.kind !== 'callback') ?? racers.at(-1)
  const ports = new Namer(' ', RESERVED_PORTS)
  const rules: { port: string; when: string }[] = []
  const exits = new Map<Element, Exit>()
  for (const racer of racers) {
    const { event, node } = racer
    const port = racer === byDefault ? 'default' : ports.take(clip(labelOf(event).toLowerCase(), PORT_LENGTH))
    if (racer !== byDefault)
      rules.push({ port, when: node.kind === 'callback' ? `(steps.${node.id} ?? null) != null` : '' })
    sketch.connect(node, merge)
    exits.set(event, { node: decision, port })
    if (sketch.flows.from(event).length > 0) continue
    sketch.connect(decision, sketch.addAfter(node, 'end', `After ${labelOf(event)}`, { kind: 'stop' }), port)
  }
  decision.config = { rules }
  return exits
}
