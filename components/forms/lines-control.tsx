'use client'

import { Plus, Trash2 } from 'lucide-react'
import { type ReactNode, useRef } from 'react'
import { flushSync } from 'react-dom'
import { Button } from '@/components/ui/button'
import { type Field, labelOf } from '@/lib/nodes/fields'
import { mostOf } from '@/lib/nodes/form/schema'
import { rowTitle } from '@/lib/nodes/form/settle'
import { type JsonObject, own } from '@/lib/value'
import { rowsIn } from './entries'
import { besideControl, FieldControl } from './field-control'
import { FieldValue } from './form-values'
import type { FormState } from './use-form-state'

function widthOf({ type }: Field): string {
  if (type === 'long_text') return 'basis-full'
  if (type === 'money') return 'flex-[1_1_9rem]'
  return type === 'number' || type === 'boolean' ? 'flex-[1_1_5.5rem]' : 'flex-[3_1_11rem]'
}

/** Rows of fields. A row's cells stand side by side as far as there is room. */
export function LinesControl({ form, field }: { form: FormState; field: Field }): ReactNode {
  const { name, help, required, fields: columns = [] } = field
  const label = labelOf(field)
  const element = useRef<HTMLFieldSetElement>(null)
  const settled = rowsIn(own(form.values, name))
  const rows = rowsIn(own(form.entries, name) ?? settled)
  const error = besideControl(form.errorOf(name), label)
  const isEditable = form.isEditable(name)

  function change(path: string, update: (held: JsonObject[]) => JsonObject[]): void {
    form.enter(path, (held) => update(rowsIn(held ?? settled)))
  }

  function add(): void {
    flushSync(() => change(name, (held) => [...held, {}]))
    element.current?.querySelector<HTMLElement>('li:last-child :is(input, select, textarea, button)')?.focus()
  }

  function remove(index: number): void {
    flushSync(() => change(name, (held) => held.toSpliced(index, 1)))
    element.current?.querySelector<HTMLElement>('[data-adds]')?.focus()
  }

  return (
    <fieldset ref={element} aria-label={label} className="grid min-w-0 grid-cols-1 gap-1.5">
      <div>
        <p className="wrap-anywhere font-medium">
          {label}
          {required && isEditable && (
            <span aria-hidden className="ml-0.5 text-danger">
              *
            </span>
          )}
        </p>
        {help && <p className="wrap-anywhere mt-0.5 text-xs text-muted-foreground">{help}</p>}
      </div>
      {!isEditable && <FieldValue field={field} value={settled} />}
      {isEditable && rows.length > 0 && (
        <ol className="divide-y rounded-lg border">
          {rows.map((row, index) => (
            <li key={rowTitle(field, index)} className="flex items-start gap-1 py-3 pr-1 pl-3">
              <fieldset aria-label={`Row ${index + 1}`} className="flex min-w-0 flex-1 flex-wrap gap-x-2 gap-y-3">
                {columns.map((column) => {
                  const path = `${name}.${index}.${column.name}`
                  if (form.unshown.has(path)) return null
                  return (
                    <div key={column.name} className={`@container min-w-0 ${widthOf(column)}`}>
                      <FieldControl
                        {...{ form, path }}
                        field={column}
                        rowTitle={rowTitle(field, index)}
                        isReadOnly={false}
                        entry={own(row, column.name)}
                        value={own(settled[index] ?? {}, column.name)}
                        enter={(update) =>
                          change(path, (held) => {
                            const cells = held[index] ?? {}
                            return held.with(index, { ...cells, [column.name]: update(own(cells, column.name)) })
                          })
                        }
                      />
                    </div>
                  )
                })}
              </fieldset>
              <Button
                variant="ghost"
                iconOnly
                aria-label={`Remove row ${index + 1}`}
                className="mt-6.5"
                // An upload lands in its row by that row's place.
                disabled={form.isUploading}
                onClick={() => remove(index)}
              >
                <Trash2 className="size-3.5" />
              </Button>
            </li>
          ))}
        </ol>
      )}
      {error && (
        <p role="alert" tabIndex={-1} data-invalid className="wrap-anywhere text-xs text-danger outline-none">
          {error}
        </p>
      )}
      {isEditable && (
        <Button size="sm" data-adds className="w-fit" disabled={rows.length >= mostOf(field)} onClick={add}>
          <Plus />
          Add row
        </Button>
      )}
    </fieldset>
  )
}
