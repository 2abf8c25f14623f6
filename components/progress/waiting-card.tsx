import type { ReactNode } from 'react'
import { Card, CardHeader } from '@/components/ui/card'
import { Time } from '@/components/ui/time'
import type { Waiting } from '@/lib/server/services/requests/views'
import { formatCount } from './trail'

const TITLE = 'Why is this waiting?'

interface WaitingCardProps {
  waiting: Waiting
  /** A participant has that from the steps already. */
  tellsOfPeople: boolean
}

export function WaitingCard({ waiting: { reasons, more }, tellsOfPeople }: WaitingCardProps): ReactNode {
  // A block and a place in the queue each have a notice.
  const untold = reasons.filter(
    ({ cause }) =>
      cause !== 'blocked' && cause !== 'queue' && (tellsOfPeople || (cause !== 'person' && cause !== 'join')),
  )
  // The iterations of a loop tend to wait for the same thing.
  const sentences = new Set(untold.map(({ sentence }) => sentence))
  const alike = [...sentences].map((sentence) => untold.filter((wait) => wait.sentence === sentence))
  if (alike.length === 0) return null
  return (
    <Card role="region" aria-label={TITLE}>
      <CardHeader title={TITLE} />
      <ul className="divide-y">
        {alike.map(
          ([wait, ...same]) =>
            wait && (
              <li key={wait.sentence} className="wrap-anywhere grid gap-0.5 px-4 py-3">
                <p>
                  {wait.sentence}
                  {same.length > 0 && <span className="text-muted-foreground"> × {same.length + 1}</span>}
                </p>
                <p className="text-xs text-muted-foreground empty:hidden">
                  {wait.since && <Moment label="Since" at={wait.since} />}
                  {wait.until && <Moment label={wait.since ? ' · until' : 'Until'} at={wait.until} />}
                </p>
                <p className="text-xs text-muted-foreground">{wait.remedy}</p>
              </li>
            ),
        )}
        {more > 0 && <li className="px-4 py-2 text-xs text-muted-foreground">And {formatCount(more)} more.</li>}
      </ul>
    </Card>
  )
}

function Moment({ label, at }: { label: string; at: string }): ReactNode {
  return (
    <>
      {label} <Time value={at} format="absolute" />
    </>
  )
}
