import type { NodeKind } from '../nodes/kind'
import { BODY_PORT, FAILURE_PORT, isUnhappyPort } from '../nodes/ports'
import { kindOf, portsOf } from '../nodes/registry'
import { Dominators } from './dominators'
import type { WorkflowEdge, WorkflowFile, WorkflowNode } from './file'
import { memoize } from './memoize'

/** What follows from a workflow's shape. It takes any draft: dangling edges are left out. */
export class Graph {
  readonly nodes: ReadonlyMap<string, WorkflowNode>
  readonly edges: readonly WorkflowEdge[]
  readonly start: string | undefined
  readonly dominators: Dominators
  /** The nodes with two or more forward edges coming in. */
  readonly joins: ReadonlySet<string>
  readonly sendBacks: readonly WorkflowEdge[]
  readonly #outgoing = new Map<string, WorkflowEdge[]>()
  readonly #incoming = new Map<string, WorkflowEdge[]>()
  readonly #sendBacks: ReadonlySet<WorkflowEdge>

  constructor(file: Pick<WorkflowFile, 'nodes' | 'edges'>) {
    this.nodes = new Map(file.nodes.map((node) => [node.id, node]))
    this.edges = file.edges.filter((edge) => this.nodes.has(edge.from) && this.nodes.has(edge.to))
    this.start = file.nodes.find((node) => node.kind === 'trigger')?.id

    for (const id of this.nodes.keys()) {
      this.#outgoing.set(id, [])
      this.#incoming.set(id, [])
    }
    for (const edge of this.edges) {
      this.#outgoing.get(edge.from)?.push(edge)
      this.#incoming.get(edge.to)?.push(edge)
    }
    this.dominators = new Dominators(
      this.start,
      (id) => this.outgoing(id).map((edge) => edge.to),
      (id) => this.incoming(id).map((edge) => edge.from),
    )
    this.sendBacks = this.edges.filter((edge) => this.dominators.dominates(edge.to, edge.from))
    this.#sendBacks = new Set(this.sendBacks)
    const forwardEdgesInto = (id: string): number => this.incoming(id).filter((edge) => !this.isSendBack(edge)).length
    this.joins = new Set([...this.nodes.keys()].filter((id) => forwardEdgesInto(id) >= 2))
  }

  outgoing(id: string, port?: string): readonly WorkflowEdge[] {
    const edges = this.#outgoing.get(id) ?? []
    return port === undefined ? edges : edges.filter((edge) => edge.port === port)
  }

  incoming(id: string): readonly WorkflowEdge[] {
    return this.#incoming.get(id) ?? []
  }

  /** The ports that a step of the node can leave by. */
  exits(id: string): string[] {
    const node = this.nodes.get(id)
    if (!node) return []
    const needEdge = [FAILURE_PORT, ...(kindOf(node.kind)?.portsNeedingEdge ?? [])]
    const ports = portsOf(node).filter((port) => port !== BODY_PORT || !this.containerKind(id))
    return ports.filter((port) => !needEdge.includes(port) || this.outgoing(id, port).length > 0)
  }

  containerKind(id: string): NodeKind['container'] {
    return kindOf(this.nodes.get(id)?.kind ?? '')?.container
  }

  /** Whether the edge leads from a container to a first node inside it. */
  isEntry(edge: WorkflowEdge): boolean {
    return edge.port === BODY_PORT && this.containerKind(edge.from) !== undefined
  }

  /** The containers around a node, innermost first. In a wrong draft, it stops where they go round in a circle. */
  readonly containersOf = memoize((id): readonly string[] => {
    const found = new Set<string>()
    let parent = this.nodes.get(id)?.parent
    for (; parent !== undefined && !found.has(parent); parent = this.nodes.get(parent)?.parent) found.add(parent)
    return [...found]
  })

  isReachable(id: string): boolean {
    return this.dominators.rankOf(id) !== undefined
  }

  /** Every way from the start to the edge's source passes its target. `edge` must be one of this graph's own. */
  isSendBack(edge: WorkflowEdge): boolean {
    return this.#sendBacks.has(edge)
  }

  /** The node and all that follow it over forward edges. */
  readonly downstream = memoize((id): ReadonlySet<string> => {
    const found = new Set([id])
    for (const source of found) {
      for (const edge of this.outgoing(source)) if (!this.isSendBack(edge)) found.add(edge.to)
    }
    return found
  })

  /** The nodes that lead to this one over forward edges. */
  readonly upstream = memoize((id): ReadonlySet<string> => this.#sourcesOf(id, (edge) => !this.isSendBack(edge)))

  /** The nodes from which a step can still reach a join in the present pass. */
  readonly feeders = memoize(
    (join): ReadonlySet<string> => this.#sourcesOf(join, (edge) => this.#countsFor(join, edge)),
  )

  /** Those feeders that reach the join over happy ports alone. */
  readonly happyFeeders = memoize(
    (join): ReadonlySet<string> =>
      this.#sourcesOf(join, (edge) => !isUnhappyPort(edge.port) && this.#countsFor(join, edge)),
  )

  /** Those happy feeders that reach the join other than through a first-wins Merge. */
  readonly soleFeeders = memoize(
    (join): ReadonlySet<string> =>
      this.#sourcesOf(
        join,
        (edge) => !isUnhappyPort(edge.port) && this.#countsFor(join, edge) && !this.isRace(edge.to),
      ),
  )

  isRace(id: string): boolean {
    const node = this.nodes.get(id)
    return node !== undefined && kindOf(node.kind)?.joining?.(node.config) === 'first'
  }

  /** Whether a path that takes `edge` can reach the join in the present pass. */
  leadsTo(edge: WorkflowEdge, join: string): boolean {
    return this.#countsFor(join, edge) && (edge.to === join || this.feeders(join).has(edge.to))
  }

  /** A send-back to a node that dominates the join starts a new pass, which the join does not wait for. */
  #countsFor(join: string, edge: WorkflowEdge): boolean {
    return !(this.isSendBack(edge) && this.dominators.dominates(edge.to, join))
  }

  #sourcesOf(id: string, follows: (edge: WorkflowEdge) => boolean): Set<string> {
    const found = new Set([id])
    for (const target of found) {
      for (const edge of this.incoming(target)) if (follows(edge)) found.add(edge.from)
    }
    found.delete(id)
    return found
  }
}
