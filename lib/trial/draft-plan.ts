// Makes a draft ready to run although parts of it are unfinished, with its pins in place of their nodes.
import type { Problem } from '../checks'
import type { NodeKind, Outcome } from '../nodes/kind'
import { subworkflow } from '../nodes/kinds/subworkflow'
import { kindOf } from '../nodes/registry'
import { own } from '../value'
import type { Catalog } from '../workflow/catalog'
import { nameOf, type Pin, type WorkflowFile, type WorkflowNode } from '../workflow/file'
import { Graph } from '../workflow/graph'
import { type Behaviour, behaviourOf, Plan } from '../workflow/plan'

export interface Stage {
  plan: Plan
  /** The nodes that cannot run as they are, with the reason. A run stops where it reaches one. */
  unfinished: ReadonlyMap<string, Problem>
  /** A copy of the pins that take effect, by node. */
  pins: Record<string, Pin>
}

export interface Staging {
  file: WorkflowFile
  catalog: Catalog
  /** What the publish checks say of the file. */
  problems: Problem[]
  pins: Record<string, Pin>
  /** Null for one that the tester may call, but not look into. */
  loadPlan(key: string, version: number): Promise<Plan | null>
  /** Only this node runs, with whatever is inside it. */
  only?: string
}

/** With these the engine could not tell where a path goes. */
const ABOUT_SHAPE = ['start', 'edge', 'tangled_cycle', 'crosses_boundary']
/** These keep a version from being published, but the node can still be tried. */
const HARMLESS = ['unreachable', 'no_default', 'endless_cycle', 'write_conflict']

/** The problems that keep any test from starting. */
export function obstaclesTo({ nodes }: WorkflowFile, problems: Problem[]): Problem[] {
  const trigger = nodes.find(({ kind }) => kind === 'trigger')?.id
  // A `config` problem that names no setting is about the node's id or kind.
  const isFundamental = ({ node, setting }: Problem): boolean => node === null || node === trigger || !setting
  return problems.filter(
    (problem) => ABOUT_SHAPE.includes(problem.code) || (problem.code === 'config' && isFundamental(problem)),
  )
}

/** A Trigger's pin is the input that a test is offered, and stands in for nothing. */
export function pinsOf({ nodes }: WorkflowFile): Record<string, Pin> {
  return Object.fromEntries(nodes.flatMap(({ id, kind, pin }) => (pin && kind !== 'trigger' ? [[id, pin]] : [])))
}

/** Takes a draft with no obstacles. */
export async function stageDraft({ file, catalog, problems, pins, loadPlan, only }: Staging): Promise<Stage> {
  const graph = new Graph(file)
  const faults = new Map<string | null, Problem>()
  for (const problem of problems.toReversed()) if (!HARMLESS.includes(problem.code)) faults.set(problem.node, problem)

  const planOf = async (key: unknown): Promise<Plan | null | undefined> => {
    const live = own(catalog.workflows, String(key))
    return live && loadPlan(String(key), live.version)
  }
  for (const node of file.nodes.filter(({ id, kind }) => kind === 'subworkflow' && !faults.has(id))) {
    if ((await planOf(node.config.workflow)) !== null) continue
    const message = `You may not edit the workflow that "${nameOf(node)}" calls, so a test cannot run it. Pin its result.`
    faults.set(node.id, { code: 'subworkflow', node: node.id, message })
  }

  const unfinished = new Map<string, Problem>()
  const usedPins: Record<string, Pin> = {}
  const isLeftOut = ({ id, kind }: WorkflowNode): boolean =>
    only !== undefined && id !== only && kind !== 'trigger' && !graph.containersOf(id).includes(only)

  function behave(node: WorkflowNode): Behaviour {
    if (isLeftOut(node)) return halting(node)
    const pin = node.id === only ? undefined : own(pins, node.id)
    const fault = pin ? faultOfPin(node, pin, graph) : faults.get(node.id)
    if (fault) {
      unfinished.set(node.id, fault)
      return halting(node)
    }
    if (!pin) return behaviourOf(node)
    usedPins[node.id] = pin
    return pinned(faults.has(node.id) ? halting(node) : behaviourOf(node), pin, graph.exits(node.id))
  }

  const called = new Map<string, Plan>()
  const plan = new Plan(
    { file, calls: {}, modules: catalog.modules, operations: catalog.operations },
    0,
    called,
    behave,
  )
  for (const { config } of plan.nodesOf(subworkflow)) {
    const calledPlan = await planOf(config.workflow)
    if (calledPlan) called.set(config.workflow, calledPlan)
  }
  return { plan, unfinished, pins: usedPins }
}

/** A published version, which has neither pins nor unfinished nodes. */
export function stageVersion(plan: Plan): Stage {
  return { plan, unfinished: new Map(), pins: {} }
}

function faultOfPin(node: WorkflowNode, { port }: Pin, graph: Graph): Problem | undefined {
  if (port === undefined || graph.exits(node.id).includes(port)) return undefined
  const message = `The pin on "${nameOf(node)}" leaves by ${port}, which is no longer a way out. Change or remove it.`
  return { code: 'pin', node: node.id, message }
}

/** It waits for ever, so nothing goes on from it and no failure edge hides it. */
function halting(node: WorkflowNode): Behaviour {
  const { title, description, look, config, blank, canFail, container, ports } = kindOf(node.kind) as NodeKind
  const run = (): Outcome => ({ type: 'wait', dueAt: Infinity })
  return { config: undefined, kind: { title, description, look, config, blank, canFail, container, ports, run } }
}

/** As if an admin had skipped the step with this output. */
function pinned({ kind, config }: Behaviour, { output, port }: Pin, exits: string[]): Behaviour {
  const ports = port === undefined ? exits.slice(0, 1) : [port]
  const run: NodeKind['run'] = (_, context) =>
    kind.onSkip?.(config, { ports, output: output ?? null }, context) ?? { type: 'leave', ports, output }
  return { config, kind: { ...kind, run } }
}
