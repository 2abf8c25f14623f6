// The publish checks without a server. What only a server knows is taken to be in order, and is said to be unchecked.
import { checkWorkflow, type Problem } from '../checks'
import { addressOf } from '../nodes/call/connection'
import { operationKeyOf } from '../nodes/call/operation'
import { own } from '../value'
import { type CallableWorkflow, type Catalog, withTheirImports } from '../workflow/catalog'
import { NO_PARTS, type Parts } from '../workflow/export/format'
import type { WorkflowFile } from '../workflow/file'
import { freeze } from '../workflow/freeze'
import { usesOf } from '../workflow/uses'

/** What was found in the file or beside it. */
export interface AtHand extends Omit<Parts, 'workflows'> {
  workflows: Record<string, CallableWorkflow>
}

export interface OfflineReport {
  problems: Problem[]
  warnings: Problem[]
  unchecked: Problem[]
  /** What its callers are checked against. */
  callable: CallableWorkflow
}

/** One that no call can be wrong about. */
export function unknownWorkflow(name: string, calls: string[] = []): CallableWorkflow {
  return { name, version: 0, hash: '', fields: [], waits: false, changesInput: false, depth: 0, calls }
}

export function checkOffline(file: WorkflowFile, given: Partial<AtHand>): OfflineReport {
  const atHand = { ...NO_PARTS, workflows: {}, ...given }
  const uses = usesOf(file)
  const unknownWorkflows = uses.workflows.filter((key) => key !== file.key && !own(atHand.workflows, key))
  const unknownModules = [...withTheirImports(uses.modules, atHand.modules)].filter(
    (name) => own(atHand.modules, name) === undefined,
  )
  const connections = Object.entries(atHand.connections).map(([name, { title, settings }]) => [
    name,
    { title, kind: settings.kind, address: addressOf(settings), workflows: [file.key], operationCount: 0 },
  ])
  const catalog: Catalog = {
    workflows: {
      ...atHand.workflows,
      ...Object.fromEntries(unknownWorkflows.map((key) => [key, unknownWorkflow(key)])),
    },
    modules: { ...atHand.modules, ...Object.fromEntries(unknownModules.map((name) => [name, ''])) },
    connections: Object.fromEntries(connections),
    operations: atHand.operations,
  }

  const report = checkWorkflow(file, catalog)
  const connectionOf = ({ node }: Problem): string =>
    String(file.nodes.find(({ id }) => id === node)?.config.connection)
  const problems = report.problems.filter(
    (problem) =>
      problem.code !== 'left_out' && (problem.code !== 'connection' || own(atHand.connections, connectionOf(problem))),
  )
  const unchecked = [
    ...unknownWorkflows.map((key) =>
      note('subworkflow', `The sub-workflow "${key}" is not in this file or beside it.`),
    ),
    ...unknownModules.map((name) => note('reference', `The module "${name}" is not in this file or beside it.`)),
    ...uses.connections.map((name) =>
      note('connection', `Whether "${name}" is a connection that is granted to this workflow.`),
    ),
    ...unknownOperations(file, atHand),
    ...report.problems.filter(({ code }) => code === 'left_out').map(asLeftOut),
  ]
  const traits = problems.length === 0 && freeze(file, catalog).traits
  return { problems, warnings: report.warnings, unchecked, callable: { ...unknownWorkflow(file.name), ...traits } }
}

function note(code: string, message: string): Problem {
  return { code, node: null, message }
}

function unknownOperations({ nodes }: WorkflowFile, { operations, connections }: AtHand): Problem[] {
  return nodes.flatMap(({ id, config }) => {
    const key = operationKeyOf(config)
    if (key === undefined || own(operations, key) || own(connections, String(config.connection))) return []
    const message = `Whether the call fits the operation "${key}", whose description is on the server.`
    return { code: 'operation', node: id, setting: 'operation', message }
  })
}

function asLeftOut(problem: Problem): Problem {
  return { ...problem, message: "A credential was left out of this file. A push keeps the one in the server's draft." }
}
