// From bytes to a model in which every sequence flow has both of its ends.
import type { ParseWarning } from 'bpmn-moddle'
import { limits } from '../limits'
import type { Box } from '../workflow/shape'
import { contentOf, type Element, is, lineOf, type Model } from './model'
import { clip, labelOf, nameOf, oneLine, titleOf, ungarbled } from './names'
import { atLine, BpmnError } from './report'
import { readXml, type Xml } from './xml'

type Warning = ParseWarning<Element>

const ENGINES = /^https?:\/\/(www\.)?(camunda|activiti|flowable|operaton|cibseven|jboss)\.org\/(?!schema\/modeler)/
const STANDARDS = /^https?:\/\/www\.(omg|w3)\.org\//
const QUOTED_LENGTH = 200
/** Without what these point at, the process would run differently. */
const VITAL_REFERENCES = ['attachedToRef', 'default', 'errorRef', 'eventDefinitionRef']

export async function readModel(bytes: Uint8Array): Promise<Model> {
  const xml = readXml(bytes)
  const { BpmnModdle } = await import('bpmn-moddle')
  const parsed = await new BpmnModdle().fromXML<Element>(xml.text).catch((error: Error & { warnings?: Warning[] }) => {
    const { line, cause } = placeOf(error.warnings?.[0] ?? error)
    throw new BpmnError(`This cannot be read as BPMN 2.0: ${cause}.`, line)
  })
  const definitions = parsed.rootElement
  const elements = new Map(Object.entries(parsed.elementsById))
  const flaws = parsed.warnings.filter((warning) => !resolvePrefixed(warning, elements)).map((one) => judge(one, xml))
  const content = (definitions.rootElements ?? []).filter((root) => is(root, 'Process')).flatMap(contentOf)
  for (const element of content) requireEnds(element, xml)

  const engines = [...xml.namespaces].filter(([, uri]) => ENGINES.test(uri))
  return {
    definitions,
    lines: xml.lines,
    shapes: shapesIn(definitions),
    enginePrefixes: new Set(engines.map(([prefix]) => prefix)),
    warnings: [...flaws, ...garbledNames(content, xml), ...foreignExtensions(content, xml)],
  }
}

/** BPMN allows a reference to have a namespace prefix, which bpmn-moddle takes for a part of the id. */
function resolvePrefixed({ message, element, property, value }: Warning, elements: Map<string, Element>): boolean {
  const target = elements.get(value?.split(':').at(-1) ?? '')
  if (!message.startsWith('unresolved reference') || !element || !property || !target) return false
  const name = property.split(':').at(-1) as keyof Element
  const present: unknown = element[name]
  if (Array.isArray(present)) present.push(target)
  else Object.assign(element, { [name]: target })
  return true
}

/** The parser skips what it cannot read, and warns. Where that would lose a part of the process, the file is refused. */
function judge(warning: Warning, xml: Xml): string {
  const { message, element, value } = warning
  if (!element) {
    const { line, tag, cause } = placeOf(warning)
    const isOfProcess = /^(duplicate ID|illegal ID|unknown type <bpmn:|unrecognized element <bpmn:)/.test(cause)
    if (isOfProcess && !/\bBPMN[A-Z]/.test(tag)) throw new BpmnError(explain(cause, tag, xml), line)
    return atLine(line, `Something that is no part of the process was skipped: ${cause}.`)
  }
  const line = lineOf(xml, element)
  const property = warning.property?.split(':').at(-1) ?? ''
  if (!message.startsWith('unresolved reference')) return atLine(line, `The attribute "${property}" is not known.`)

  const cause = `The ${property} of ${describe(element)} is "${clip(value ?? '', QUOTED_LENGTH)}", and nothing has that id.`
  const isEndOfFlow = is(element, 'SequenceFlow') && /^(source|target)Ref$/.test(property)
  if (isEndOfFlow || VITAL_REFERENCES.includes(property)) throw new BpmnError(cause, line)
  return atLine(line, cause)
}

