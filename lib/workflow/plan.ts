import { compileScript, parseExpression, parseTemplate } from '../expression'
import type { Field } from '../nodes/fields'
import type { NodeKind } from '../nodes/kind'
import { kindOf } from '../nodes/registry'
import type { JsonObject } from '../value'
import { nameOf, type WorkflowFile } from './file'
import { Graph } from './graph'
import { memoize } from './memoize'
import { settingsSchema, type WorkflowSettings } from './settings'

export interface PlanNode {
  id: string
  name: string
  kind: NodeKind
  /** As the kind's schema gives it, with defaults filled in. */
  config: unknown
}

/** A workflow that passed the publish checks, made ready to run. One plan serves all requests of a version. */
export class Plan {
  readonly graph: Graph
  readonly settings: WorkflowSettings
  readonly vars: JsonObject
  readonly start: PlanNode
  /** The form that starts a request. */
  readonly fields: Field[]
  readonly expression = memoize(parseExpression)
  readonly template = memoize(parseTemplate)
  readonly script = memoize(compileScript)
  readonly #nodes = new Map<string, PlanNode>()

  constructor(readonly file: WorkflowFile) {
    this.graph = new Graph(file)
    this.settings = settingsSchema.parse(file.settings)
    this.vars = file.vars
    for (const node of file.nodes) {
      const kind = kindOf(node.kind)
      if (!kind) throw new Error(`Unknown node kind ${node.kind}`)
      this.#nodes.set(node.id, { id: node.id, name: nameOf(node), kind, config: kind.config.parse(node.config) })
    }
    this.start = this.node(this.graph.start ?? '')
    this.fields = (this.start.config as { fields: Field[] }).fields
  }

  node(id: string): PlanNode {
    const node = this.#nodes.get(id)
    if (!node) throw new Error(`Workflow ${this.file.key} has no node "${id}"`)
    return node
  }
}
