'use client'

import { unstable_rethrow } from 'next/navigation'
import { AlertDialog } from 'radix-ui'
import { type ReactNode, useState } from 'react'
import { Button } from './button'
import { Callout } from './callout'
import { cn } from './cn'
import { modalClasses, overlayClasses } from './styles'
import { useReturnFocus } from './use-return-focus'

interface ConfirmDialogProps {
  /** Leave out `open` and pass `trigger` for one that keeps its own state. */
  open?: boolean
  onOpenChange?: (open: boolean) => void
  trigger?: ReactNode
  title: ReactNode
  description: ReactNode
  /** Names the action: "Delete key", never "OK". */
  confirmLabel: string
  cancelLabel?: string
  variant?: 'primary' | 'danger'
  /** The dialog closes once this is done. If it throws, the dialog stays open and shows the message. */
  onConfirm: () => unknown
  children?: ReactNode
}

export function ConfirmDialog({
  open,
  onOpenChange,
  trigger,
  title,
  description,
  confirmLabel,
  cancelLabel = 'Cancel',
  variant = 'primary',
  onConfirm,
  children,
}: ConfirmDialogProps): ReactNode {
  const [ownOpen, setOwnOpen] = useState(false)
  const [pending, setPending] = useState(false)
  const [failure, setFailure] = useState<string>()
  const focusHandlers = useReturnFocus()

  function setOpen(next: boolean): void {
    setFailure(undefined)
    setOwnOpen(next)
    onOpenChange?.(next)
  }

  async function confirm(): Promise<void> {
    setPending(true)
    try {
      await onConfirm()
      setOpen(false)
    } catch (error) {
      // A server action that redirects throws too, and that is no failure.
      unstable_rethrow(error)
      setFailure(error instanceof Error ? error.message : 'That did not work. Try again.')
    } finally {
      setPending(false)
    }
  }

  return (
    <AlertDialog.Root open={open ?? ownOpen} onOpenChange={pending ? undefined : setOpen}>
      {trigger && <AlertDialog.Trigger asChild>{trigger}</AlertDialog.Trigger>}
      <AlertDialog.Portal>
        <AlertDialog.Overlay className={overlayClasses} />
        <AlertDialog.Content className={cn(modalClasses, 'max-w-md')} {...focusHandlers}>
          <div className="wrap-anywhere grid gap-3 overflow-y-auto px-5 pt-4 pb-5">
            <div className="grid gap-1">
              <AlertDialog.Title className="text-lg font-semibold tracking-tight">{title}</AlertDialog.Title>
              <AlertDialog.Description className="text-muted-foreground">{description}</AlertDialog.Description>
            </div>
            {children}
            {failure && <Callout tone="danger">{failure}</Callout>}
          </div>
          <div className="flex flex-wrap justify-end gap-2 border-t px-5 py-3">
            <AlertDialog.Cancel asChild>
              <Button disabled={pending}>{cancelLabel}</Button>
            </AlertDialog.Cancel>
            <Button variant={variant} loading={pending} onClick={confirm}>
              {confirmLabel}
            </Button>
          </div>
        </AlertDialog.Content>
      </AlertDialog.Portal>
    </AlertDialog.Root>
  )
}
