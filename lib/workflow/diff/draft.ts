import { own } from '../../value'
import { type Catalog, operationsUsedBy, withTheirImports } from '../catalog'
import type { WorkflowFile } from '../file'
import type { FrozenWorkflow } from '../plan'
import { usesOf } from '../uses'

/** A draft with what publishing it now would freeze. Unlike `freeze`, it takes one that fails the checks. */
export function asIfFrozen(file: WorkflowFile, catalog: Catalog): FrozenWorkflow {
  const uses = usesOf(file)
  const calls = uses.workflows.flatMap((key) => {
    const called = own(catalog.workflows, key)
    return called ? [[key, { version: called.version, hash: called.hash }]] : []
  })
  const imported = withTheirImports(uses.modules, catalog.modules)
  const modules = Object.entries(catalog.modules).filter(([name]) => imported.has(name))
  return {
    file,
    calls: Object.fromEntries(calls),
    modules: Object.fromEntries(modules),
    operations: operationsUsedBy(file, catalog),
  }
}
