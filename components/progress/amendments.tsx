'use client'

import { ArrowRight } from 'lucide-react'
import type { ReactNode } from 'react'
import { FieldValue } from '@/components/forms/form-values'
import { cn } from '@/components/ui/cn'
import type { AmendmentView } from '@/lib/server/services/requests/views'

export function Amendments({ amendments }: { amendments: AmendmentView[] }): ReactNode {
  return (
    <ul className="mt-1 grid grid-cols-1 gap-1 text-sm text-foreground">
      {amendments.map(({ key, label, before, after, field }) => {
        const isTable = field.type === 'lines'
        return (
          <li key={key} className={cn(isTable ? 'grid grid-cols-1 gap-1' : 'flex flex-wrap items-center gap-x-1.5')}>
            <span className="text-muted-foreground">{label}:</span>{' '}
            <del className={cn('text-muted-foreground', isTable && 'no-underline')}>
              <FieldValue field={field} value={before} />
            </del>{' '}
            <ArrowRight
              role="img"
              aria-label="became"
              className={cn('size-3 shrink-0', isTable && 'mx-auto rotate-90')}
            />
            <ins className="font-medium no-underline">
              <FieldValue field={field} value={after} />
            </ins>
          </li>
        )
      })}
    </ul>
  )
}
