'use client'

import { type ReactNode, type SyntheticEvent, useRef, useState } from 'react'
import { Callout } from '@/components/ui/callout'
import { cn } from '@/components/ui/cn'
import type { JsonObject } from '@/lib/value'
import { FormControls } from './form-controls'
import { type FormOptions, useFormState } from './use-form-state'

interface FormFillerProps extends FormOptions {
  /** Called once the values pass. `button` is the `value` of the button that was pressed. */
  onSubmit(values: JsonObject, button: string | undefined): Promise<unknown>
  /** Shows what `onSubmit` threw, where that belongs to no field. */
  refusal?(error: Error): ReactNode
  className?: string
  /** For the part above the buttons. */
  bodyClassName?: string
  /** Its buttons. One with `formNoValidate` submits without the check. */
  children: ReactNode
}

/** A form to fill in. One with no fields takes any JSON object. */
export function FormFiller({
  onSubmit,
  refusal = ({ message }) => <Callout tone="danger">{message}</Callout>,
  className,
  bodyClassName,
  children,
  ...options
}: FormFillerProps): ReactNode {
  const form = useFormState(options)
  const [unplaced, setUnplaced] = useState<Error>()
  const isSending = useRef(false)

  async function submit(event: SyntheticEvent<HTMLFormElement, SubmitEvent>): Promise<void> {
    event.preventDefault()
    event.stopPropagation()
    const button = event.nativeEvent.submitter as HTMLButtonElement | null
    if (isSending.current) return
    setUnplaced(undefined)
    if (!button?.formNoValidate && !form.check()) return
    isSending.current = true
    try {
      await onSubmit(form.values, button?.value || undefined)
      form.forgetDraft()
    } catch (error) {
      if (!form.place(error)) setUnplaced(error as Error)
    } finally {
      isSending.current = false
    }
  }

  return (
    <form method="post" noValidate onSubmit={submit} className={cn('grid grid-cols-1 gap-4', className)}>
      <div className={cn('grid grid-cols-1 gap-5', bodyClassName)}>
        <FormControls form={form} />
        {unplaced && refusal(unplaced)}
      </div>
      {children}
    </form>
  )
}
