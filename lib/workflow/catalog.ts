// What a draft can use from outside itself: published workflows, shared modules, connections and their operations.
import { compileModule, ExpressionError } from '../expression'
import { type Operations, operationKeysIn } from '../nodes/call/operation'
import type { Field } from '../nodes/fields'
import { own } from '../value'
import type { WorkflowFile } from './file'

/** What a caller's checks need to know of a version, including all that it calls in turn. */
export interface Traits {
  fields: Field[]
  waits: boolean
  /** People can change its input as it runs, which a caller would never hear of. */
  changesInput: boolean
  /** How many levels of sub-workflows are below it. */
  depth: number
  /** The keys of those sub-workflows. */
  calls: string[]
}

export interface CallableWorkflow extends Traits {
  name: string
  version: number
  hash: string
}

export interface UsableConnection {
  title: string
  kind: 'http' | 'postgres'
  /** Its base URL, or its host and database. */
  address: string
  /** The keys of the workflows that it is granted to. */
  workflows: string[]
  operationCount: number
}

export interface Catalog {
  /** Live versions, by key. */
  workflows: Record<string, CallableWorkflow>
  /** Code, by name. */
  modules: Record<string, string>
  connections: Record<string, UsableConnection>
  /** A description can have thousands, so these are only those that were asked for. */
  operations: Operations
}

export const emptyCatalog: Catalog = { workflows: {}, modules: {}, connections: {}, operations: {} }

export function operationsUsedBy({ nodes }: WorkflowFile, { operations }: Catalog): Operations {
  const used = new Set(operationKeysIn(nodes))
  return Object.fromEntries(Object.entries(operations).filter(([key]) => used.has(key)))
}

/** The named modules and all that they import. A name is listed even if no module has it. */
export function withTheirImports(names: Iterable<string>, modules: Catalog['modules']): Set<string> {
  const found = new Set(names)
  for (const name of found) {
    const code = own(modules, name)
    const compiled = code === undefined ? undefined : tryCompileModule(code)
    if (compiled && 'imports' in compiled) for (const imported of compiled.imports) found.add(imported)
  }
  return found
}

export function tryCompileModule(code: string): { imports: string[] } | ExpressionError {
  try {
    return compileModule(code)
  } catch (error) {
    if (error instanceof ExpressionError) return error
    throw error
  }
}
