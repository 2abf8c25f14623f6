import {
  AlignLeft,
  AtSign,
  Banknote,
  Calendar,
  CalendarClock,
  CircleDot,
  Hash,
  Heading,
  ListChecks,
  type LucideIcon,
  Paperclip,
  Table,
  ToggleLeft,
  Type,
  User,
} from 'lucide-react'
import { type FieldType, takesSetting } from '@/lib/nodes/form/schema'
import type { JsonObject } from '@/lib/value'

export const fieldLooks: Record<FieldType, { label: string; icon: LucideIcon }> = {
  text: { label: 'Text', icon: Type },
  long_text: { label: 'Long text', icon: AlignLeft },
  number: { label: 'Number', icon: Hash },
  money: { label: 'Money', icon: Banknote },
  date: { label: 'Date', icon: Calendar },
  datetime: { label: 'Date and time', icon: CalendarClock },
  boolean: { label: 'Yes or no', icon: ToggleLeft },
  choice: { label: 'Choice', icon: CircleDot },
  choices: { label: 'Multiple choice', icon: ListChecks },
  person: { label: 'Person', icon: User },
  email: { label: 'Email', icon: AtSign },
  file: { label: 'File', icon: Paperclip },
  lines: { label: 'Line items', icon: Table },
  section: { label: 'Section', icon: Heading },
}

export const isAmount = (type: unknown): boolean => type === 'number' || type === 'money'

/** Keeps the settings that mean the same for the new type. `currency` is for a field that becomes money. */
export function retyped(field: JsonObject, type: string, currency: string): JsonObject {
  const keepsBounds = isAmount(field.type) && isAmount(type)
  const kept = Object.entries(field).filter(
    ([setting]) => takesSetting(type, setting) && (keepsBounds || (setting !== 'min' && setting !== 'max')),
  )
  return {
    ...Object.fromEntries(kept),
    type,
    ...(type === 'money' && { currency }),
    ...(type === 'lines' && { fields: [{ name: 'description', type: 'text', label: 'Description' }] }),
  }
}

/** "Cost centre" gives `costCentre`. */
export function nameFrom(label: string): string {
  const words = label.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []
  const name = words
    .map((word, index) => (index > 0 ? word.replace(/^./u, (first) => first.toUpperCase()) : word))
    .join('')
  return name.replace(/^(?=\p{N})/u, '_').slice(0, 60)
}

export function freeName(wanted: string, taken: unknown[]): string {
  let name = wanted
  for (let count = 2; name !== '' && taken.includes(name); count++) name = `${wanted.slice(0, 60)}${count}`
  return name
}
