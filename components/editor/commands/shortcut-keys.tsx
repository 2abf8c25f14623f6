import type { ReactNode } from 'react'
import { Kbd } from '@/components/ui/kbd'
import { keysOf } from './shortcut'

export function ShortcutKeys({ shortcut }: { shortcut: string }): ReactNode {
  return (
    <span className="flex shrink-0 gap-1">
      {keysOf(shortcut).map((key) => (
        <Kbd key={key}>{key}</Kbd>
      ))}
    </span>
  )
}
