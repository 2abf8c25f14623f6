import type { ReactNode } from 'react'
import { Callout } from '@/components/ui/callout'
import { useMailStatus } from '@/lib/queries/mail'
import { FormulaSetting } from '../settings/formula'
import { listOf } from '../settings/scope'
import { Assignees, describeAssignee } from '../tasks/assignees'
import type { KindView } from './view'

export const email: KindView = {
  group: 'Steps',
  summary: ({ to }) =>
    listOf(to).length > 0 ? `To ${listOf(to).map(describeAssignee).join(', ')}` : 'No recipient yet',
  Form: EmailForm,
}

function EmailForm(): ReactNode {
  const { data: status } = useMailStatus()
  return (
    <>
      {status?.hasSmtp === false && (
        <Callout tone="warning">
          No mail server is set up, so this mail only goes to the outbox, which admins can read.
        </Callout>
      )}
      <Assignees
        setting="to"
        title="To"
        noun="Recipient"
        help="The requester, people, groups, any address, or an {{&nbsp;expression&nbsp;}}."
      />
      <FormulaSetting path={['subject']} label="Subject" language="text" placeholder="Your order of {{ input.item }}" />
      <FormulaSetting
        path={['body']}
        label="Body"
        language="text"
        rows={3}
        optional
        help="Plain text. Recipients see all that you put in it, also fields that their tasks hide."
      />
      <hr className="-mx-4" />
      <Assignees setting="cc" title="Cc" noun="Copy" help="Recipients see each other's addresses." />
      <Assignees setting="replyTo" title="Reply to" noun="Reply address" help="Where an answer to the mail goes." />
    </>
  )
}
