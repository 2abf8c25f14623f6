import { type LucideIcon, Minus, Pencil, Plus } from 'lucide-react'
import type { ReactNode } from 'react'
import { Badge } from '@/components/ui/badge'
import type { Tone } from '@/components/ui/tone'
import type { Change } from '@/lib/workflow/diff'

export const changeLook: Record<Change, { label: string; icon: LucideIcon; tone: Tone }> = {
  added: { label: 'Added', icon: Plus, tone: 'success' },
  changed: { label: 'Changed', icon: Pencil, tone: 'warning' },
  removed: { label: 'Removed', icon: Minus, tone: 'danger' },
}

export function ChangeBadge({ change }: { change: Change }): ReactNode {
  const { label, icon: Icon, tone } = changeLook[change]
  return (
    <Badge tone={tone}>
      <Icon aria-hidden />
      {label}
    </Badge>
  )
}
