'use client'

import type { ReactNode } from 'react'
import { toast } from 'sonner'
import { Button } from '@/components/ui/button'
import { CodeBlock } from '@/components/ui/code-block'
import { CopyButton } from '@/components/ui/copy-button'
import { Dialog, DialogClose } from '@/components/ui/dialog'
import { inviteUserAction } from '@/lib/actions/invite'
import { useChange } from '@/lib/queries/use-change'
import type { Invitation } from '@/lib/server/services/users/invite'

interface InviteButtonProps {
  user: { id: string; name: string }
  /** Such as "Invite again". */
  label?: string
}

/** Mails the person a link to set their password or, where that cannot be done, shows it. */
export function InviteButton({ user, label = 'Invite' }: InviteButtonProps): ReactNode {
  const invite = useChange(() => inviteUserAction(user.id), {
    onSuccess: ({ email, link }) => link ?? toast.success(`An invitation is on its way to ${email}`),
    onError: ({ message }) => toast.error(message),
  })
  return (
    <>
      <Button size="sm" aria-label={`${label} ${user.name}`} loading={invite.isPending} onClick={() => invite.mutate()}>
        {label}
      </Button>
      {invite.data && <InvitationDialog name={user.name} invitation={invite.data} onClose={invite.reset} />}
    </>
  )
}

interface InvitationDialogProps {
  name: string
  invitation: Invitation
  onClose: () => void
}

/** Shows nothing for an invitation that was mailed. */
export function InvitationDialog({ name, invitation: { link, expiresAt }, onClose }: InvitationDialogProps): ReactNode {
  if (!link) return null
  const until = new Date(expiresAt).toLocaleString(undefined, { dateStyle: 'long', timeStyle: 'short' })
  return (
    <Dialog
      open
      onOpenChange={onClose}
      title={`Give this link to ${name}`}
      description="No mail server is set up that can reach them, so nothing was sent."
      footer={
        <DialogClose>
          <Button variant="primary">Done</Button>
        </DialogClose>
      }
    >
      <div className="grid grid-cols-[minmax(0,1fr)_auto] items-center gap-x-2 gap-y-3">
        <CodeBlock className="select-all">{link}</CodeBlock>
        <CopyButton value={link} label="Copy link" />
        <p className="col-span-2 text-muted-foreground">
          Whoever opens it can set their password. It works once, until {until}, and is shown only now.
        </p>
      </div>
    </Dialog>
  )
}
