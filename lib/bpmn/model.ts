// The part of bpmn-moddle's tree that an import reads. One type serves all elements, as any property may be missing.
import type { Box } from '../workflow/shape'

export interface Element {
  $type: string
  $parent?: Element
  $attrs?: Record<string, string>
  $instanceOf(type: string): boolean
  id?: string
  name?: string
  documentation?: Element[]
  extensionElements?: { values?: Extension[] }
  text?: string
  textFormat?: string
  body?: string
  language?: string

  expressionLanguage?: string
  rootElements?: Element[]
  diagrams?: { plane?: { planeElement?: { bpmnElement?: Element; bounds?: Box }[] } }[]
  participants?: Element[]
  processRef?: Element
  messageFlows?: Element[]
  conversations?: Element[]
  flowElements?: Element[]
  artifacts?: Element[]
  categoryValueRef?: { value?: string }
  laneSets?: Element[]
  childLaneSet?: Element
  lanes?: Element[]
  flowNodeRef?: Element[]

  sourceRef?: Element
  targetRef?: Element
  conditionExpression?: Element
  default?: Element
  eventGatewayType?: string

  eventDefinitions?: Element[]
  eventDefinitionRef?: Element[]
  attachedToRef?: Element
  cancelActivity?: boolean
  timeDuration?: Element
  timeDate?: Element
  timeCycle?: Element
  condition?: Element
  messageRef?: Element
  signalRef?: Element
  errorRef?: Element
  errorCode?: string
  target?: Element

  triggeredByEvent?: boolean
  isForCompensation?: boolean
  startQuantity?: number
  completionQuantity?: number
  calledElement?: string
  script?: string
  scriptFormat?: string
  resources?: Element[]
  resourceRef?: Element
  resourceAssignmentExpression?: { expression?: Element }

  loopCharacteristics?: Element
  isSequential?: boolean
  loopCardinality?: Element
  loopDataInputRef?: Element
  inputDataItem?: Element
  completionCondition?: Element
  loopCondition?: Element
  loopMaximum?: number
  testBefore?: boolean

  ioSpecification?: { dataInputs?: Element[]; dataOutputs?: Element[] }
  dataInputAssociations?: { sourceRef?: Element[] }[]
  dataOutputAssociations?: { targetRef?: Element }[]
  dataObjectRef?: Element
  dataStoreRef?: Element
  dataState?: Element
}

/** An element of a vendor's namespace. Its other properties are its attributes. */
export interface Extension {
  $type: string
  $body?: string
  $children?: Extension[]
  [attribute: string]: unknown
}

export interface Model {
  definitions: Element
  lines: ReadonlyMap<string, number>
  shapes: ReadonlyMap<Element, Box>
  /** Those of the namespaces in which process engines keep their settings. */
  enginePrefixes: ReadonlySet<string>
  warnings: string[]
}

export function is(element: Element | undefined, ...types: string[]): boolean {
  return types.some((type) => element?.$instanceOf(`bpmn:${type}`))
}

/** Such as `UserTask`. */
export function typeOf({ $type }: Pick<Element, '$type'>): string {
  return $type.slice($type.indexOf(':') + 1)
}

export function definitionsOf(event: Element): Element[] {
  return [...(event.eventDefinitions ?? []), ...(event.eventDefinitionRef ?? [])]
}

/** What an event waits for or throws, such as `timer`. It is `none` for a plain one, and may be `multiple`. */
export function causeOf(event: Element): string {
  const [first, second] = definitionsOf(event)
  if (!first) return 'none'
  return second ? 'multiple' : typeOf(first).replace('EventDefinition', '').toLowerCase()
}

/** The flow elements of a process, with those of its sub-processes. */
export function contentOf(container: Element): Element[] {
  return (container.flowElements ?? []).flatMap((element) => [element, ...contentOf(element)])
}

export function lanesOf(container: Element): Element[] {
  const sets = container.childLaneSet ? [container.childLaneSet] : (container.laneSets ?? [])
  return sets.flatMap(({ lanes = [] }) => lanes.flatMap((lane) => [lane, ...lanesOf(lane)]))
}

export function bodyOf(expression: Element | undefined): string {
  return expression?.body?.trim() ?? ''
}

export function lineOf({ lines }: Pick<Model, 'lines'>, element: Element | undefined): number | undefined {
  return element && (lines.get(element.id ?? '') ?? lineOf({ lines }, element.$parent))
}
