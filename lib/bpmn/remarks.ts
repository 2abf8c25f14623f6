// What is drawn or written beside the flow: documentation, annotations, data, messages, lanes and pools.
import type { WorkflowNode } from '../workflow/file'
import { contains, middleOf } from '../workflow/shape'
import { append } from './flows'
import { contentOf, type Element, is, lanesOf } from './model'
import { clip, labelOf, nameOf, oneLine, titleOf } from './names'
import { quote, type Sketch } from './sketch'

const ENTITIES: Record<string, string> = { amp: '&', lt: '<', gt: '>', quot: '"', apos: "'", nbsp: ' ' }
const EXCERPT_LENGTH = 80

export function documentationOf({ documentation = [] }: Element): string {
  return documentation.map(textOf).filter(Boolean).join('\n\n')
}

function textOf({ text = '', textFormat }: Element): string {
  if (textFormat !== 'text/html') return text.trim()
  return text
    .replace(/<(br|\/p|\/li|\/div|\/h\d)\b[^<>]*>/gi, '\n')
    .replace(/<[^<>]*>/g, '')
    .replace(/&(amp|lt|gt|quot|apos|nbsp);/g, (_, name: string) => ENTITIES[name] as string)
    .replace(/&#(\d{1,5});/g, (_, code: string) => String.fromCodePoint(Number(code)))
    .trim()
}

export function collaborationsOf({ rootElements = [] }: Element): Element[] {
  return rootElements.filter((root) => is(root, 'Collaboration'))
}

export function addRemarks(sketch: Sketch): void {
  const containers = [sketch.process, ...sketch.flows.steps]
  const collaborations = collaborationsOf(sketch.model.definitions)
  for (const element of contentOf(sketch.process)) {
    const text = documentationOf(element)
    if (text) sketch.remark(nodeAt(sketch, element), text)
  }
  addData(sketch)
  addLanes(sketch, containers.flatMap(lanesOf))
  addPools(sketch, collaborations)
  addArtifacts(sketch, containers, collaborations)
}

function nodeAt(sketch: Sketch, element: Element | undefined): WorkflowNode | undefined {
  return element && sketch.byId.get(sketch.elements.get(element)?.node ?? '')
}

/** What belongs to no process goes to the first draft, so that it is listed once. */
function isHome({ keys, process }: Sketch, ...related: (Element | undefined)[]): boolean {
  const processOf = (element: Element | undefined): Element | undefined =>
    element && (keys.has(element) ? element : processOf(element.processRef ?? element.$parent))
  const homes = related.flatMap((element) => processOf(element) ?? [])
  return homes.length > 0 ? homes.includes(process) : [...keys.keys()][0] === process
}

function addData(sketch: Sketch): void {
  const dataName = (data: Element): string =>
    nameOf(data) || nameOf(data.dataObjectRef ?? data.dataStoreRef) || nameOf(data.dataState)
  const users = new Map<Element, WorkflowNode | undefined>()

  for (const step of sketch.flows.steps) {
    const reads = (step.dataInputAssociations ?? []).flatMap(({ sourceRef = [] }) => sourceRef)
    const writes = (step.dataOutputAssociations ?? []).flatMap(({ targetRef }) => targetRef ?? [])
    for (const [verb, used] of Object.entries({ Reads: reads, Writes: writes })) {
      if (used.length === 0) continue
      const names = used.map((data) => dataName(data) || titleOf(data).toLowerCase())
      sketch.remark(nodeAt(sketch, step), `${verb}: ${[...new Set(names)].join(', ')}`)
      for (const data of used) if (!users.has(data)) users.set(data, nodeAt(sketch, step))
    }
  }

  const { dataInputs = [], dataOutputs = [] } = sketch.process.ioSpecification ?? {}
  const others = contentOf(sketch.process).filter((element) => !is(element, 'FlowNode', 'SequenceFlow'))
  const references = new Map(others.map((data) => [data.dataObjectRef, data]))
  for (const data of [...others, ...dataInputs, ...dataOutputs]) {
    // A data object is drawn by its references, and listed by them too.
    const reference = references.get(data)
    const node = users.get(reference ?? data)
    if (reference) sketch.account(data, 'noted', 'The note on its data', node, dataName(reference))
    else sketch.account(data, 'unmatched', 'A note', node, dataName(data))
    if (!reference && !node) sketch.remark(undefined, `${titleOf(data)}: ${dataName(data) || 'no name'}`)
  }
}

function addLanes(sketch: Sketch, lanes: Element[]): void {
  for (const lane of lanes) {
    sketch.account(lane, 'noted', 'A hint for who is asked')
    const tasks = (lane.flowNodeRef ?? []).filter((step) => is(step, 'Activity') && sketch.laneOf.get(step) === lane)
    const lines = [tasks.map(labelOf).sort().join(', '), documentationOf(lane)].filter(Boolean)
    if (nameOf(lane))
      sketch.remark(undefined, [`Lane ${quote(nameOf(lane))}`, lines.join('\n')].filter(Boolean).join(': '))
  }
}

function addPools(sketch: Sketch, collaborations: Element[]): void {
  for (const pool of collaborations.flatMap(({ participants = [] }) => participants)) {
    if (!isHome(sketch, pool)) continue
    const hasSteps = pool.processRef === sketch.process
    sketch.account(pool, hasSteps ? 'mapped' : 'unmatched', hasSteps ? 'This workflow' : 'A note')
    if (!hasSteps) sketch.remark(undefined, `The pool ${quote(labelOf(pool))} has no steps in the file.`)
    if (documentationOf(pool)) sketch.remark(undefined, documentationOf(pool))
  }

  for (const message of collaborations.flatMap(({ messageFlows = [] }) => messageFlows)) {
    const { sourceRef: source, targetRef: target } = message
    if (!isHome(sketch, source, target)) continue
    const [from, to] = [source, target].map((end) => (end ? quote(labelOf(end)) : 'nowhere'))
    const name = nameOf(message) || nameOf(message.messageRef)
    const what = name ? `Message ${quote(name)}` : 'Message'
    const isSent = source !== undefined && sketch.elements.has(source) && isHome(sketch, source)
    const node = nodeAt(sketch, isSent ? source : target)
    sketch.remark(node, node ? `${what} ${isSent ? `to ${to}` : `from ${from}`}` : `${what} from ${from} to ${to}`)
    sketch.account(message, 'unmatched', 'A note', node, name || `${from} to ${to}`)
  }

  for (const conversation of collaborations.flatMap(({ conversations = [] }) => conversations)) {
    if (!isHome(sketch, conversation)) continue
    sketch.remark(undefined, `${titleOf(conversation)}: ${nameOf(conversation) || 'no name'}`)
    sketch.account(conversation, 'unmatched', 'A note')
  }
}

function addArtifacts(sketch: Sketch, containers: Element[], collaborations: Element[]): void {
  const all = [...containers, ...collaborations].flatMap(({ artifacts = [] }) => artifacts)
  const partners = new Map<Element, Element[]>()
  for (const { sourceRef: source, targetRef: target } of all) {
    if (!source || !target) continue
    append(partners, source, target)
    append(partners, target, source)
  }

  for (const artifact of all) {
    const { sourceRef: source, targetRef: target } = artifact
    const related = is(artifact, 'Association') ? [source, target] : (partners.get(artifact) ?? [])
    if (!isHome(sketch, artifact, ...related)) continue
    const node = [...related, artifact.$parent].map((element) => nodeAt(sketch, element)).find(Boolean)

    if (is(artifact, 'TextAnnotation')) {
      if (textOf(artifact)) sketch.remark(node, textOf(artifact))
      sketch.account(artifact, 'noted', 'A note', node, clip(oneLine(textOf(artifact)), EXCERPT_LENGTH))
    } else if (related.some((end) => is(end, 'TextAnnotation'))) {
      sketch.account(artifact, 'noted', 'The place of a note', node)
    } else {
      const name = source && target ? `${labelOf(source)} with ${labelOf(target)}` : artifact.categoryValueRef?.value
      const place = node ?? firstWithin(sketch, artifact)
      sketch.remark(place, `${titleOf(artifact)}: ${name ?? 'no name'}`)
      sketch.account(artifact, 'unmatched', 'A note', place, clip(oneLine(name ?? ''), EXCERPT_LENGTH))
    }
  }
}

function firstWithin(sketch: Sketch, group: Element): WorkflowNode | undefined {
  const { shapes } = sketch.model
  const frame = shapes.get(group)
  const isWithin = (step: Element): boolean => {
    const shape = shapes.get(step)
    return frame !== undefined && shape !== undefined && contains(frame, middleOf(shape))
  }
  return nodeAt(sketch, sketch.flows.steps.find(isWithin))
}
