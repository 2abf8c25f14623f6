'use client'

import type { ReactNode } from 'react'
import { toast } from 'sonner'
import { inviteUserAction } from '@/lib/actions/invite'
import type { Person } from '@/lib/nodes/kind'
import { useChange } from '@/lib/queries/use-change'
import { InvitationDialog } from './invite'

/** For inviting from something that closes, such as a menu. `dialog` shows a link that could not be mailed. */
export function useInvitation(): { invite: (person: Person) => void; dialog: ReactNode } {
  const { mutate, data, variables, reset } = useChange(({ id }: Person) => inviteUserAction(id), {
    onSuccess: ({ email, link }) => link ?? toast.success(`An invitation is on its way to ${email}`),
    onError: ({ message }) => toast.error(message),
  })
  return {
    invite: mutate,
    dialog: data && <InvitationDialog name={variables.name} invitation={data} onClose={reset} />,
  }
}
