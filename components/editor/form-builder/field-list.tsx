// The fields of a form, or of its rows: one line each, which opens for its settings.

import { ChevronRight, Copy, Eye, GripVertical, Sigma, Trash2 } from 'lucide-react'
import { type ReactNode, useRef, useState } from 'react'
import { flushSync } from 'react-dom'
import { Button } from '@/components/ui/button'
import { cn } from '@/components/ui/cn'
import { DropdownMenu, DropdownMenuContent, DropdownMenuItem, DropdownMenuTrigger } from '@/components/ui/dropdown-menu'
import { type FieldType, fieldTypes, rowFieldTypes } from '@/lib/nodes/form/schema'
import { isObject, type Json, type JsonObject, own } from '@/lib/value'
import { readAt, type SettingPath } from '@/lib/workflow/setting-path'
import { FindingIcon } from '../problems'
import { AddButton, IconButton } from '../settings/list'
import { listOf, textOf, useScope, useSetting } from '../settings/scope'
import { useEditor } from '../state/context'
import { currencyIn, FieldDetail } from './field-detail'
import { fieldLooks, freeName, retyped } from './field-types'
import { useReorder } from './use-reorder'

export function FieldList({ path }: { path: SettingPath }): ReactNode {
  const { settings } = useScope()
  const { value, set } = useSetting(path)
  const fields = listOf(value)
  const isOfRows = path.length > 1
  const list = useRef<HTMLOListElement>(null)
  const [open, setOpen] = useState<number>()
  const sought = placeIn(
    path,
    useEditor((state) => state.sought?.setting),
  )
  if (sought !== undefined && sought !== open) setOpen(sought)

  function change(next: Json[], opened: number | undefined): void {
    flushSync(() => {
      set(next)
      setOpen(opened)
    })
  }

  function focus(index: number, selector: string): void {
    const target = list.current?.children[index]?.querySelector<HTMLElement>(selector)
    const adder = list.current?.nextElementSibling as HTMLElement | null
    ;(target ?? adder)?.focus()
  }

  const { dragging, gripOf } = useReorder(fields.length, (from, to) => {
    const order = [...fields.keys()].toSpliced(from, 1).toSpliced(to, 0, from)
    change(
      order.map((place) => fields[place] as Json),
      open === undefined ? open : order.indexOf(open),
    )
    focus(to, '[data-grip]')
  })

  function duplicate(index: number, field: JsonObject): void {
    const name = freeName(
      textOf(field.name),
      fields.map((other) => readAt(other, ['name'])),
    )
    change(fields.toSpliced(index + 1, 0, { ...field, name }), index + 1)
    focus(index + 1, 'input')
  }

  function remove(index: number): void {
    change(fields.toSpliced(index, 1), undefined)
    focus(Math.min(index, fields.length - 2), '[aria-expanded]')
  }

  return (
    <div className="grid grid-cols-1 gap-2">
      <ol ref={list} className="divide-y rounded-lg border empty:hidden">
        {fields.map((written, index) => {
          const field = isObject(written) ? written : {}
          const title = `${isOfRows ? 'Column' : 'Field'} ${index + 1}`
          const isTarget = dragging?.to === index && dragging.from !== index
          return (
            <li
              key={title}
              data-setting={[...path, index].join('.')}
              className={cn(
                dragging?.from === index && 'opacity-50',
                isTarget &&
                  (dragging.from > index ? 'shadow-[0_-2px_var(--primary)]' : 'shadow-[0_2px_var(--primary)]'),
              )}
            >
              <fieldset aria-label={title} className="min-w-0">
                <div className="flex h-9 items-center px-0.5 pointer-coarse:h-11">
                  <IconButton
                    icon={GripVertical}
                    label="Drag, or move with the arrow keys"
                    data-grip
                    className="cursor-grab touch-none"
                    {...gripOf(index)}
                  />
                  <Summary
                    path={[...path, index]}
                    field={field}
                    isOpen={open === index}
                    toggle={() => setOpen(open === index ? undefined : index)}
                  />
                </div>
                {open === index && (
                  <div className="grid grid-cols-1 gap-3 border-t p-3">
                    <FieldDetail
                      path={[...path, index]}
                      field={field}
                      columns={<FieldList path={[...path, index, 'fields']} />}
                    />
                    <div className="-mx-1 -mb-1 flex justify-end gap-1">
                      <Button variant="ghost" size="sm" onClick={() => duplicate(index, field)}>
                        <Copy />
                        Duplicate
                      </Button>
                      <Button variant="ghost" size="sm" onClick={() => remove(index)}>
                        <Trash2 />
                        Remove
                      </Button>
                    </div>
                  </div>
                )}
              </fieldset>
            </li>
          )
        })}
      </ol>
      <TypePicker
        noun={isOfRows ? 'column' : 'field'}
        types={isOfRows ? rowFieldTypes : fieldTypes}
        onPick={(type) => {
          change([...fields, retyped({ name: '' }, type, currencyIn(settings))], fields.length)
          focus(fields.length, 'input')
        }}
      />
    </div>
  )
}

