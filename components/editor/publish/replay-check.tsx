// What the draft would have done to recent requests.

import { useMutation } from '@tanstack/react-query'
import { CircleHelp, Equal, Split } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { toast } from 'sonner'
import { Button } from '@/components/ui/button'
import { counted } from '@/lib/counted'
import { useReplay } from '@/lib/queries/trials'
import type { ReplayGroup, ReplayReport } from '@/lib/server/services/trials/views'
import { useTrial } from '../trial/context'
import { useOpenDraft } from '../trial/use-open-draft'
import { CheckBox, Pending } from './check-box'

const REQUESTS_SHOWN = 6

const looks = {
  another_path: { icon: Split, label: 'Another path' },
  another_result: { icon: Equal, label: 'Another output' },
  unknown: { icon: CircleHelp, label: 'Cannot tell' },
}

const reasons: Record<keyof ReplayReport['leftOut'], string> = {
  notVisible: 'whose data you may not see',
  changedByHand: 'changed by hand',
  purged: 'from which a Purge node has wiped data',
  tooLong: 'with too many steps',
  notRepeatable: 'that could not be repeated from the history',
  alreadyDifferent: 'from earlier versions, which the live one already handles as the draft would',
  outOfTime: 'for lack of time',
}

/** `onShow` is called once a request is on the graph, with the node to look at. */
export function ReplayCheck({ onShow }: { onShow(node: string | null): void }): ReactNode {
  const replay = useReplay(useOpenDraft())
  if (!replay.data) return <Pending name="Replay" query={replay} label="Replaying recent requests on the draft…" />

  const { replayed, outcomes, groups } = replay.data
  const tone = replayed === 0 ? 'neutral' : outcomes.same === replayed ? 'success' : 'warning'
  return (
    <CheckBox name="Replay" tone={tone} title={headlineOf(replay.data)} detail={detailOf(replay.data)}>
      {groups.map((group) => (
        <Group key={`${group.node} ${group.message} ${group.thenLacks}`} group={group} onShow={onShow} />
      ))}
    </CheckBox>
  )
}

function headlineOf({ replayed, outcomes }: ReplayReport): string {
  if (replayed === 0) return 'No requests to replay'
  if (outcomes.another_path > 0) return `${outcomes.another_path} of ${replayed} would take another path`
  if (outcomes.unknown > 0) return `${outcomes.unknown} of ${replayed} need a result that was never recorded`
  if (outcomes.another_result > 0) return `${outcomes.another_result} of ${replayed} would end with another output`
  return replayed === 1
    ? 'The one recent request would go the same way'
    : `All ${replayed} recent requests would go the same way`
}

function detailOf({ replayed, outcomes, leftOut }: ReplayReport): string {
  const left = Object.entries(reasons).flatMap(([reason, words]) => {
    const count = leftOut[reason as keyof typeof reasons]
    return count > 0 ? `${count} ${words}` : []
  })
  const isMixed = outcomes.same > 0 && outcomes.same < replayed
  return [
    isMixed && `${outcomes.same} would go the same way.`,
    replayed > 0 && 'The replay used the recorded answers and replies, and sent nothing.',
    left.length > 0 && `Left out: ${left.join(', ')}.`,
  ]
    .filter(Boolean)
    .join(' ')
}

function Group({ group, onShow }: { group: ReplayGroup; onShow(node: string | null): void }): ReactNode {
  const trial = useTrial()
  const { outcome, node, message, thenLacks, requests } = group
  const { icon: Icon, label } = looks[outcome]
  const [showsAll, setShowsAll] = useState(false)
  const show = useMutation({
    mutationFn: (id: string) => trial.loadRequest(id),
    onSuccess: () => onShow(node),
    onError: (error) => toast.error(error.message),
  })
  const shown = showsAll ? requests : requests.slice(0, REQUESTS_SHOWN)

  return (
    <li className="flex items-start gap-2.5 px-3 py-2.5">
      <Icon aria-hidden className="mt-0.5 size-4 shrink-0 text-muted-foreground" />
      <div className="wrap-anywhere grid min-w-0 flex-1 gap-1">
        <p className="font-medium">
          {label} · {counted(requests.length, 'request')}
        </p>
        <p>{message}</p>
        {thenLacks && <p className="text-muted-foreground">How it would end is not known: {thenLacks}</p>}
        <div className="mt-0.5 flex flex-wrap items-center gap-1">
          <span className="mr-0.5 text-xs text-muted-foreground">Show on the graph</span>
          {shown.map(({ id, number }) => (
            <Button
              key={id}
              size="sm"
              aria-label={`Show request ${number} on the graph`}
              className="h-6 tabular-nums"
              loading={show.isPending && show.variables === id}
              onClick={() => show.mutate(id)}
            >
              #{number}
            </Button>
          ))}
          {shown.length < requests.length && (
            <Button size="sm" variant="ghost" className="h-6" onClick={() => setShowsAll(true)}>
              {requests.length - shown.length} more
            </Button>
          )}
        </div>
      </div>
    </li>
  )
}
