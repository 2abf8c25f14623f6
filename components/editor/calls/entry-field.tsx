// The form for a value of a described type: one control, or the controls of a list's items or an object's fields.
import { Rows3, SquareFunction, X } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { toast } from 'sonner'
import { ANY_TYPE, blankEntry, type Entry, fieldTypeOf, readParameter, writeParameter } from '@/lib/nodes/call/entries'
import type { Member, ValueType } from '@/lib/nodes/call/operation'
import { FindingIcon } from '../problems'
import { AddButton, IconButton } from '../settings/list'
import { AddMember, shownAtOnce, useFocusOnAdded } from './members'
import { choicesOf, helpFor, TextEntry } from './text-entry'

interface EntryProps<Held = Entry> {
  type: ValueType
  entry: Held
  onChange(entry: Entry, how?: 'typed'): void
}

interface EntryFieldProps extends EntryProps {
  type: Member
  error?: string
  onRemove?(): void
}

export function EntryField({ type, entry, error, onChange, onRemove }: EntryFieldProps): ReactNode {
  const [isWritten, setIsWritten] = useState(false)
  const { name } = type
  const choices = choicesOf(type)
  const isChosen = entry.kind === 'text' && !isWritten && (entry.text === '' || choices.includes(entry.text))
  const hasForm = choices.length > 0 || type.type === 'list' || type.type === 'object' || entry.kind !== 'text'
  const showsForm = entry.kind !== 'text' || (isChosen && choices.length > 0)

  function switchMode(): void {
    setIsWritten(showsForm)
    if (entry.kind !== 'text') onChange({ kind: 'text', text: writeParameter(entry, type) })
    else if (!showsForm) {
      const read = readParameter(entry.text, type)
      if (read.kind !== 'text') onChange(read)
      else if (read.text && !choices.includes(read.text)) toast.info(`Empty ${name} first`, { id: 'misfit' })
    }
  }

  const help = helpFor(type)
  return (
    <div className="relative min-w-0">
      {entry.kind === 'text' ? (
        <TextEntry
          {...{ type, error }}
          text={entry.text}
          isChosen={showsForm}
          onChange={(text, how) => {
            if (how) setIsWritten(true)
            onChange({ kind: 'text', text }, how)
          }}
        />
      ) : (
        <fieldset aria-label={name} className="grid min-w-0 grid-cols-1 gap-1.5">
          <p className="wrap-anywhere pr-14 font-medium">
            {name}
            {type.required && <span className="ml-0.5 text-danger">*</span>}
          </p>
          {help && <p className="wrap-anywhere text-xs text-muted-foreground">{help}</p>}
          <div className="border-l-2 pl-3">
            <EntryContent {...{ type, entry, onChange }} />
          </div>
          {error && (
            <p role="alert" className="wrap-anywhere flex gap-1 text-xs text-danger">
              <FindingIcon isWarning={false} className="mt-px" />
              {error}
            </p>
          )}
        </fieldset>
      )}
      <div className="absolute -top-1 -right-1 flex *:size-6 pointer-coarse:*:size-7">
        {hasForm && (
          <IconButton
            icon={showsForm ? SquareFunction : Rows3}
            label={showsForm ? `Take ${name} from the data` : `Fill in ${name}`}
            onClick={switchMode}
          />
        )}
        {onRemove && <IconButton icon={X} label={`Remove ${name}`} onClick={onRemove} />}
      </div>
    </div>
  )
}

export function EntryContent({ entry, ...props }: EntryProps<Exclude<Entry, { kind: 'text' }>>): ReactNode {
  return entry.kind === 'list' ? <Items entry={entry.items} {...props} /> : <Fields entry={entry.fields} {...props} />
}

function Items({ type: { item = ANY_TYPE }, entry: items, onChange }: EntryProps<Entry[]>): ReactNode {
  const [rows, addAndFocus] = useFocusOnAdded()
  const change = (next: Entry[], how?: 'typed'): void => onChange({ kind: 'list', items: next }, how)
  return (
    <div className="grid grid-cols-1 gap-3">
      <div ref={rows} className="grid grid-cols-1 gap-3 empty:hidden">
        {items.map((held, place) => (
          <EntryField
            // biome-ignore lint/suspicious/noArrayIndexKey: items have nothing but their places
            key={place}
            type={{ ...item, name: `Item ${place + 1}` }}
            entry={held}
            onChange={(next, how) => change(items.with(place, next), how)}
            onRemove={() => change(items.toSpliced(place, 1))}
          />
        ))}
      </div>
      <AddButton onClick={() => addAndFocus(() => change([...items, blankEntry(item)]))}>Add item</AddButton>
    </div>
  )
}

function Fields({ type, entry: fields, onChange }: EntryProps<ReadonlyMap<string, Entry>>): ReactNode {
  const [rows, addAndFocus] = useFocusOnAdded()
  const fixed = shownAtOnce(type.fields ?? []).map(({ name }) => name)
  const names = [...new Set([...fixed, ...fields.keys()])]
  const set = (name: string, held: Entry, how?: 'typed'): void =>
    onChange({ kind: 'object', fields: new Map(fields).set(name, held) }, how)
  const remove = (name: string): void =>
    onChange({ kind: 'object', fields: new Map([...fields].filter(([other]) => other !== name)) })

  return (
    <div className="grid grid-cols-1 gap-3">
      <div ref={rows} className="grid grid-cols-1 gap-3 empty:hidden">
        {names.map((name) => {
          const field = fieldTypeOf(type, name)
          return (
            <EntryField
              key={name}
              type={field}
              entry={fields.get(name) ?? blankEntry(field)}
              onChange={(next, how) => set(name, next, how)}
              onRemove={fixed.includes(name) ? undefined : () => remove(name)}
            />
          )
        })}
      </div>
      <AddMember
        noun="field"
        members={type.fields ?? []}
        shown={names}
        takesAnyName
        onAdd={(name) => addAndFocus(() => set(name, blankEntry(fieldTypeOf(type, name))))}
      />
    </div>
  )
}