/** The place, in the list at `path`, of the field that holds this setting. */
function placeIn(path: SettingPath, setting: string | undefined): number | undefined {
  const start = `${path.join('.')}.`
  const place = setting?.startsWith(start) ? Number.parseInt(setting.slice(start.length), 10) : Number.NaN
  return Number.isNaN(place) ? undefined : place
}

interface SummaryProps {
  path: SettingPath
  field: JsonObject
  isOpen: boolean
  toggle(): void
}

function Summary({ path, field, isOpen, toggle }: SummaryProps): ReactNode {
  const about = useScope().findings.filter(({ setting }) => `${setting}.`.startsWith(`${path.join('.')}.`))
  const { icon: Icon, label: type } = own(fieldLooks, textOf(field.type)) ?? fieldLooks.text
  const title = textOf(field.label) || textOf(field.name)
  return (
    <button
      type="button"
      aria-expanded={isOpen}
      onClick={toggle}
      className="flex h-full min-w-0 flex-1 items-center gap-2 rounded-md pr-1.5 text-left"
    >
      <Icon aria-hidden className="size-3.5 shrink-0 text-muted-foreground" />
      <span className={cn('truncate', field.type === 'section' && 'font-semibold', !title && 'text-muted-foreground')}>
        {title || 'Untitled'}
        {field.required === true && (
          <span aria-hidden className="ml-0.5 text-danger">
            *
          </span>
        )}
      </span>
      <span className="ml-auto flex shrink-0 items-center gap-1.5 text-xs text-muted-foreground">
        {about.length > 0 && <FindingIcon isWarning={about.every(({ isWarning }) => isWarning)} />}
        {field.showIf !== undefined && <Eye role="img" aria-label="Not always shown" className="size-3.5" />}
        {field.compute !== undefined && <Sigma role="img" aria-label="Worked out" className="size-3.5" />}
        {type}
        <ChevronRight aria-hidden className={cn('size-3.5', isOpen && 'rotate-90')} />
      </span>
    </button>
  )
}

interface TypePickerProps {
  noun: string
  types: readonly FieldType[]
  onPick(type: FieldType): void
}

function TypePicker({ noun, types, onPick }: TypePickerProps): ReactNode {
  const picked = useRef<FieldType>(undefined)

  // Only once the menu has let go of focus can the new field take it.
  function onClosed(event: Event): void {
    const type = picked.current
    picked.current = undefined
    if (!type) return
    event.preventDefault()
    onPick(type)
  }

  return (
    <DropdownMenu>
      <DropdownMenuTrigger asChild>
        <AddButton>Add {noun}</AddButton>
      </DropdownMenuTrigger>
      <DropdownMenuContent align="start" className="grid grid-flow-col grid-rows-7" onCloseAutoFocus={onClosed}>
        {types.map((type) => {
          const { icon: Icon, label } = fieldLooks[type]
          return (
            <DropdownMenuItem
              key={type}
              onSelect={() => {
                picked.current = type
              }}
            >
              <Icon />
              {label}
            </DropdownMenuItem>
          )
        })}
      </DropdownMenuContent>
    </DropdownMenu>
  )
}
