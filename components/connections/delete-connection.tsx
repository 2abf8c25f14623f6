import { Trash2 } from 'lucide-react'
import { useRouter } from 'next/navigation'
import type { ReactNode } from 'react'
import { Button } from '@/components/ui/button'
import { ConfirmDialog } from '@/components/ui/confirm-dialog'
import { deleteConnectionAction } from '@/lib/actions/connections'
import { useChange } from '@/lib/queries/use-change'
import type { ConnectionView } from '@/lib/server/services/connections/views'

export function DeleteConnection({ connection: { name, title } }: { connection: ConnectionView }): ReactNode {
  const router = useRouter()
  const remove = useChange(() => deleteConnectionAction(name), { onSuccess: () => router.replace('/connections') })
  const trigger = (
    <Button>
      <Trash2 />
      Delete
    </Button>
  )
  return (
    <ConfirmDialog
      trigger={trigger}
      title={`Delete "${title}"?`}
      description="Its credentials and operations go with it, for good. A request that still needs it is blocked at that step."
      confirmLabel="Delete connection"
      variant="danger"
      onConfirm={() => remove.mutateAsync()}
    />
  )
}
