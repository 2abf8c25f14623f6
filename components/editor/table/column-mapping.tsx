import type { ReactNode } from 'react'
import { Select } from '@/components/ui/select'
import type { OutputType, Table } from '@/lib/nodes/table/config'
import { type End, isOrdered, newTarget, type Target } from '@/lib/nodes/table/mapping'
import type { Records } from '@/lib/sheet/headings'
import { Section } from '../settings/list'
import { nouns, typesOn } from './columns'

const ends: Record<End | '', string> = {
  '': 'As written',
  '>=': 'From (≥)',
  '>': 'Above (>)',
  '<=': 'Up to (≤)',
  '<': 'Below (<)',
}
const EXAMPLES = 3

interface ColumnMappingProps {
  table: Table
  records: Records
  targets: Target[]
  onChange(targets: Target[]): void
}

const keyOf = (target: Target): string => (target ? `${target.side} ${target.name}` : '')

const optionsOf = (labels: Record<string, string>): ReactNode =>
  Object.entries(labels).map(([value, label]) => (
    <option key={value} value={value}>
      {label}
    </option>
  ))

export function ColumnMapping({ table, records, targets, onChange }: ColumnMappingProps): ReactNode {
  const existing = [
    ...table.inputs.map(({ label, type }) => ({ side: 'inputs' as const, name: label, type })),
    ...table.outputs.map(({ name, type }) => ({ side: 'outputs' as const, name, type })),
  ]
  const isNew = (target: Target): boolean => !existing.some((column) => keyOf(column) === keyOf(target))
  const chosen = targets.filter((target) => target !== null)
  const offered = new Map(
    [...chosen, ...existing].map(({ side, name, type }) => [`${side} ${name}`, { side, name, type }]),
  )
  const labels = [...offered].map(([key, column]) => [
    key,
    `${isNew(column) ? `New ${nouns[column.side].toLowerCase()}` : nouns[column.side]}: ${column.name}`,
  ])
  const uses = { '': 'Leave out', ...Object.fromEntries(labels), inputs: 'A new condition', outputs: 'A new result' }

  function setUse(index: number, use: string): void {
    const target = use === 'inputs' || use === 'outputs' ? newTarget(table, records, index, use) : offered.get(use)
    onChange(targets.with(index, target ?? null))
  }

  /** Both ends of a range have one type. */
  function setType(changed: Target, type: OutputType): void {
    const retyped = (target: Target): Target =>
      target && { ...target, type, end: isOrdered(type) ? target.end : undefined }
    onChange(targets.map((target) => (keyOf(target) === keyOf(changed) ? retyped(target) : target)))
  }

  return (
    <Section title="Columns">
      <ul className="divide-y rounded-lg border">
        {records.headings.map((heading, index) => {
          const target = targets[index] ?? null
          const examples = records.rows.slice(0, EXAMPLES).flatMap(({ cells }) => cells[index]?.text || [])
          return (
            <li
              // biome-ignore lint/suspicious/noArrayIndexKey: headings can repeat, and never move
              key={index}
              className="grid grid-cols-2 items-center gap-2 px-3 py-2 sm:grid-cols-[minmax(0,1fr)_14rem_7rem_8rem]"
            >
              <div className="min-w-0 max-sm:col-span-2">
                <p className="truncate font-medium">{heading}</p>
                <p className="truncate text-xs text-muted-foreground">{examples.join(' · ')}</p>
              </div>
              <Select
                aria-label={`Use of ${heading}`}
                className="max-sm:col-span-2"
                value={keyOf(target)}
                onChange={(event) => setUse(index, event.target.value)}
              >
                {optionsOf(uses)}
              </Select>
              {target && (
                <Select
                  aria-label={`Type of ${heading}`}
                  value={target.type}
                  onChange={(event) => setType(target, event.target.value as OutputType)}
                >
                  {optionsOf(typesOn[target.side])}
                </Select>
              )}
              {target?.side === 'inputs' && isOrdered(target.type) && (
                <Select
                  aria-label={`Meaning of ${heading}`}
                  value={target.end ?? ''}
                  onChange={(event) =>
                    onChange(targets.with(index, { ...target, end: (event.target.value as End) || undefined }))
                  }
                >
                  {optionsOf(ends)}
                </Select>
              )}
            </li>
          )
        })}
      </ul>
    </Section>
  )
}
