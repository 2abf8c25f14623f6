'use client'

import type { UseMutationResult } from '@tanstack/react-query'
import { type ReactNode, useId, useState } from 'react'
import { Button } from './button'
import { Callout } from './callout'
import { Dialog, DialogClose } from './dialog'
import { Form, type ReadControl, SubmitButton } from './form'
import { type FormErrors, toFormErrors } from './form-errors'

interface FormDialogProps<Value> {
  /** Leave it out for a dialog that is open for as long as it is mounted, and unmount that in `onClose`. */
  trigger?: ReactNode
  /** The trigger's tooltip. */
  hint?: string
  onClose?: () => void
  title: ReactNode
  description?: ReactNode
  submitLabel: string
  cancelLabel?: string
  variant?: 'primary' | 'danger'
  /** The dialog closes when this succeeds. Otherwise it stays, with its values and the refusal. */
  change: UseMutationResult<Value, Error, ReadControl>
  /** The fields that show their own errors. */
  fields?: readonly string[]
  children: (errors: FormErrors) => ReactNode
}

export function FormDialog<Value>({
  submitLabel,
  cancelLabel = 'Cancel',
  variant = 'primary',
  change,
  fields = [],
  onClose,
  children,
  ...dialog
}: FormDialogProps<Value>): ReactNode {
  const [open, setOpen] = useState(!dialog.trigger)
  const formId = useId()
  const errors = toFormErrors(change.error, fields)

  function toggle(next: boolean): void {
    if (change.isPending) return
    change.reset()
    if (next) setOpen(true)
    else close()
  }

  function close(): void {
    setOpen(false)
    onClose?.()
  }

  return (
    <Dialog
      {...dialog}
      open={open}
      onOpenChange={toggle}
      footer={
        <>
          <DialogClose>
            <Button>{cancelLabel}</Button>
          </DialogClose>
          <SubmitButton form={formId} variant={variant} loading={change.isPending}>
            {submitLabel}
          </SubmitButton>
        </>
      }
    >
      <Form id={formId} onSubmit={(read) => change.mutate(read, { onSuccess: close })}>
        {children(errors)}
        {errors.rest && <Callout tone="danger">{errors.rest}</Callout>}
      </Form>
    </Dialog>
  )
}
