'use client'

import type { UseMutationResult } from '@tanstack/react-query'
import { type ReactNode, useId, useState } from 'react'
import { Button } from './button'
import { Callout } from './callout'
import { Dialog, DialogClose } from './dialog'
import { Form, type ReadControl, SubmitButton } from './form'
import { type FormErrors, toFormErrors } from './form-errors'

interface FormDialogProps<Value> {
  trigger: ReactNode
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
  children,
  ...dialog
}: FormDialogProps<Value>): ReactNode {
  const [open, setOpen] = useState(false)
  const formId = useId()
  const errors = toFormErrors(change.error, fields)

  function toggle(next: boolean): void {
    if (change.isPending) return
    change.reset()
    setOpen(next)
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
      <Form id={formId} onSubmit={(read) => change.mutate(read, { onSuccess: () => setOpen(false) })}>
        {children(errors)}
        {errors.rest && <Callout tone="danger">{errors.rest}</Callout>}
      </Form>
    </Dialog>
  )
}