function placeOf({ message }: { message: string }): { line?: number; tag: string; cause: string } {
  const [, tag = '', line, cause = message] =
    /^unparsable content (.*?) ?detected\s+line: (\d+)\s+column: \d+\s+nested error: (.*)$/s.exec(message) ?? []
  return { line: line === undefined ? undefined : Number(line) + 1, tag, cause: clip(oneLine(cause), QUOTED_LENGTH) }
}

function explain(cause: string, tag: string, { lines }: Xml): string {
  const [, fault, id = ''] = /^(duplicate|illegal) ID <(.*)>$/.exec(cause) ?? []
  if (fault === 'duplicate') return `The id "${id}" is used in line ${lines.get(id)} already.`
  if (fault) return `The id "${id}" must start with a letter or "_", and hold only A to Z, digits, "_", "-" and ".".`
  return `BPMN 2.0 has no <${/[^<\s/>]+/.exec(tag)?.[0]}> at this place (${cause}).`
}

function describe(element: Element): string {
  const type = element.$type.startsWith('bpmn:') ? titleOf(element).toLowerCase() : 'drawing'
  const name = nameOf(element) || element.id
  return name ? `the ${type} "${name}"` : `this ${type}`
}

function requireEnds(element: Element, xml: Xml): void {
  const refuse = (cause: string): never => {
    throw new BpmnError(cause, lineOf(xml, element))
  }
  if (is(element, 'BoundaryEvent')) {
    const host = element.attachedToRef
    if (!is(host, 'Activity') || host?.$parent !== element.$parent) {
      refuse(`There is no activity in its process that ${describe(element)} is attached to.`)
    }
  }
  if (!is(element, 'SequenceFlow')) return
  for (const side of ['sourceRef', 'targetRef'] as const) {
    const end = element[side]
    if (!end) refuse(`The ${side} of ${describe(element)} is missing.`)
    else if (!is(end, 'FlowNode') || end.$parent !== element.$parent) {
      refuse(`The ${side} of ${describe(element)} is "${labelOf(end)}", which is no step of the same process.`)
    }
  }
  if (is(element.targetRef, 'StartEvent', 'BoundaryEvent') || is(element.sourceRef, 'EndEvent')) {
    refuse(`No flow may enter a start or boundary event or leave an end event, as ${describe(element)} does.`)
  }
}

function shapesIn({ diagrams = [] }: Element): Map<Element, Box> {
  const shapes = new Map<Element, Box>()
  for (const { bpmnElement, bounds } of diagrams.flatMap(({ plane }) => plane?.planeElement ?? [])) {
    if (!bpmnElement || !bounds || shapes.has(bpmnElement)) continue
    const { x, y, width, height } = bounds
    if ([x, y, width, height].every((length) => Math.abs(length) < limits.bpmn.coordinate)) {
      shapes.set(bpmnElement, { x, y, width, height })
    }
  }
  return shapes
}

function garbledNames(content: Element[], xml: Xml): string[] {
  return content
    .filter(({ name = '' }) => ungarbled(name) !== name)
    .map((element) => {
      const written = clip(oneLine(element.name ?? ''), QUOTED_LENGTH)
      return atLine(lineOf(xml, element), `The name "${written}" is garbled, and was read as "${nameOf(element)}".`)
    })
}

function foreignExtensions(content: Element[], { namespaces }: Xml): string[] {
  const names = content.flatMap(({ $attrs = {}, extensionElements }) => [
    ...Object.keys($attrs),
    ...(extensionElements?.values ?? []).map(({ $type }) => $type),
  ])
  const prefixes = new Set(names.filter((name) => name.includes(':')).map((name) => name.split(':')[0] as string))
  return [...prefixes]
    .flatMap((prefix) => namespaces.get(prefix) ?? [])
    .filter((uri) => !ENGINES.test(uri) && !STANDARDS.test(uri))
    .map((uri) => `The modeller's own additions (${clip(uri, QUOTED_LENGTH)}) are left out.`)
}
