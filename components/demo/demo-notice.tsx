'use client'

import { Building2 } from 'lucide-react'
import { usePathname } from 'next/navigation'
import type { ReactNode } from 'react'
import { isEditor } from '@/components/shell/navigation'
import { Button } from '@/components/ui/button'
import { useDemo } from '@/lib/queries/demo'
import type { DemoStatus } from '@/lib/server/services/demo/views'
import { RemoveDemo } from './remove-demo'

const wording = {
  loading: 'The demo company is being loaded.',
  loaded: 'The demo company is loaded.',
  removing: 'The demo company is being removed.',
  interrupted: 'A part of the demo company is left.',
}

/** A line above an admin's pages, for as long as any of the demo company is there. */
export function DemoNotice({ initial }: { initial: DemoStatus }): ReactNode {
  const { state, progress } = useDemo(initial)
  const isEditing = isEditor(usePathname())
  if (state === 'absent' || isEditing) return null
  return (
    <aside
      aria-label="Demo company"
      className="flex min-h-8 shrink-0 items-center justify-center gap-2 border-b bg-sidebar px-4 text-xs text-muted-foreground"
    >
      <Building2 aria-hidden className="size-3.5 shrink-0" />
      {wording[state]}
      <RemoveDemo
        trigger={
          <Button size="sm" variant="ghost" disabled={progress !== null} className="text-link">
            Remove…
          </Button>
        }
      />
    </aside>
  )
}
