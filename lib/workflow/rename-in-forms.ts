// The part of a rename that concerns a form's own expressions, and the fields of its rows.
import { renameInCode } from '../expression/rename'
import { renameColumn } from '../expression/rename-column'
import { isObject, type Json, type JsonObject } from '../value'
import type { WorkflowFile, WorkflowNode } from './file'
import { Graph } from './graph'
import { type Leftover, renameReads } from './rename-reads'
import { readAt, renameKey, type SettingPath, writeAt } from './setting-path'
import { writtenFormulas } from './written-formulas'

function placesIn(config: JsonObject, list: SettingPath): SettingPath[] {
  const items = readAt(config, list)
  return Array.isArray(items) ? items.map((_, index) => [...list, index]) : []
}

function formulaPaths(config: JsonObject, list: SettingPath): SettingPath[] {
  return placesIn(config, list).flatMap((field) => [
    ...['showIf', 'default', 'compute'].map((setting) => [...field, setting]),
    ...placesIn(config, [...field, 'rules']).map((rule) => [...rule, 'check']),
    ...formulaPaths(config, [...field, 'fields']),
  ])
}

function rewriteFormulas(config: JsonObject, list: SettingPath, rewrite: (source: string) => string): JsonObject {
  return formulaPaths(config, list).reduce((changed, path) => {
    const source = readAt(changed, path)
    return typeof source === 'string' ? writeAt(changed, path, rewrite(source)) : changed
  }, config)
}

/** `list` is the path of the fields that read each other under `root`. */
export function renameWithinForm(
  config: JsonObject,
  list: SettingPath,
  root: string,
  old: string,
  to: string,
): JsonObject {
  return rewriteFormulas(
    config,
    list,
    (source) => renameInCode('expression', source, [{ path: [root, old], to }]).source,
  )
}

/** `place` is that of the line items in the form of the node at `index`, and `column` that of the field in its rows. */
export function renameRowField(
  file: WorkflowFile,
  index: number,
  [place, column]: [number, number],
  name: string,
): { file: WorkflowFile; leftovers: Leftover[] } {
  const owner = file.nodes[index] as WorkflowNode
  const columns = ['fields', place, 'fields']
  const lines = String(readAt(owner.config, ['fields', place, 'name']))
  const old = readAt(owner.config, [...columns, column, 'name'])
  let config = writeAt(owner.config, [...columns, column, 'name'], name)
  const hasTwin = placesIn(config, columns).some((path) => readAt(config, [...path, 'name']) === old)
  if (typeof old !== 'string' || old === '' || hasTwin) {
    return { file: { ...file, nodes: file.nodes.with(index, { ...owner, config }) }, leftovers: [] }
  }

  config = renameWithinForm(config, columns, 'item', old, name)
  config = rewriteFormulas(config, ['fields'], (source) => renameColumn(source, [`form.${lines}`], old, name))
  const renamed = file.nodes.with(index, { ...withPinRenamed(owner, lines, old, name), config })
  const lists = [`steps.${owner.id}.${lines}`, ...(owner.kind === 'trigger' ? [`input.${lines}`] : [])]
  const graph = new Graph(file)
  const goesThroughRows = (id: string | undefined): boolean => {
    const items = graph.nodes.get(id ?? '')?.config.items
    return typeof items === 'string' && renameColumn(`(${items})[0].${old}`, lists, old, name).endsWith(`.${name}`)
  }

  const leftovers: Leftover[] = []
  const nodes = renamed.map((node) => {
    const loop = graph.containersOf(node.id).find((id) => graph.nodes.get(id)?.kind === 'for_each')
    const readsRow = goesThroughRows(loop) || (!loop && goesThroughRows(node.id))
    const followed = readsRow ? renameReads(node, [{ path: ['item', old], to: name }]) : node
    const settings = writtenFormulas(followed).reduce((held, { language, source, path, setting }) => {
      const rewrite = (code: string): string => renameColumn(code, lists, old, name)
      const inText = (): string => source.replace(/(?<=\{\{).*?(?=\}\})/gs, rewrite)
      const rewritten = language === 'script' ? source : language === 'text' ? inText() : rewrite(source)
      const mayStillRead = rewritten.includes(lines) && rewritten.split(/[^\p{L}\p{N}_]+/u).includes(old)
      if (mayStillRead) leftovers.push({ node: node.id, setting, doubt: 'whole' })
      return rewritten === source ? held : writeAt(held, path, rewritten)
    }, followed.config)
    return settings === followed.config ? followed : { ...followed, config: settings }
  })
  return { file: { ...file, nodes }, leftovers }
}

function withPinRenamed(node: WorkflowNode, lines: string, old: string, name: string): WorkflowNode {
  const output = node.pin?.output
  const rows = readAt(output, [lines])
  if (!isObject(output) || !Array.isArray(rows)) return node
  const renamed = rows.map((row): Json => (isObject(row) ? renameKey(row, old, name) : row))
  return { ...node, pin: { ...node.pin, output: { ...output, [lines]: renamed } } }
}
