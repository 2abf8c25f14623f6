'use client'

import { ChevronRight } from 'lucide-react'
import { type ReactNode, useMemo, useState } from 'react'
import { limits } from '@/lib/limits'
import type { Json, JsonObject } from '@/lib/value'
import { cn } from './cn'

const { rowsAtOnce, rowsAtStart, charactersAtOnce } = limits.jsonView

interface NodeProps<Value = Json> {
  name?: string
  value: Value
  openDepth: number
  /** This node's share of the rows that may be drawn before anybody clicks. */
  rowBudget?: number
}

export function JsonNode({ value, ...props }: NodeProps): ReactNode {
  if (typeof value === 'object' && value !== null) return <Branch value={value} {...props} />
  return (
    <Leaf name={props.name}>
      {typeof value === 'string' ? (
        <Text text={value} />
      ) : (
        <span className={value === null ? 'text-muted-foreground' : 'text-info'}>{String(value)}</span>
      )}
    </Leaf>
  )
}

function Branch({ name, value, openDepth, rowBudget = rowsAtStart }: NodeProps<Json[] | JsonObject>): ReactNode {
  const keys = useMemo(() => (Array.isArray(value) ? undefined : Object.keys(value)), [value])
  const size = keys ? keys.length : (value as Json[]).length
  const firstRows = Math.min(size, rowsAtOnce)
  const [chosenOpen, setChosenOpen] = useState<boolean>()
  const [shown, setShown] = useState<number>(rowsAtOnce)
  const open = chosenOpen ?? (openDepth > 0 && firstRows <= rowBudget)

  if (size === 0) return <Leaf name={name}>{keys ? '{}' : '[]'}</Leaf>

  const entries = (): [string, Json][] =>
    Array.isArray(value)
      ? value.slice(0, shown).map((item, index) => [String(index), item])
      : (keys ?? []).slice(0, shown).map((key) => [key, value[key] as Json])
  const childBudget = (rowBudget - firstRows) / firstRows

  return (
    <div>
      <button
        type="button"
        aria-expanded={open}
        onClick={() => setChosenOpen(!open)}
        className="wrap-anywhere flex rounded-sm pr-1 text-left hover:bg-accent focus-visible:outline-offset-0"
      >
        <ChevronRight
          aria-hidden
          className={cn('mt-1 mr-1 size-3 shrink-0 text-muted-foreground', open && 'rotate-90')}
        />
        <span>
          <Name name={name} />
          <span className="text-muted-foreground">
            {keys ? `{${count(size, 'field')}}` : `[${count(size, 'item')}]`}
          </span>
        </span>
      </button>
      {open && (
        <div className="ml-1.5 min-w-48 border-l pl-1.5">
          {entries().map(([key, item]) => (
            <JsonNode key={key} name={key} value={item} openDepth={openDepth - 1} rowBudget={childBudget} />
          ))}
          {size > shown && (
            <Leaf>
              <More left={count(size - shown, keys ? 'field' : 'item')} onClick={() => setShown(shown + rowsAtOnce)} />
            </Leaf>
          )}
        </div>
      )}
    </div>
  )
}

function Leaf({ name, children }: { name?: string; children: ReactNode }): ReactNode {
  return (
    <div className="wrap-anywhere whitespace-pre-wrap pl-4">
      <Name name={name} />
      {children}
    </div>
  )
}

function Name({ name }: { name?: string }): ReactNode {
  if (name === undefined) return null
  return `${name.length > charactersAtOnce ? `${name.slice(0, charactersAtOnce)}…` : name || '""'}: `
}

function Text({ text }: { text: string }): ReactNode {
  const [shown, setShown] = useState<number>(charactersAtOnce)
  if (text.length <= shown) return <span className="text-success">"{text}"</span>
  return (
    <>
      <span className="text-success">"{text.slice(0, shown)}…</span>{' '}
      <More left={count(text.length - shown, 'character')} onClick={() => setShown(shown * 4)} />
    </>
  )
}

function More({ left, onClick }: { left: string; onClick: () => void }): ReactNode {
  return (
    <button type="button" onClick={onClick} className="rounded-sm font-sans font-medium text-link hover:underline">
      Show more ({left} left)
    </button>
  )
}

function count(amount: number, noun: string): string {
  return `${amount.toLocaleString('en')} ${noun}${amount === 1 ? '' : 's'}`
}
