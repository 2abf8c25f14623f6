import type { ReactNode } from 'react'
import { toast } from 'sonner'
import { Button } from '@/components/ui/button'
import { Callout } from '@/components/ui/callout'
import { ConfirmDialog } from '@/components/ui/confirm-dialog'
import { Time } from '@/components/ui/time'
import { connectAction, disconnectAction } from '@/lib/actions/connections'
import { useChange } from '@/lib/queries/use-change'
import type { ConnectionView } from '@/lib/server/services/connections/views'

interface SignInCardProps {
  connection: ConnectionView
  /** Leaving for the provider would lose the edit, and sign in under the old settings. */
  isEdited: boolean
}

export function SignInCard({
  connection: { name, lacks, signInEndsAt, canManage },
  isEdited,
}: SignInCardProps): ReactNode {
  const connect = useChange(() => connectAction(name), {
    onSuccess: ({ url }) => location.assign(url),
    onError: ({ message }) => toast.error(message),
  })
  const disconnect = useChange(() => disconnectAction(name))

  const actions = canManage && (
    <>
      <Button
        variant={lacks ? 'primary' : 'secondary'}
        disabled={isEdited}
        loading={connect.isPending}
        onClick={() => connect.mutate()}
      >
        {lacks ? 'Connect' : 'Reconnect'}
      </Button>
      {!lacks && (
        <ConfirmDialog
          trigger={<Button>Disconnect</Button>}
          title="Disconnect?"
          description="Its tokens are forgotten, and calls fail until somebody connects again. Your consent stays on record at the provider."
          confirmLabel="Disconnect"
          variant="danger"
          onConfirm={() => disconnect.mutateAsync()}
        />
      )}
    </>
  )
  if (lacks) {
    return (
      <Callout tone="warning" title="Sign in at the provider" action={actions}>
        Nobody has signed in yet, or the sign-in has ended. Workflows will act as the account that you use.
      </Callout>
    )
  }
  if (signInEndsAt) {
    return (
      <Callout tone="warning" title="Connected, but not for long" action={actions}>
        It ends <Time value={signInEndsAt} />, since the provider gave no refresh token. Most give one for the scope
        offline_access, or the extra parameter access_type=offline.
      </Callout>
    )
  }
  return (
    <Callout tone="success" title="Connected" action={actions}>
      Workflows act as the account that signed in.
    </Callout>
  )
}
