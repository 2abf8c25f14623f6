import type { ReactNode } from 'react'
import { Badge } from '@/components/ui/badge'
import { SomeOf } from '@/components/ui/some-of'
import { counted } from '@/lib/counted'
import type { Omission } from '@/lib/openapi'

export function LeftOut({ omissions }: { omissions: Omission[] }): ReactNode {
  if (omissions.length === 0) return null
  return (
    <section className="grid grid-cols-1 gap-2">
      <h3 className="font-medium">Left out</h3>
      <SomeOf label="Left out" items={omissions}>
        {({ reason, isWhole, count, places }) => (
          <details className="min-w-0 flex-1">
            <summary className="cursor-pointer rounded-sm marker:text-muted-foreground">
              {reason}{' '}
              <Badge tone={isWhole ? 'warning' : 'neutral'}>{counted(count, isWhole ? 'operation' : 'place')}</Badge>
            </summary>
            <ul className="mt-2 grid gap-1 pl-3.5 font-mono text-xs text-muted-foreground">
              {places.map((place) => (
                <li key={place}>{place}</li>
              ))}
              {count > places.length && <li>and {count - places.length} more</li>}
            </ul>
          </details>
        )}
      </SomeOf>
    </section>
  )
}
