import { useMutation } from '@tanstack/react-query'
import { CloudCheck, CloudOff } from 'lucide-react'
import type { ReactNode } from 'react'
import { toast } from 'sonner'
import { Button } from '@/components/ui/button'
import { Callout } from '@/components/ui/callout'
import { cn } from '@/components/ui/cn'
import { Spinner } from '@/components/ui/spinner'
import { useEditor, useSaveState, useSession } from '../state/context'

const looks = {
  saved: { label: 'Saved', icon: <CloudCheck aria-hidden className="size-3.5" /> },
  saving: { label: 'Saving', icon: <Spinner className="size-3.5" /> },
  failed: { label: 'Not saved', icon: <CloudOff aria-hidden className="size-3.5" /> },
}

export function SaveStatus(): ReactNode {
  const { status } = useSaveState()
  const look = status === 'saved' || status === 'saving' ? looks[status] : looks.failed
  return (
    <span
      role="status"
      aria-label="Draft"
      // Each keystroke would be read out otherwise. A failure has a notice of its own.
      aria-live="off"
      className={cn(
        'flex items-center sm:min-w-16 gap-1.5 whitespace-nowrap',
        look === looks.failed ? 'text-danger' : 'text-muted-foreground',
      )}
    >
      {look.icon}
      <span className={cn(look !== looks.failed && 'max-sm:sr-only')}>{look.label}</span>
    </span>
  )
}

const NOTICE = 'shrink-0 rounded-none border-x-0 border-t-0 px-4'

export function SaveNotice(): ReactNode {
  const { status, reason } = useSaveState()
  const isBackedUp = useEditor((state) => state.isBackedUp)
  if (status === 'conflict') return <Conflict />
  if (status === 'retrying') {
    return (
      <Callout tone="warning" className={NOTICE}>
        {reason} Your edits are kept in this {isBackedUp ? 'browser' : 'tab only, so leave it open'}, and are saved as
        soon as they can be.
      </Callout>
    )
  }
  return (
    status === 'refused' && (
      <Callout tone="danger" title="The draft could not be saved" className={NOTICE}>
        {reason} Change or undo that, and saving goes on.
      </Callout>
    )
  )
}

function Conflict(): ReactNode {
  const session = useSession()
  const { mutate: resolve, isPending } = useMutation({
    mutationFn: (choice: 'keepMine' | 'takeTheirs') => session[choice](),
    onError: (error) => toast.error(error.message),
  })
  const choices = (
    <>
      <Button disabled={isPending} onClick={() => resolve('takeTheirs')}>
        Load the other draft
      </Button>
      <Button disabled={isPending} onClick={() => resolve('keepMine')}>
        Keep mine
      </Button>
    </>
  )
  return (
    <Callout tone="danger" title="This draft was changed somewhere else" action={choices} className={NOTICE}>
      Your edits are still here, but not saved. Keeping yours replaces the other draft. If you load the other, Undo
      brings yours back.
    </Callout>
  )
}
