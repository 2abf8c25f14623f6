import {
  compileModule,
  compileScript,
  findReferences,
  parseExpression,
  parseTemplate,
  type Reference,
} from '../expression'
import type { Field } from '../nodes/fields'
import type { NodeKind } from '../nodes/kind'
import { kindOf } from '../nodes/registry'
import { type Catalog, withTheirImports } from './catalog'
import { nameOf, type WorkflowFile, type WorkflowNode } from './file'
import { Graph } from './graph'
import { memoize } from './memoize'
import { settingsSchema, type WorkflowSettings } from './settings'

/** All that decides a version's behaviour. A called version never changes either, so naming it is enough. */
export interface FrozenWorkflow {
  file: WorkflowFile
  calls: Record<string, { version: number; hash: string }>
  modules: Catalog['modules']
  operations: Catalog['operations']
}

/** A file as a version that uses nothing from outside itself. */
export function standingAlone(file: WorkflowFile): FrozenWorkflow {
  return { file, calls: {}, modules: {}, operations: {} }
}

export interface PlanNode<Config = unknown> {
  id: string
  name: string
  kindName: string
  kind: NodeKind<Config>
  /** As the kind's schema gives it, with defaults filled in. */
  config: Config
}

/** The node that a withdrawn request runs last. It is drawn nowhere, and no node of a file can have this id. */
export const CLEAN_UP = '(clean-up)'

export type Behaviour = Pick<PlanNode, 'kind' | 'config'>

export function behaviourOf(node: WorkflowNode): Behaviour {
  const kind = kindOf(node.kind) as NodeKind
  return { kind, config: kind.config.parse(node.config) }
}

/** A version, made ready to run. One plan serves all of its requests. */
export class Plan {
  readonly file: WorkflowFile
  readonly graph: Graph
  readonly settings: WorkflowSettings
  readonly nodes: readonly PlanNode[]
  readonly start: PlanNode
  /** The nodes that have a form. */
  readonly forms: readonly PlanNode[]
  /** The form that starts a request. */
  readonly fields: Field[]
  readonly expression = memoize(parseExpression)
  readonly template = memoize(parseTemplate)
  readonly script = memoize(compileScript)
  readonly #byId: Map<string, PlanNode>

  /** `called` holds the plans of `frozen.calls`, by key. A test may have some nodes `behave` otherwise. */
  constructor(
    readonly frozen: FrozenWorkflow,
    readonly version = 0,
    readonly called: ReadonlyMap<string, Plan> = new Map(),
    behave = behaviourOf,
  ) {
    this.file = frozen.file
    this.graph = new Graph(this.file)
    this.settings = settingsSchema.parse(this.file.settings)
    const { onWithdraw } = this.settings
    const cleanUp = onWithdraw && { id: CLEAN_UP, kind: 'subworkflow', name: 'Clean up', config: { ...onWithdraw } }
    this.nodes = [...this.file.nodes, ...(cleanUp ? [cleanUp] : [])].map((node) => ({
      id: node.id,
      name: nameOf(node),
      kindName: node.kind,
      ...behave(node),
    }))
    this.#byId = new Map(this.nodes.map((node) => [node.id, node]))
    this.forms = this.nodes.filter(({ kind }) => kind.fields)
    this.start = this.node(this.graph.start ?? '')
    this.fields = this.start.kind.fields?.(this.start.config) ?? []
  }

  /** Names this version among those that a request runs. */
  get label(): string {
    return `${this.file.key}@${this.version}`
  }

  /** This plan and all that it calls, at any depth, by label. */
  family(): Map<string, Plan> {
    const found = new Map<string, Plan>([[this.label, this]])
    for (const plan of found.values()) for (const child of plan.called.values()) found.set(child.label, child)
    return found
  }

  node(id: string): PlanNode {
    const node = this.#byId.get(id)
    if (!node) throw new Error(`Workflow ${this.label} has no node "${id}"`)
    return node
  }

  nodesOf<Config>(kind: NodeKind<Config>): PlanNode<Config>[] {
    // By title, since a route's bundle has its own copy of every kind. A node that a test has stood in for is of none.
    const isOfKind = (node: PlanNode): boolean => node.kind === kindOf(node.kindName) && node.kind.title === kind.title
    return this.nodes.filter((node): node is PlanNode<Config> => isOfKind(node))
  }

  /** The JavaScript of the modules that a script needs, by name. */
  readonly modulesOf = memoize((code): Record<string, string> => {
    const { modules } = this.frozen
    const names = withTheirImports(this.script(code).imports, modules)
    return Object.fromEntries([...names].map((name) => [name, compileModule(modules[name] as string).javascript]))
  })

  /** What a node's expressions read. */
  readonly referencesOf = memoize((id): Reference[] => {
    const { kind, config } = this.node(id)
    return (kind.formulas?.(config) ?? [])
      .filter(({ language }) => language !== 'script')
      .flatMap(({ language, source }) =>
        findReferences(language === 'text' ? this.template(source) : this.expression(source)),
      )
  })

  /** The Callback nodes whose URLs a node's expressions read. */
  readonly callbacksReadBy = memoize((id): string[] => {
    const reads = this.referencesOf(id).filter(({ root }) => root === 'callbacks')
    const isRead = (callbackId: string): boolean =>
      reads.some(({ path: [first] }) => (first ?? callbackId) === callbackId)
    return this.nodes.filter((node) => node.kindName === 'callback' && isRead(node.id)).map((node) => node.id)
  })
}
