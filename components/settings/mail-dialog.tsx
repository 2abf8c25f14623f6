'use client'

import { Archive, Ban, CircleCheck, CircleX, Clock, type LucideIcon } from 'lucide-react'
import Link from 'next/link'
import type { ReactNode } from 'react'
import { toast } from 'sonner'
import { Badge } from '@/components/ui/badge'
import { Button } from '@/components/ui/button'
import { Callout } from '@/components/ui/callout'
import { Dialog } from '@/components/ui/dialog'
import { Loaded } from '@/components/ui/loaded'
import { Time } from '@/components/ui/time'
import type { Tone } from '@/components/ui/tone'
import { retryMailAction } from '@/lib/actions/mail'
import { useMail } from '@/lib/queries/mail'
import { useChange } from '@/lib/queries/use-change'
import type { MailStatus } from '@/lib/server/mail/rows'
import type { MailSummary, MailView } from '@/lib/server/services/mails'
import { MailText } from './mail-text'

const looks: Record<MailStatus, { label: string; tone: Tone; icon: LucideIcon }> = {
  waiting: { label: 'Waiting', tone: 'warning', icon: Clock },
  sent: { label: 'Sent', tone: 'success', icon: CircleCheck },
  failed: { label: 'Failed', tone: 'danger', icon: CircleX },
  kept: { label: 'Not sent', tone: 'neutral', icon: Archive },
  dropped: { label: 'Not needed', tone: 'neutral', icon: Ban },
}

export function MailBadge({ status }: { status: MailStatus }): ReactNode {
  const { label, tone, icon: Icon } = looks[status]
  return (
    <Badge tone={tone}>
      <Icon aria-hidden />
      {label}
    </Badge>
  )
}

export function MailDialog({ mail: { id, subject }, onClose }: { mail: MailSummary; onClose: () => void }): ReactNode {
  const query = useMail(id)
  return (
    <Dialog open onOpenChange={onClose} title={subject || 'No subject'} className="max-w-xl">
      <Loaded query={query}>{(mail) => <MailDetails mail={mail} />}</Loaded>
    </Dialog>
  )
}

function MailDetails({ mail }: { mail: MailView }): ReactNode {
  const { id, status, createdAt, request, problem, sentTo, nextTryAt, to, cc, replyTo, text } = mail
  const retry = useChange(() => retryMailAction(id), { onError: ({ message }) => toast.error(message) })
  const retryButton = (
    <Button size="sm" loading={retry.isPending} onClick={() => retry.mutate()}>
      Retry
    </Button>
  )
  return (
    <div className="grid grid-cols-1 gap-3">
      <p className="flex flex-wrap items-center gap-x-3 gap-y-1 text-muted-foreground">
        <MailBadge status={status} />
        <Time value={createdAt} />
        {request && (
          <Link href={`/requests/${request}`} className="ml-auto rounded-sm text-link underline underline-offset-2">
            Open the request
          </Link>
        )}
      </p>
      {status === 'dropped' && <Callout>{problem}</Callout>}
      {problem && status !== 'dropped' && (
        <Callout tone={status === 'failed' ? 'danger' : 'warning'} action={retryButton}>
          <p>{problem}</p>
          {sentTo.length > 0 && <p className="mt-1">It did go to {sentTo.join(', ')}, who will not get it again.</p>}
          {nextTryAt && <p className="mt-1">It will be tried again by itself.</p>}
        </Callout>
      )}
      <MailText {...{ to, cc, replyTo, text }} />
    </div>
  )
}
