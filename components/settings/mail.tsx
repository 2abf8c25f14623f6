'use client'

import { Inbox, Send } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { toast } from 'sonner'
import { Button } from '@/components/ui/button'
import { Callout } from '@/components/ui/callout'
import { Card, CardHeader } from '@/components/ui/card'
import { cn } from '@/components/ui/cn'
import { EmptyState } from '@/components/ui/empty-state'
import { Field } from '@/components/ui/field'
import type { ReadControl } from '@/components/ui/form'
import { FormDialog } from '@/components/ui/form-dialog'
import { Input } from '@/components/ui/input'
import { Loaded } from '@/components/ui/loaded'
import { PagedList } from '@/components/ui/paged-list'
import { Row, Rows } from '@/components/ui/rows'
import { SegmentedControl } from '@/components/ui/segmented-control'
import { Time } from '@/components/ui/time'
import { retryFailedMailsAction, sendTestMailAction } from '@/lib/actions/mail'
import { useMailStatus, useMails } from '@/lib/queries/mail'
import { useChange } from '@/lib/queries/use-change'
import type { Actor } from '@/lib/server/auth/actor'
import type { MailSetUp, MailSummary } from '@/lib/server/services/mails'
import { MailBadge, MailDialog } from './mail-dialog'

const emptyTitles = {
  all: 'No mail yet',
  waiting: 'No mail is waiting',
  failed: 'No mail has failed',
  sent: 'No mail has been sent',
}

type Filter = keyof typeof emptyTitles

export function Mail({ viewer }: { viewer: Actor }): ReactNode {
  return <Loaded query={useMailStatus(true)}>{(setUp) => <MailLog viewer={viewer} setUp={setUp} />}</Loaded>
}

function MailLog({ viewer, setUp }: { viewer: Actor; setUp: MailSetUp }): ReactNode {
  const { hasSmtp, server, from } = setUp
  const [filter, setFilter] = useState<Filter>('all')
  const [opened, setOpened] = useState<MailSummary>()
  const list = useMails(filter === 'all' ? undefined : filter)
  const empty = (
    <EmptyState
      icon={Inbox}
      title={emptyTitles[filter]}
      description="Mail about tasks, outcomes and invitations shows here, with that of Email nodes."
    />
  )
  return (
    <>
      {!hasSmtp && (
        <Callout tone="warning" title="No mail server is set up, so no mail is sent">
          To send mail, set <code>THROUGHLINE_SMTP_URL</code> and <code>THROUGHLINE_MAIL_FROM</code>, and restart. What
          is in the outbox by then stays there.
        </Callout>
      )}
      <Card>
        <CardHeader
          title={hasSmtp ? 'Mail' : 'Outbox'}
          description={hasSmtp ? `Sent from ${from}, through ${server}.` : 'What would have been sent.'}
          actions={hasSmtp && <TestMailDialog viewer={viewer} onTried={setOpened} />}
        />
        {hasSmtp && <Filters setUp={setUp} filter={filter} onChoose={setFilter} />}
        <PagedList list={list} empty={empty}>
          {(mails) => (
            <Rows aria-label="Mails" className="rounded-t-none">
              {mails.map((mail) => (
                <MailRow key={mail.id} mail={mail} onOpen={() => setOpened(mail)} />
              ))}
            </Rows>
          )}
        </PagedList>
      </Card>
      {opened && <MailDialog mail={opened} onClose={() => setOpened(undefined)} />}
    </>
  )
}

interface FiltersProps {
  setUp: MailSetUp
  filter: Filter
  onChoose: (filter: Filter) => void
}

function Filters({ setUp: { waiting, failed }, filter, onChoose }: FiltersProps): ReactNode {
  const retryAll = useChange(() => retryFailedMailsAction(), {
    onSuccess: () => toast.success('They are being tried again'),
    onError: ({ message }) => toast.error(message),
  })
  const options = [
    { value: 'all', label: 'All' },
    { value: 'waiting', label: waiting ? `Waiting (${waiting})` : 'Waiting' },
    { value: 'failed', label: failed ? `Failed (${failed})` : 'Failed' },
    { value: 'sent', label: 'Sent' },
  ] as const
  return (
    <div className="flex flex-wrap items-center justify-between gap-2 border-b px-4 py-2.5">
      <SegmentedControl aria-label="Which mails" value={filter} onValueChange={onChoose} options={options} />
      {filter === 'failed' && Boolean(failed) && (
        <Button loading={retryAll.isPending} onClick={() => retryAll.mutate()}>
          Retry all
        </Button>
      )}
    </div>
  )
}

function MailRow({ mail, onOpen }: { mail: MailSummary; onOpen: () => void }): ReactNode {
  const { subject, to, cc, status, problem, createdAt } = mail
  return (
    <Row>
      <div className="min-w-0 flex-1">
        <button
          type="button"
          onClick={onOpen}
          className="block max-w-full truncate rounded-sm text-left font-medium after:absolute after:inset-0"
        >
          {subject || 'No subject'}
        </button>
        <p className="truncate text-xs text-muted-foreground">To {[...to, ...cc].join(', ')}</p>
        {problem && (
          <p className={cn('truncate text-xs', status === 'failed' ? 'text-danger' : 'text-muted-foreground')}>
            {problem}
          </p>
        )}
      </div>
      <div className="grid shrink-0 justify-items-end gap-0.5">
        <MailBadge status={status} />
        <Time value={createdAt} className="text-xs text-muted-foreground" />
      </div>
    </Row>
  )
}

function TestMailDialog({ viewer, onTried }: { viewer: Actor; onTried: (mail: MailSummary) => void }): ReactNode {
  const send = useChange((read: ReadControl) => sendTestMailAction(read('to')), {
    onSuccess: (mail) => (mail.status === 'sent' ? toast.success('The mail server has taken it') : onTried(mail)),
  })
  return (
    <FormDialog
      title="Send a test mail"
      submitLabel="Send"
      change={send}
      fields={['to']}
      trigger={
        <Button>
          <Send />
          Send a test mail
        </Button>
      }
    >
      {(errors) => (
        <Field label="To" error={errors.of('to')}>
          <Input name="to" type="email" defaultValue={viewer.email} required />
        </Field>
      )}
    </FormDialog>
  )
}
