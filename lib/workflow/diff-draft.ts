import { compileScript, ExpressionError } from '../expression'
import { own } from '../value'
import { type Catalog, operationsUsedBy, withTheirImports } from './catalog'
import type { WorkflowFile } from './file'
import type { FrozenWorkflow } from './plan'

/** A draft with what publishing it now would freeze. Unlike `freeze`, it takes one that fails the checks. */
export function asIfFrozen(file: WorkflowFile, catalog: Catalog): FrozenWorkflow {
  const textsOf = (kind: string, setting: string): string[] =>
    file.nodes.flatMap((node) => {
      const value = node.config[setting]
      return node.kind === kind && typeof value === 'string' ? [value] : []
    })
  const calls = textsOf('subworkflow', 'workflow').flatMap((key) => {
    const called = own(catalog.workflows, key)
    return called ? [[key, { version: called.version, hash: called.hash }]] : []
  })
  const imported = withTheirImports(textsOf('function', 'code').flatMap(importsOf), catalog.modules)
  const modules = Object.entries(catalog.modules).filter(([name]) => imported.has(name))
  return {
    file,
    calls: Object.fromEntries(calls),
    modules: Object.fromEntries(modules),
    operations: operationsUsedBy(file, catalog),
  }
}

function importsOf(code: string): string[] {
  try {
    return compileScript(code).imports
  } catch (error) {
    if (error instanceof ExpressionError) return []
    throw error
  }
}
