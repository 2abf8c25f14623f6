'use client'

import type { LucideIcon } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { formatBytes } from '@/lib/value'
import { Callout } from './callout'
import { cn } from './cn'
import { Spinner } from './spinner'

export interface FileChoice {
  /** The one that is chosen. */
  file: File | undefined
  isReading: boolean
  onChoose: (file: File) => void
}

interface FileDropProps extends FileChoice {
  icon: LucideIcon
  /** The kinds of file in words, and their endings. */
  kinds: string
  accept: string
  maxBytes: number
}

/** Takes a file by a click or a drop. Once it has one, it shrinks to a line. */
export function FileDrop({ file, isReading, onChoose, icon: Icon, kinds, accept, maxBytes }: FileDropProps): ReactNode {
  const [isOver, setOver] = useState(false)
  const [refusal, setRefusal] = useState<string>()
  const most = formatBytes(maxBytes)
  return (
    <>
      <div
        className={cn(
          'relative flex items-center gap-2 rounded-lg border border-control border-dashed transition-colors hover:bg-muted',
          'outline-ring outline-offset-2 has-focus-visible:outline-2',
          file ? 'px-3 py-2' : 'flex-col px-6 py-9 text-center',
          isOver && 'border-primary bg-primary-soft',
        )}
      >
        {isReading ? (
          <Spinner className="size-4" />
        ) : (
          <Icon aria-hidden className={cn('shrink-0 text-muted-foreground', file ? 'size-4' : 'size-6')} />
        )}
        <span className={cn('min-w-0 font-medium', file && 'flex-1 truncate')}>
          {file?.name ?? 'Choose a file, or drop it here'}
        </span>
        <span className="shrink-0 text-xs text-muted-foreground">
          {file ? 'Choose another' : `${kinds}, up to ${most}`}
        </span>
        <input
          type="file"
          aria-label="File"
          accept={accept}
          className="absolute inset-0 size-full cursor-pointer opacity-0"
          onDragEnter={() => setOver(true)}
          onDragLeave={() => setOver(false)}
          onChange={({ target }) => {
            const chosen = target.files?.[0]
            // The same file can then be chosen again, once it is mended.
            target.value = ''
            setOver(false)
            if (!chosen) return
            const fits = chosen.size <= maxBytes
            setRefusal(fits ? undefined : `${chosen.name} is larger than ${most}.`)
            if (fits) onChoose(chosen)
          }}
        />
      </div>
      {refusal && <Callout tone="danger">{refusal}</Callout>}
    </>
  )
}
