import { compileScript, ExpressionError } from '../expression'
import type { WorkflowFile } from './file'
import { readAt } from './setting-path'

export interface Uses {
  workflows: string[]
  /** Those that its own scripts import. */
  modules: string[]
  connections: string[]
}

/** What a draft names outside itself, however wrong or unfinished it is. */
export function usesOf({ nodes, settings }: WorkflowFile): Uses {
  const settingOf = (kind: string, setting: string): unknown[] =>
    nodes.filter((node) => node.kind === kind).map(({ config }) => config[setting])
  return {
    workflows: texts([...settingOf('subworkflow', 'workflow'), readAt(settings, ['onWithdraw', 'workflow'])]),
    modules: texts(texts(settingOf('function', 'code')).flatMap(importsOf)),
    connections: texts(nodes.map(({ config }) => config.connection)),
  }
}

/** Each comes after those that it calls. A circle of calls is cut where it closes. */
export function calledFirst<Item>(items: Iterable<Item>, callsOf: (item: Item) => Item[]): Item[] {
  const met = new Set<Item>()
  const ordered: Item[] = []
  function visit(item: Item): void {
    if (met.has(item)) return
    met.add(item)
    for (const called of callsOf(item)) visit(called)
    ordered.push(item)
  }
  for (const item of items) visit(item)
  return ordered
}

function texts(values: unknown[]): string[] {
  return [...new Set(values)].filter((value): value is string => typeof value === 'string' && value !== '').sort()
}

function importsOf(code: string): string[] {
  try {
    return compileScript(code).imports
  } catch (error) {
    if (error instanceof ExpressionError) return []
    throw error
  }
}
