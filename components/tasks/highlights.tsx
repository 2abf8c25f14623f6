'use client'

import type { ReactNode } from 'react'
import { useRegion } from '@/components/forms/viewer'
import type { Highlight } from '@/lib/engine/tasks/highlights'
import { describeValue, labelOf } from '@/lib/nodes/fields'

export function Highlights({ highlights }: { highlights: Highlight[] }): ReactNode {
  const { locale, timeZone } = useRegion()
  if (highlights.length === 0) return null
  return (
    <p className="flex flex-wrap gap-x-3 text-xs">
      {highlights.map(({ field, value }, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: two forms can have a field of one name
        <span key={index} className="max-w-full truncate tabular-nums">
          <span className="text-muted-foreground">{labelOf(field)}</span>{' '}
          {field.type === 'text' && typeof value !== 'boolean'
            ? String(value)
            : describeValue(field, value, locale, timeZone)}
        </span>
      ))}
    </p>
  )
}
