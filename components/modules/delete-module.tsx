import { Trash2 } from 'lucide-react'
import { useRouter } from 'next/navigation'
import type { ReactNode } from 'react'
import { Button } from '@/components/ui/button'
import { ConfirmDialog } from '@/components/ui/confirm-dialog'
import { deleteModuleAction } from '@/lib/actions/modules'
import { useChange } from '@/lib/queries/use-change'
import { setEdit } from './unsaved'

export function DeleteModule({ name }: { name: string }): ReactNode {
  const router = useRouter()
  const remove = useChange(() => deleteModuleAction(name), {
    onSuccess() {
      setEdit(name, undefined)
      router.replace('/modules')
    },
  })
  const trigger = (
    <Button>
      <Trash2 />
      Delete
    </Button>
  )
  return (
    <ConfirmDialog
      trigger={trigger}
      title={`Delete "${name}"?`}
      description="This cannot be undone. Drafts that import it cannot be published until they stop."
      confirmLabel="Delete module"
      variant="danger"
      onConfirm={() => remove.mutateAsync()}
    />
  )
}
