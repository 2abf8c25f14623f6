// Gives a node, a field or a variable a new name, and has all that uses the old one follow.

import { readRows, writeRows } from '../expression/object-rows'
import { renameInCode } from '../expression/rename'
import { accessKey } from '../nodes/task-settings'
import { isObject, type JsonObject } from '../value'
import { changeId, configure, updateNode } from './edits'
import type { WorkflowFile, WorkflowNode } from './file'
import { renameWithinForm } from './rename-in-forms'
import { type Leftover, type Rename, rewriteReads } from './rename-reads'
import { readAt, renameKey, writeAt } from './setting-path'

export interface Renamed {
  file: WorkflowFile
  leftovers: Leftover[]
}

/** Of two nodes with one id, the readers stay with the one that keeps it. */
export function renameNode(file: WorkflowFile, index: number, id: string): Renamed {
  const old = (file.nodes[index] as WorkflowNode).id
  const changed = changeId(file, index, id)
  if (changed.nodes.some((node) => node.id === old)) return { file: changed, leftovers: [] }
  const reaccessed = withAccessKeys(changed, (key) => (key.startsWith(`${old}.`) ? id + key.slice(old.length) : key))
  return followed(reaccessed, [
    { path: ['steps', old], to: id },
    { path: ['callbacks', old], to: id },
  ])
}

/** `place` is the field's place in the form of the node at `index`. */
export function renameField(file: WorkflowFile, index: number, place: number, name: string): Renamed {
  const { id, kind, config, pin } = file.nodes[index] as WorkflowNode
  const old = readAt(config, ['fields', place, 'name'])
  let changed = configure(file, index, ['fields', place, 'name'], name)
  const fields = changed.nodes[index]?.config.fields
  const hasTwin = Array.isArray(fields) && fields.some((field) => readAt(field, ['name']) === old)
  if (typeof old !== 'string' || old === '' || hasTwin) return { file: changed, leftovers: [] }

  const named = (changed.nodes[index] as WorkflowNode).config
  changed = updateNode(changed, index, { config: renameWithinForm(named, ['fields'], 'form', old, name) })
  if (isObject(pin?.output))
    changed = updateNode(changed, index, { pin: { ...pin, output: renameKey(pin.output, old, name) } })
  const keyOf = (field: string): string => accessKey(id, field, kind === 'trigger' ? id : '')
  changed = withAccessKeys(changed, (key) => (key === keyOf(old) ? keyOf(name) : key))
  if (kind === 'trigger') changed = withScheduledField(changed, index, old, name)
  const owners = kind === 'trigger' ? [['steps', id], ['input']] : [['steps', id]]
  return followed(
    changed,
    owners.map((owner) => ({ path: [...owner, old], to: name })),
  )
}

/** `place` is the column's place among the results of the Table at `index`. */
export function renameResult(file: WorkflowFile, index: number, place: number, name: string): Renamed {
  const { id, config, pin } = file.nodes[index] as WorkflowNode
  const old = readAt(config, ['outputs', place, 'name'])
  let changed = configure(file, index, ['outputs', place, 'name'], name)
  if (typeof old !== 'string' || old === '') return { file: changed, leftovers: [] }
  if (isObject(pin?.output))
    changed = updateNode(changed, index, { pin: { ...pin, output: renameKey(pin.output, old, name) } })
  return followed(changed, [{ path: ['steps', id, old], to: name }])
}

export function renameVariable(file: WorkflowFile, old: string, name: string): Renamed {
  const nodes = file.nodes.map((node) => {
    const changes = node.kind === 'update' ? node.config.set : undefined
    if (!Array.isArray(changes) || !changes.some((change) => readAt(change, ['name']) === old)) return node
    const set = changes.map((change) =>
      readAt(change, ['name']) === old ? { ...(change as JsonObject), name } : change,
    )
    return { ...node, config: { ...node.config, set } }
  })
  return followed({ ...file, nodes, vars: renameKey(file.vars, old, name) }, [{ path: ['vars', old], to: name }])
}

/** A schedule's input names the fields that it fills. One that is no plain object is left for the checks to point out. */
function withScheduledField(file: WorkflowFile, index: number, old: string, name: string): WorkflowFile {
  const schedules = file.nodes[index]?.config.schedules
  let changed = file
  for (const [place, schedule] of (Array.isArray(schedules) ? schedules : []).entries()) {
    const input = readAt(schedule, ['input'])
    const rows = typeof input === 'string' ? readRows(input) : undefined
    if (!rows?.some((row) => row.name === old)) continue
    const renamed = rows.map((row) => (row.name === old ? { ...row, name } : row))
    changed = configure(changed, index, ['schedules', place, 'input'], writeRows(renamed))
  }
  return changed
}

/** A task names the fields that it hides or lets its assignees edit. */
function withAccessKeys(file: WorkflowFile, rename: (key: string) => string): WorkflowFile {
  const nodes = file.nodes.map((node) => {
    const { access } = node.config
    if (!isObject(access) || Object.keys(access).every((key) => rename(key) === key)) return node
    const renamed = Object.entries(access).map(([key, level]) => [rename(key), level])
    return { ...node, config: { ...node.config, access: Object.fromEntries(renamed) } }
  })
  return { ...file, nodes }
}

const EXPRESSION_SETTINGS = [
  ['admission', 'key'],
  ['admission', 'priority'],
  ['onWithdraw', 'input'],
]

function followed(file: WorkflowFile, renames: Rename[]): Renamed {
  const rewritten = file.nodes.map((node) => rewriteReads(node, renames))
  const leftovers = rewritten.flatMap((result) => result.leftovers)
  let { settings } = file
  for (const path of EXPRESSION_SETTINGS) {
    const written = readAt(settings, path)
    if (typeof written !== 'string') continue
    const { source, doubt } = renameInCode('expression', written, renames)
    if (source !== written) settings = writeAt(settings, path, source)
    if (doubt) leftovers.push({ node: null, setting: `settings.${path.join('.')}`, doubt })
  }
  return { file: { ...file, settings, nodes: rewritten.map(({ node }) => node) }, leftovers }
}
