// A draft in the making, with the account of what became of each element.
import { limits } from '../limits'
import { PLACEHOLDER } from '../nodes/placeholder'
import { type KindName, kindOf } from '../nodes/registry'
import type { JsonObject } from '../value'
import { DEFAULT_PORT, type WorkflowEdge, type WorkflowNode } from '../workflow/file'
import { append, Flows } from './flows'
import { type Element, lanesOf, lineOf, type Model } from './model'
import { clip, idFrom, labelOf, Namer, nameOf, titleOf } from './names'
import type { Fate, ImportedElement } from './report'
import { type Spot, spotsOf } from './spots'

/** What an element becomes. */
export interface Mapping {
  kind: KindName | typeof PLACEHOLDER
  config?: JsonObject
  todo?: string[]
  /** For the report, where the kind's title does not say it all. */
  becomes?: string
}

export function placeholder(reason: string): Mapping {
  return { kind: PLACEHOLDER, todo: [reason], becomes: 'A placeholder' }
}

/** A condition or a list, which is translated once the graph is whole. */
interface Formula {
  node: WorkflowNode
  /** Continues "Write ", such as "the list of items". */
  purpose: string
  text: string
  language?: string
  write(expression: string): void
}

export class Sketch {
  readonly flows: Flows
  readonly nodes: WorkflowNode[] = []
  readonly byId = new Map<string, WorkflowNode>()
  readonly edges: WorkflowEdge[] = []
  /** By node. Under null are those on the workflow as a whole. */
  readonly remarks = new Map<string | null, string[]>()
  readonly elements = new Map<Element, ImportedElement>()
  /** Where the diagram has each node. */
  readonly spots = new Map<string, Spot>()
  /** Settings that are written last, because what a name reads depends on the whole graph. */
  readonly formulas: Formula[] = []
  /** By loop, what the diagram calls its item. */
  readonly itemNames = new Map<string, string>()
  /** The node that flows into and out of an element meet. */
  readonly nodeOf = new Map<Element, WorkflowNode>()
  readonly laneOf = new Map<Element, Element>()
  readonly #ids = new Namer('_')
  readonly #drawn: Map<Element, Spot>

  /** `keys` are those of the drafts, by their processes. */
  constructor(
    readonly model: Model,
    readonly process: Element,
    readonly keys: ReadonlyMap<Element, string>,
  ) {
    this.flows = new Flows(process)
    this.#drawn = spotsOf(model, this.flows)
    // A lane comes after the one that it divides, and so has the last word.
    for (const lane of [process, ...this.flows.steps].flatMap(lanesOf).filter(nameOf)) {
      for (const step of lane.flowNodeRef ?? []) this.laneOf.set(step, lane)
    }
  }

  /** The node for an element. */
  place(element: Element, mapping: Mapping, parent = this.parentOf(element)): WorkflowNode {
    const node = this.add(labelOf(element), mapping, { parent, spot: this.spotOf(element) })
    const becomes = mapping.becomes ?? kindOf(mapping.kind)?.title ?? mapping.kind
    this.nodeOf.set(element, node)
    this.account(element, mapping.kind === PLACEHOLDER ? 'unmatched' : 'mapped', becomes, node)
    return node
  }

  /** A node that the diagram has no element for. */
  add(name: string, mapping: Mapping, where: { parent?: string; spot?: Spot; stem?: string }): WorkflowNode {
    const { kind, config = {}, todo = [] } = mapping
    const { parent, spot, stem = idFrom(name) } = where
    const node: WorkflowNode = { id: this.#ids.take(stem), kind, name: clip(name, 200), config }
    if (parent !== undefined) node.parent = parent
    if (spot) this.spots.set(node.id, spot)
    for (const text of todo) addTodo(node, text)
    this.nodes.push(node)
    this.byId.set(node.id, node)
    return node
  }

  /** A node that helps another, and stands just after it. */
  addAfter(other: WorkflowNode, suffix: string, name: string, mapping: Mapping): WorkflowNode {
    const stem = `${other.id.slice(0, 48)}_${suffix}`
    return this.add(name, mapping, { parent: other.parent, spot: this.spots.get(other.id), stem })
  }

  connect(from: WorkflowNode, to: WorkflowNode, port = DEFAULT_PORT): void {
    this.edges.push({ from: from.id, port, to: to.id })
  }

  remark(node: WorkflowNode | undefined, text: string): void {
    append(this.remarks, node?.id ?? null, text)
  }

  account(element: Element, fate: Fate, becomes: string, node?: WorkflowNode, name = nameOf(element)): void {
    const place = { id: element.id ?? null, line: lineOf(this.model, element) ?? null }
    this.elements.set(element, { ...place, type: titleOf(element), name, fate, becomes, node: node?.id ?? null })
  }

  parentOf({ $parent }: Element): string | undefined {
    return $parent && this.nodeOf.get($parent)?.id
  }

  spotOf(element: Element): Spot | undefined {
    return this.#drawn.get(element)
  }
}

export function addTodo(node: WorkflowNode, text: string): void {
  const { length, perNode } = limits.todo
  const all = [...new Set([...(node.todo ?? []), clip(text, length)])]
  node.todo = all.length <= perNode ? all : [...all.slice(0, perNode - 1), 'There is more. Compare with the diagram.']
}

export function quote(text: string): string {
  return `“${clip(text, limits.todo.length / 2)}”`
}
