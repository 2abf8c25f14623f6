// What an operation's parameters and an object's fields have in common: a few are shown, and the rest are added.
import { type ReactNode, type RefObject, useRef } from 'react'
import { flushSync } from 'react-dom'
import type { Member } from '@/lib/nodes/call/operation'
import { type Choice, Picker } from '../picker'
import { AddButton } from '../settings/list'

const FEW = 4

/** The required ones, and then the others if they are few. */
export function shownAtOnce<Held extends Member>(members: Held[]): Held[] {
  const asked = members.filter(({ isSupplied }) => !isSupplied)
  const optional = asked.length <= FEW ? asked.filter(({ required }) => !required) : []
  return [...asked.filter(({ required }) => required), ...optional]
}

/** Gives a ref for the element around the rows, and a way to add one and move the focus into it. */
export function useFocusOnAdded(): [RefObject<HTMLDivElement | null>, (add: () => void) => void] {
  const rows = useRef<HTMLDivElement>(null)
  function addAndFocus(add: () => void): void {
    flushSync(add)
    rows.current?.lastElementChild?.querySelector<HTMLElement>('textarea, select, button')?.focus()
  }
  return [rows, addAndFocus]
}

interface AddMemberProps {
  noun: string
  members: Member[]
  shown: string[]
  takesAnyName?: boolean
  onAdd(name: string): void
}

export function AddMember({ noun, members, shown, takesAnyName, onAdd }: AddMemberProps): ReactNode {
  const others = members.filter(({ name }) => !shown.includes(name))
  if (others.length === 0 && !takesAnyName) return null

  function choices(search: string): Choice[] {
    const described = others.map(({ name, description, isSupplied, type }) => ({
      group: 'Optional',
      label: name,
      detail: isSupplied ? 'The connection supplies it' : type,
      keywords: description,
      mono: true,
      pick: () => onAdd(name),
    }))
    const isNew = takesAnyName && search && !shown.includes(search) && !others.some(({ name }) => name === search)
    if (!isNew) return described
    return [...described, { group: 'Not in the description', label: search, mono: true, pick: () => onAdd(search) }]
  }

  return (
    <Picker label={`Add ${noun}`} placeholder={takesAnyName ? 'Search, or type a name' : 'Search'} choices={choices}>
      <AddButton>
        Add {noun}
        {others.length > 0 && <span className="font-normal text-muted-foreground tabular-nums">{others.length}</span>}
      </AddButton>
    </Picker>
  )
}
