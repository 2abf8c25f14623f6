// What an expression can read, and in what shape. Everything is put forward, and the publish checks say what stays.
import { inferShape } from '../expression/infer'
import { ANY, itemOf, NUMBER, objectOf, type Shape, TEXT } from '../expression/shape'
import { FAILURE_PORT } from '../nodes/ports'
import { kindOf } from '../nodes/registry'
import type { RequestFacts } from '../nodes/request-facts'
import { FAULT, PERSON, shapeOfForm } from '../nodes/shapes'
import { type Json, typeOf } from '../value'
import { emptyCatalog } from '../workflow/catalog'
import { nameOf, type WorkflowFile, type WorkflowNode } from '../workflow/file'
import { Draft } from './draft'
import { mustHaveRun, type Reader } from './ordering'
import { faultOfRead } from './reads'

const requestShapes: Record<keyof RequestFacts, Shape> = {
  requester: PERSON,
  id: TEXT,
  workflow: TEXT,
  version: NUMBER,
  startedAt: TEXT,
}

/** A request is admitted before it has any step. */
export function availableAtAdmission({ nodes }: Pick<WorkflowFile, 'nodes'>): Shape {
  const input = shapeOfForm(nodes.find(({ kind }) => kind === 'trigger')?.config.fields)
  return objectOf({ input, request: objectOf(requestShapes) })
}

export class Available {
  readonly #draft: Draft
  readonly #everywhere: [string, Shape][]
  /** Of every node that has an output, whoever may read it. */
  readonly #outputs = new Map<string, Shape>()
  readonly #items = new Map<string, Shape>()

  constructor(file: WorkflowFile, catalog = emptyCatalog) {
    this.#draft = new Draft(file, catalog)
    const vars = Object.entries(file.vars).map(([name, value]) => [name, shapeOfVariable(value)] as const)
    this.#everywhere = [
      ...(availableAtAdmission(file).fields ?? []),
      ['vars', { type: 'object', fields: new Map(vars) }],
    ]

    const { graph } = this.#draft
    const inOrder = [...new Set([...graph.dominators.order, ...graph.nodes.keys()])]
    const nodes = inOrder.flatMap((id) => graph.nodes.get(id) ?? [])
    // A loop comes before its content and collects from it, so it takes a second pass.
    for (const node of nodes) this.#study(node)
    if (this.#items.size > 0) for (const node of nodes) this.#study(node)
  }

  /** The roots, as the fields of one object. Under `steps` the nearest come first. */
  at(reader: Reader): Shape {
    const draft = this.#draft
    const { graph } = draft
    const allows = (root: 'steps' | 'callbacks' | 'item' | 'index', ...path: string[]): boolean =>
      !faultOfRead(draft, reader, { root, path })

    // The checks let a node that is not connected yet read any step, which is no help in choosing one.
    const isConnected = graph.isReachable(reader.node)
    const inside = [...graph.nodes.keys()].filter(
      (id) => reader.seesIteration && graph.containersOf(id).includes(reader.node),
    )
    const nearestFirst = new Set([
      ...inside,
      ...graph.upstream(reader.node),
      ...(isConnected ? graph.nodes.keys() : []),
    ])
    const steps = [...nearestFirst].flatMap((id): [string, Shape][] => {
      const output = this.#outputs.get(id)
      if (!output || !allows('steps', id)) return []
      return [[id, { ...output, isOptional: isConnected && !mustHaveRun(draft, id, reader) }]]
    })
    const callbacks = [...graph.nodes.values()]
      .filter(({ id, kind }) => kind === 'callback' && allows('callbacks', id))
      .map((node) => [node.id, { ...TEXT, label: nameOf(node) }] as const)

    const roots = new Map<string, Shape>()
    if (allows('item')) roots.set('item', this.#itemAt(reader))
    if (allows('index')) roots.set('index', NUMBER)
    for (const [name, shape] of this.#everywhere) roots.set(name, shape)
    roots.set('steps', { type: 'object', fields: new Map(steps), isOpen: !isConnected })
    if (callbacks.length > 0) roots.set('callbacks', { type: 'object', fields: new Map(callbacks) })
    return { type: 'object', fields: roots }
  }

  #itemAt({ node, seesIteration }: Reader): Shape {
    const around = [...(seesIteration ? [node] : []), ...this.#draft.graph.containersOf(node)]
    return this.#items.get(around.find((id) => this.#items.has(id)) ?? '') ?? ANY
  }

  #study(node: WorkflowNode): void {
    const { id, config } = node
    const infer = (source: Json | undefined, seesIteration = true): Shape => {
      const roots = new Map(this.#everywhere)
        .set('steps', { type: 'object', fields: this.#outputs })
        .set('item', this.#itemAt({ node: id, seesIteration }))
        .set('index', NUMBER)
      return typeof source === 'string' ? inferShape(source, { type: 'object', fields: roots }) : ANY
    }
    if (node.kind === 'for_each') this.#items.set(id, itemOf(infer(config.items, false)))

    const kind = kindOf(node.kind)
    let output = kind?.outputShape?.(config, infer, this.#draft.catalog.operations)
    if (!output && kind?.output) {
      const names = kind.output(this.#draft.sound.get(id)?.config ?? config)
      output = names === 'any' ? ANY : objectOf(Object.fromEntries(names.map((name) => [name, ANY])))
    }
    if (this.#draft.graph.outgoing(id, FAILURE_PORT).length > 0) {
      const { fields, isOpen } = output ?? objectOf({})
      output = {
        type: 'any',
        isOpen: isOpen || !fields,
        fields: new Map(fields).set('error', { ...FAULT, isOptional: true }),
      }
    }
    if (output) this.#outputs.set(id, { ...output, label: nameOf(node) })
  }
}

/** An Update may put anything in a variable, so only a plain first value says what it will hold. */
function shapeOfVariable(first: Json): Shape {
  return first === null ? ANY : { type: typeOf(first) }
}
