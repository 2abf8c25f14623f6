import { accessKey, type TaskSettings } from '../../nodes/task-settings'
import type { Draft, SoundNode } from '../draft'
import type { Finding, Rule } from '../rule'

export const taskTerms: Rule = {
  code: 'config',
  severity: 'error',
  *find(draft) {
    for (const node of draft.sound.values()) {
      if (!isTask(node)) continue
      if (node.config.workingHours && draft.file.settings.calendar === undefined) {
        const message = `${draft.quote(node.id)} counts working hours, but the workflow has no calendar. Add one in its settings.`
        yield { node: node.id, setting: 'workingHours', message }
      }
      yield* unknownFields(draft, node)
      yield* leaks(draft, node)
    }
  },
}

function isTask(node: SoundNode): node is SoundNode<TaskSettings> {
  return typeof node.config === 'object' && node.config !== null && 'access' in node.config
}

/** A misspelt name would leave in view what was meant to be hidden. */
function* unknownFields(draft: Draft, { id, config }: SoundNode<TaskSettings>): Iterable<Finding> {
  const { graph, sound } = draft
  for (const [key, level] of Object.entries(config.access)) {
    const [first = '', second] = key.split('.')
    const [form, name] = second === undefined ? [graph.start ?? '', first] : [first, key.slice(first.length + 1)]
    const holder = sound.get(form)
    if (!holder && graph.nodes.has(form)) continue
    const fields = holder?.kind.fields?.(holder.config)
    const takesAny = fields?.length === 0 && level !== 'edit'
    const isEarlier = graph.upstream(id).has(form) || !graph.isReachable(id)
    const isKnown = takesAny || fields?.some((field) => field.name === name && field.type !== 'section')
    if (isKnown && isEarlier && key === accessKey(form, name, graph.start ?? '')) continue
    const message = `${draft.quote(id)} sets who sees "${key}", but no form before it has that field.`
    yield { node: id, setting: `access.${key}`, message }
  }
}

/** Its title, and what its form starts with, go to the very person from whom the field is hidden. */
function* leaks(draft: Draft, { id, config }: SoundNode<TaskSettings>): Iterable<Finding> {
  const start = draft.graph.start ?? ''
  const hidden = Object.keys(config.access).filter((key) => config.access[key] === 'hidden')
  if (hidden.length === 0) return
  const paths = hidden.flatMap((key) =>
    key.includes('.')
      ? [['steps', ...key.split('.')]]
      : [
          ['input', key],
          ['steps', start, key],
        ],
  )
  const overlaps = (left: string[], right: string[]): boolean =>
    left.every((part, index) => (right[index] ?? part) === part)

  for (const { node, setting, references } of draft.formulas) {
    if (node !== id || /^(assignees|escalateTo)\./.test(setting)) continue
    const read = references.find(({ root, path }) => paths.some((secret) => overlaps(secret, [root, ...path])))
    if (!read) continue
    const message = `${draft.quote(id)} would show ${[read.root, ...read.path].join('.')} to someone from whom it hides that.`
    yield { node: id, setting, message }
  }
}
