// What is likely next for an open request: the happy path, as far as it is known.
import { ExpressionError, evaluate } from '../expression'
import { defaultEngineLimits, limits } from '../limits'
import { decision } from '../nodes/kinds/decision'
import { end } from '../nodes/kinds/end'
import { FAILURE_PORT, isUnhappyPort } from '../nodes/ports'
import type { JsonObject } from '../value'
import type { Plan, PlanNode } from '../workflow/plan'
import { hiddenNodesOf } from '../workflow/veil'
import type { RequestState, Scope } from './state'

export interface Prospect {
  /** `turn`: a later turn of an approval that is under way. `depends`: a Decision that cannot be told yet. */
  type: 'step' | 'turn' | 'depends' | 'end'
  /** Null for a hidden node. */
  name: string | null
  kind: string
  /** As an author writes them. Empty if any of them is worked out later. */
  assignees: string[]
  /** How an End closes the request. */
  ending?: 'completed' | 'rejected' | 'failed'
}

export interface Knowledge {
  /** Leave it out if any of it is kept from the viewer, since a Decision's outcome would give that away. */
  input?: JsonObject
  now: number
  seesHiddenNodes: boolean
  /** Whether the viewer may learn what an expression gave for the later turns of an approval. */
  seesComputedAssignees: boolean
}

export function likelyNext(plan: Plan, state: RequestState, knowledge: Knowledge): Prospect[] {
  if (state.closedAs || state.isWithdrawing) return []
  return prospectsIn(plan, state.root, knowledge, true).slice(0, limits.likelyNextSteps)
}

/** Whether the Decision reads nothing but the form that started the request. */
export function isToldByInput(plan: Plan, id: string): boolean {
  const isField = (name: unknown): boolean => plan.fields.some((field) => field.name === name)
  return plan.referencesOf(id).every(({ root, path }) => root === 'input' && isField(path[0]))
}

function prospectsIn(plan: Plan, scope: Scope, knowledge: Knowledge, isOwnWorkflow: boolean): Prospect[] {
  const isShown = (id: string): boolean => knowledge.seesHiddenNodes || !hiddenNodesOf(plan).has(id)
  const underWay = scope.steps.flatMap((step): Prospect[] => {
    const node = plan.node(step.node)
    const [inside] = step.children ?? []
    if (inside && isShown(node.id)) {
      if (!inside.calls) return prospectsIn(plan, inside, knowledge, isOwnWorkflow)
      return prospectsIn(plan.called.get(inside.calls) as Plan, inside, { ...knowledge, input: undefined }, false)
    }
    const isKnown = knowledge.seesComputedAssignees || plainAssigneesOf(node).length > 0
    return (step.asking?.upcoming ?? []).map(({ assignee }) => ({
      type: 'turn',
      name: node.name,
      kind: node.kindName,
      assignees: isKnown ? [assignee] : [],
    }))
  })

  const course = new Course(plan, knowledge)
  const ahead = new Set([
    ...scope.steps.flatMap(({ node }) => [...course.after(node)]),
    ...[
      ...scope.queue.map(({ node }) => node),
      ...scope.arrivals.map(({ join }) => join),
      ...scope.branches.flatMap(({ unstarted }) => unstarted),
    ].flatMap((node) => [node, ...course.after(node)]),
  ])
  // A refusal on another path has ruled these out, unless it is made good.
  for (const { join } of scope.vetoes) for (const node of plan.graph.downstream(join)) ahead.delete(node)

  const rankOf = (id: string): number => plan.graph.dominators.rankOf(id) ?? 0
  const later = [...ahead]
    .sort((left, right) => rankOf(left) - rankOf(right))
    .flatMap((id): Prospect[] => {
      const node = plan.node(id)
      const prospect = { name: isShown(id) ? node.name : null, kind: node.kindName, assignees: plainAssigneesOf(node) }
      if (node.kindName === 'decision') return course.portsOf(id) ? [] : [{ ...prospect, type: 'depends' }]
      if (node.kindName === 'end') {
        return isOwnWorkflow ? [{ ...prospect, type: 'end', ending: end.config.parse(node.config).status }] : []
      }
      return isShown(id) && !node.kind.isPlumbing ? [{ ...prospect, type: 'step' }] : []
    })
  return [...underWay, ...later]
}

function plainAssigneesOf({ config }: PlanNode): string[] {
  const { assignees = [] } = config as { assignees?: string[] }
  return assignees.some((text) => text.includes('{{')) ? [] : assignees
}

class Course {
  readonly #after = new Map<string, ReadonlySet<string>>()

  constructor(
    readonly plan: Plan,
    readonly knowledge: Knowledge,
  ) {}

  /** The nodes that are sure to follow this one if nothing is refused. Past an open Decision, those on all its paths. */
  after(id: string): ReadonlySet<string> {
    const known = this.#after.get(id)
    if (known) return known
    const ports = this.portsOf(id)
    const [first = new Set<string>(), ...others] = ports
      ? [this.#along(id, ports)]
      : this.plan.graph
          .exits(id)
          .filter((port) => port !== FAILURE_PORT)
          .map((port) => this.#along(id, [port]))
    const sure = others.length === 0 ? first : new Set([...first].filter((node) => others.every((on) => on.has(node))))
    this.#after.set(id, sure)
    return sure
  }

  /** The ports that it will leave by, or undefined for a Decision that cannot be told. */
  portsOf(id: string): string[] | undefined {
    const { plan, knowledge } = this
    const { kindName, config } = plan.node(id)
    if (kindName !== 'decision') return plan.graph.exits(id).filter((port) => !isUnhappyPort(port))
    if (!knowledge.input || !isToldByInput(plan, id)) return undefined

    const { rules, mode } = decision.config.parse(config)
    const environment = { now: knowledge.now, maxSize: defaultEngineLimits.valueBytes, read: () => knowledge.input }
    const ports: string[] = []
    try {
      for (const { port, when } of rules) {
        const holds = evaluate(plan.expression(when), environment)
        if (holds !== null && typeof holds !== 'boolean') return undefined
        if (holds) ports.push(port)
        if (holds && mode === 'first') break
      }
    } catch (error) {
      if (error instanceof ExpressionError) return undefined
      throw error
    }
    return ports.length > 0 ? ports : ['default']
  }

  #along(id: string, ports: string[]): Set<string> {
    const { graph } = this.plan
    const edges = ports.flatMap((port) => graph.outgoing(id, port)).filter((edge) => !graph.isSendBack(edge))
    return new Set(edges.flatMap(({ to }) => [to, ...this.after(to)]))
  }
}
