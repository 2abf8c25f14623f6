import { useRouter } from 'next/navigation'
import { type ReactNode, useEffect, useState } from 'react'
import { toast } from 'sonner'
import { ConfirmDialog } from '@/components/ui/confirm-dialog'
import { editOf, setEdit } from './unsaved'

/** Asks before a link leads away from unsaved code. */
export function LeaveGuard({ name }: { name: string }): ReactNode {
  const router = useRouter()
  const [destination, setDestination] = useState<string>()

  useEffect(() => {
    const page = location.pathname
    function intercept(event: MouseEvent): void {
      const link = event.target instanceof Element ? event.target.closest('a') : null
      const opensElsewhere = event.ctrlKey || event.metaKey || event.shiftKey || link?.target === '_blank'
      if (!editOf(name) || link?.origin !== location.origin || link.pathname === page || opensElsewhere) return
      event.preventDefault()
      setDestination(link.href)
    }
    document.addEventListener('click', intercept, true)
    return () => {
      document.removeEventListener('click', intercept, true)
      if (editOf(name) && location.pathname !== page) {
        toast.warning(`"${name}" is not saved`, {
          description: 'Your code is kept in this tab. Open the module to save it.',
        })
      }
    }
  }, [name])

  function leave(): void {
    setEdit(name, undefined)
    if (destination) router.push(destination)
  }

  return (
    <ConfirmDialog
      open={destination !== undefined}
      onOpenChange={() => setDestination(undefined)}
      title="Leave without saving?"
      description="Your changes to this module will be lost."
      confirmLabel="Discard and leave"
      cancelLabel="Keep editing"
      variant="danger"
      onConfirm={leave}
    />
  )
}
