import { type ReactNode, useMemo } from 'react'
import { Button } from '@/components/ui/button'
import { Select } from '@/components/ui/select'
import { kindOf } from '@/lib/nodes/registry'
import { accessKey, type FieldAccess } from '@/lib/nodes/task-settings'
import { isObject, type Json, own } from '@/lib/value'
import { nameOf, type WorkflowFile } from '@/lib/workflow/file'
import { Graph } from '@/lib/workflow/graph'
import { readAt } from '@/lib/workflow/setting-path'
import { useSettledFile } from '../panel/use-settled-file'
import { Section } from '../settings/list'
import { listOf, textOf, useScope, useSetting } from '../settings/scope'

const levels: Record<FieldAccess[string], string> = { read: 'Read-only', edit: 'Editable', hidden: 'Hidden' }

interface Row {
  key: string
  label: string
  /** Nobody types its value. */
  isWorkedOut: boolean
}

/** Which fields of the earlier forms the task's assignees see, and which they may change. */
export function FieldAccessSettings(): ReactNode {
  const { index } = useScope()
  const file = useSettledFile(index)
  const rows = useMemo(() => rowsFor(file, index), [file, index])
  const { value, set } = useSetting(['access'])
  const access = isObject(value) ? value : {}
  const strays = Object.keys(access).filter((key) => !rows.some((row) => row.key === key))
  if (rows.length === 0 && strays.length === 0) return null

  function change(key: string, level: string): void {
    const others = Object.entries(access).filter(([other]) => other !== key)
    const entries = level === 'read' ? others : [...others, [key, level]]
    set(entries.length > 0 ? Object.fromEntries(entries) : undefined)
  }

  return (
    <Section
      title="What assignees see"
      help="A hidden value never reaches their browser, mail or API, and nor does the request's output."
    >
      {rows.map(({ key, label, isWorkedOut }) => (
        <div key={key} data-setting={`access.${key}`} className="flex items-center gap-2">
          <span title={label} className="min-w-0 flex-1 truncate">
            {label}
          </span>
          <Select
            aria-label={`Access to ${label}`}
            className="w-28"
            value={textOf(own(access, key)) || 'read'}
            onChange={({ target }) => change(key, target.value)}
          >
            {Object.entries(levels).map(([level, name]) => (
              <option key={level} value={level} disabled={level === 'edit' && isWorkedOut}>
                {name}
              </option>
            ))}
          </Select>
        </div>
      ))}
      {strays.map((key) => (
        <div key={key} data-setting={`access.${key}`} className="flex items-center gap-2">
          <span className="wrap-anywhere min-w-0 flex-1 text-muted-foreground">
            <code>{key}</code> is {textOf(own(access, key))}, but no earlier form lists it
          </span>
          <Button size="sm" onClick={() => change(key, 'read')}>
            Remove
          </Button>
        </div>
      ))}
    </Section>
  )
}

function rowsFor(file: WorkflowFile, index: number): Row[] {
  const graph = new Graph(file)
  const earlier = graph.upstream(file.nodes[index]?.id ?? '')
  const forms = file.nodes.filter(({ id, kind }) => kindOf(kind)?.fields && (earlier.has(id) || id === graph.start))
  const textAt = (field: Json, setting: string): string => textOf(readAt(field, [setting]))
  return forms.flatMap((form) =>
    listOf(form.config.fields)
      .filter((field) => textAt(field, 'name') && textAt(field, 'type') !== 'section')
      .map((field) => {
        const label = textAt(field, 'label') || textAt(field, 'name')
        return {
          key: accessKey(form.id, textAt(field, 'name'), graph.start ?? ''),
          label: form.id === graph.start ? label : `${nameOf(form)}: ${label}`,
          isWorkedOut: textAt(field, 'compute') !== '',
        }
      }),
  )
}
