import { CircleX, Send } from 'lucide-react'
import type { ReactNode } from 'react'
import { MailText } from '@/components/settings/mail-text'
import { Button } from '@/components/ui/button'
import { readManagerOf } from '@/lib/nodes/assignees'
import type { MailWork } from '@/lib/nodes/work'
import { useMailStatus } from '@/lib/queries/mail'
import { type CallNeed, MAIL_PASSED_OVER, type Need } from '@/lib/trial/needs'
import type { RecordedResult } from '@/lib/trial/recording'
import type { Rehearsal } from '@/lib/trial/rehearse'
import { useTrial } from './context'

const MADE_UP_REFUSAL: RecordedResult = {
  ok: false,
  fault: { code: 'mail_refused', message: 'The mail server refused the mail (made up for this test)' },
}

export function MailInPlace({ need, mail, run }: { need: Need & CallNeed; mail: MailWork; run: Rehearsal }): ReactNode {
  const trial = useTrial()
  const { data: status } = useMailStatus()
  return (
    <>
      <StepMail mail={mail} />
      <div className="flex flex-wrap gap-2">
        <Button size="sm" variant="primary" onClick={() => trial.giveResult(run, need, MAIL_PASSED_OVER)}>
          Go on without sending
        </Button>
        <Button size="sm" onClick={() => trial.send(run, need, false)}>
          <Send />
          Send for real
        </Button>
        <Button size="sm" variant="ghost" onClick={() => trial.giveResult(run, need, MADE_UP_REFUSAL)}>
          <CircleX />
          Let it fail
        </Button>
      </div>
      {status?.hasSmtp === false && (
        <p className="text-xs text-muted-foreground">No mail server is set up, so sending puts it in the outbox.</p>
      )}
    </>
  )
}

export function StepMail({ mail: { to, cc, replyTo, subject, body } }: { mail: MailWork }): ReactNode {
  const addresses = { to: to.map(inWords), cc: cc.map(inWords), replyTo: replyTo.map(inWords) }
  return <MailText {...addresses} subject={subject} text={body} bodyClassName="max-h-32" />
}

function inWords(recipient: string): string {
  const managed = readManagerOf(recipient)
  if (!managed) return recipient
  return `the manager of ${managed.email}${managed.levels > 1 ? `, ${managed.levels} levels up` : ''}`
}
