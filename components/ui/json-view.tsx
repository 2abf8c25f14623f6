'use client'

import type { ReactNode } from 'react'
import { type Json, writeJson } from '@/lib/value'
import { cn } from './cn'
import { CopyButton } from './copy-button'
import { JsonNode } from './json-node'

interface JsonViewProps {
  value: Json
  /** How many levels start unfolded, as far as they fit. */
  openDepth?: number
  className?: string
}

/** Draws only what is unfolded, a part at a time, so the size of the value does not matter. Copy takes all of it. */
export function JsonView({ value, openDepth = 2, className }: JsonViewProps): ReactNode {
  return (
    <div className={cn('relative flex max-h-96 min-w-0 flex-col rounded-md border bg-muted', className)}>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard can scroll only what takes focus */}
      <div tabIndex={0} className="overflow-auto rounded-[inherit] py-2 pr-10 pl-2 font-mono text-xs leading-5">
        <JsonNode value={value} openDepth={openDepth} />
      </div>
      <CopyButton
        label="Copy JSON"
        value={() => writeJson(value, { pretty: true })}
        className="absolute top-1 right-1.5"
      />
    </div>
  )
}
