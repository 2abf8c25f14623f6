import Link from 'next/link'
import { type ReactNode, useState } from 'react'
import { Badge } from '@/components/ui/badge'
import { Button } from '@/components/ui/button'
import { Loaded } from '@/components/ui/loaded'
import { lookOf } from '@/components/ui/status-badge'
import { Time } from '@/components/ui/time'
import type { Tone } from '@/components/ui/tone'
import type { Source } from '@/lib/nodes/built-in'
import { useArrivals } from '@/lib/queries/triggers'
import type { ArrivalView } from '@/lib/server/services/triggers/views'
import { Section } from '../settings/list'
import { useEditor } from '../state/context'

const SHOWN_AT_FIRST = 5

const looks: Record<ArrivalView['outcome'], { label: string; tone: Tone }> = {
  started: { label: 'Started', tone: 'success' },
  duplicate: { label: 'Duplicate', tone: 'neutral' },
  answered: { label: 'Answered', tone: 'neutral' },
  waiting: { label: 'Held up', tone: 'warning' },
  skipped: { label: 'Skipped', tone: 'warning' },
  refused: { label: 'Refused', tone: 'danger' },
}

export function Arrivals({ source, title }: { source: Source; title: string }): ReactNode {
  const arrivals = useArrivals(
    useEditor(({ summary }) => summary.key),
    source,
  )
  const [showsAll, setShowsAll] = useState(false)
  return (
    <Section title={title}>
      <Loaded query={arrivals}>
        {({ items }) =>
          items.length === 0 ? (
            <p className="text-xs text-muted-foreground">None yet.</p>
          ) : (
            <>
              <ul className="divide-y rounded-lg border text-xs">
                {(showsAll ? items : items.slice(0, SHOWN_AT_FIRST)).map((arrival) => (
                  <Entry key={arrival.id} {...arrival} />
                ))}
              </ul>
              {items.length > SHOWN_AT_FIRST && (
                <Button size="sm" variant="ghost" className="w-fit" onClick={() => setShowsAll(!showsAll)}>
                  {showsAll ? 'Show fewer' : `Show all ${items.length}`}
                </Button>
              )}
            </>
          )
        }
      </Loaded>
    </Section>
  )
}

function Entry({ outcome, message, count, at, tickAt, request }: ArrivalView): ReactNode {
  const { label, tone } = looks[outcome]
  const about = request && `#${request.number} · ${lookOf(request.status, request.isOverridden).label}`
  return (
    <li className="grid grid-cols-1 gap-1 px-2.5 py-2">
      <div className="flex items-center gap-2">
        <Badge tone={tone}>{count > 1 ? `${label} ${count} times` : label}</Badge>
        <span className="min-w-0 flex-1 truncate" title={about ?? undefined}>
          {request?.id ? (
            <Link href={`/requests/${request.id}`} prefetch={false} className="text-link hover:underline">
              {about}
            </Link>
          ) : (
            about
          )}
        </span>
        <Time value={tickAt ?? at} className="text-muted-foreground" />
      </div>
      {message && <p className="wrap-anywhere text-muted-foreground">{message}</p>}
    </li>
  )
}
