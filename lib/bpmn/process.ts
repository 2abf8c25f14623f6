// One process becomes one draft.
import { checkWorkflow } from '../checks'
import { limits } from '../limits'
import { BODY_PORT } from '../nodes/ports'
import { writeJson } from '../value'
import { blankWorkflow, type WorkflowFile, type WorkflowNode } from '../workflow/file'
import { Graph } from '../workflow/graph'
import { placeActivity } from './activities'
import { arrange } from './arrange'
import { type Exit, placeBoundary } from './boundaries'
import { EngineSettings } from './engine-settings'
import { linkTargetOf, placeEvent } from './events'
import { writeFormulas } from './formulas'
import { connectFlows, connectRace, placeGateway } from './gateways'
import { causeOf, contentOf, type Element, is, lineOf, type Model } from './model'
import { clip } from './names'
import { notesFor } from './notes'
import { addRemarks, documentationOf } from './remarks'
import { type BpmnDraft, BpmnError } from './report'
import { addTodo, Sketch } from './sketch'
import { compareWithTokens } from './tokens'

const DESCRIPTION_LENGTH = 2000

export function draftOf(model: Model, process: Element, name: string, keys: ReadonlyMap<Element, string>): BpmnDraft {
  const requireRoom = (nodes: number, edges: number): void => {
    if (nodes <= limits.nodesPerWorkflow && edges <= limits.edgesPerWorkflow) return
    const most = `${limits.nodesPerWorkflow.toLocaleString('en')} nodes and ${limits.edgesPerWorkflow.toLocaleString('en')} edges`
    throw new BpmnError(`"${name}" is too large. A workflow has at most ${most}.`, lineOf(model, process))
  }
  const count = (type: string): number => contentOf(process).filter((element) => is(element, type)).length
  requireRoom(count('FlowNode'), count('SequenceFlow'))

  const sketch = new Sketch(model, process, keys)
  connectSteps(sketch, placeSteps(sketch))
  const graph = new Graph(sketch)
  writeFormulas(sketch, graph)
  compareWithTokens(sketch, graph)
  requireRoom(sketch.nodes.length, sketch.edges.length)

  const description = documentationOf(process)
  if (description.length > DESCRIPTION_LENGTH) sketch.remark(undefined, description)
  addRemarks(sketch)
  const file = drawn(sketch, {
    ...blankWorkflow(keys.get(process) as string, name),
    ...(description && { description: clip(description, DESCRIPTION_LENGTH) }),
    nodes: sketch.nodes,
    edges: sketch.edges,
  })
  if (new TextEncoder().encode(writeJson(file)).length > limits.workflowFileBytes) {
    throw new BpmnError(`"${name}" has more text than a workflow can hold.`, lineOf(model, process))
  }
  return { file, elements: [...sketch.elements.values()], problems: checkWorkflow(file).problems }
}

/** Gives, for each step, where its flows leave from. */
function placeSteps(sketch: Sketch): Map<Element, Exit> {
  const { flows, process } = sketch
  const exits = new Map<Element, Exit>()
  if (flows.startsIn(process).length === 0) exits.set(process, { node: sketch.add('Start', { kind: 'trigger' }, {}) })

  for (const step of flows.steps) {
    const frame = sketch.nodeOf.get(step.$parent as Element)
    if (is(step, 'BoundaryEvent')) {
      exits.set(step, placeBoundary(sketch, step))
    } else if (frame && is(step, 'StartEvent') && causeOf(step) === 'none') {
      exits.set(step, { node: frame, port: BODY_PORT })
      sketch.account(step, 'mapped', 'The body port', frame)
    } else if (!linkTargetOf(sketch, step)) {
      const place = is(step, 'Event') ? placeEvent : is(step, 'Gateway') ? placeGateway : placeActivity
      place(sketch, step)
      exits.set(step, { node: sketch.nodeOf.get(step) as WorkflowNode })
    }
  }
  for (const text of new EngineSettings(sketch.model, process).rest()) addTodo(sketch.nodes[0] as WorkflowNode, text)
  return exits
}

function connectSteps(sketch: Sketch, exits: Map<Element, Exit>): void {
  const { flows, nodeOf, process } = sketch
  for (const gateway of flows.steps.filter((step) => is(step, 'EventBasedGateway'))) {
    if (nodeOf.get(gateway)?.kind !== 'branch') continue
    for (const [event, exit] of connectRace(sketch, gateway)) exits.set(event, exit)
  }

  for (const step of [process, ...flows.steps]) {
    const exit = exits.get(step)
    const linked = linkTargetOf(sketch, step)
    if (linked) sketch.account(step, 'mapped', 'An edge to the other end of the link', nodeOf.get(linked))
    if (!exit) continue
    connectFlows(sketch, step, exit)

    const starts = flows.startsIn(step)
    for (const first of starts.length > 0 ? starts : flows.unledIn(step)) {
      const node = nodeOf.get(first)
      if (node) sketch.connect(exit.node, node, step === process ? undefined : BODY_PORT)
    }
  }
}

function drawn(sketch: Sketch, file: WorkflowFile): WorkflowFile {
  const positions = arrange(file, sketch.spots)
  const arranged = { ...file, nodes: file.nodes.map((node, index) => ({ ...node, position: positions[index] })) }
  const notes = notesFor(arranged, sketch.remarks)
  return notes.length > 0 ? { ...arranged, notes } : arranged
}
