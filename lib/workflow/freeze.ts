import { subworkflow } from '../nodes/kinds/subworkflow'
import { isObject } from '../value'
import type { CallableWorkflow, Catalog, Traits } from './catalog'
import { operationsUsedBy, withTheirImports } from './catalog'
import type { WorkflowFile, WorkflowNode } from './file'
import { hashOf, hashWorkflow } from './hash'
import { type FrozenWorkflow, Plan, standingAlone } from './plan'

/** Takes a draft that passed the checks against this catalog. */
export function freeze(file: WorkflowFile, catalog: Catalog): { frozen: FrozenWorkflow; hash: string; traits: Traits } {
  const plan = new Plan(standingAlone(file))
  const keys = new Set(plan.nodesOf(subworkflow).map(({ config }) => config.workflow))
  const called = [...keys].map((key) => ({ key, ...(catalog.workflows[key] as CallableWorkflow) }))

  const scripts = plan.nodes
    .flatMap(({ kind, config }) => kind.formulas?.(config) ?? [])
    .filter(({ language }) => language === 'script')
  const imported = withTheirImports(
    scripts.flatMap(({ source }) => plan.script(source).imports),
    catalog.modules,
  )

  const calls = Object.fromEntries(called.map(({ key, version, hash }) => [key, { version, hash }]))
  const modules = Object.fromEntries([...imported].map((name) => [name, catalog.modules[name] as string]))
  const operations = operationsUsedBy(file, catalog)
  const frozen = { file: { ...file, nodes: file.nodes.map(({ pin: _, ...node }) => node) }, calls, modules, operations }
  return {
    frozen,
    hash: hashVersion(frozen),
    traits: {
      fields: plan.fields,
      waits: plan.nodes.some(({ kind }) => kind.waits) || called.some(({ waits }) => waits),
      changesInput: plan.graph.incoming(plan.start.id).length > 0 || file.nodes.some(letsInputBeEdited),
      depth: Math.max(0, ...called.map(({ depth }) => depth + 1)),
      calls: [...new Set(called.flatMap(({ key, calls }) => [key, ...calls]))],
    },
  }
}

/** Its calls count by hash and not by number, so that the same content has the same name in every installation. */
export function hashVersion({ file, calls, modules, operations }: FrozenWorkflow): string {
  const called = Object.fromEntries(Object.entries(calls).map(([key, { hash }]) => [key, hash]))
  return hashOf([hashWorkflow(file), called, modules, operations])
}

function letsInputBeEdited({ config: { access } }: WorkflowNode): boolean {
  return isObject(access) && Object.entries(access).some(([key, level]) => level === 'edit' && !key.includes('.'))
}
