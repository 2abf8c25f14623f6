'use client'

import { type ComponentProps, type ReactNode, useSyncExternalStore } from 'react'
import { Button, type ButtonProps } from './button'
import { cn } from './cn'

/** Gives the text of the control with this `name`. */
export type ReadControl = (name: string) => string

interface FormProps extends Omit<ComponentProps<'form'>, 'onSubmit'> {
  onSubmit: (read: ReadControl, form: HTMLFormElement) => void
}

/** Its controls keep their own values, so nothing typed is lost, before hydration or after a refusal. */
export function Form({ onSubmit, className, ...props }: FormProps): ReactNode {
  return (
    <form
      // Should the browser ever submit it by itself, the values stay out of the URL.
      method="post"
      className={cn('grid grid-cols-1 gap-4', className)}
      onSubmit={(event) => {
        event.preventDefault()
        const values = new FormData(event.currentTarget)
        onSubmit((name) => String(values.get(name) ?? ''), event.currentTarget)
      }}
      {...props}
    />
  )
}

const neverChanges = (): (() => void) => () => {}

/** Off until the page's script runs, which also keeps Enter from submitting. */
export function SubmitButton({ disabled, ...props }: ButtonProps): ReactNode {
  const isHydrated = useSyncExternalStore(
    neverChanges,
    () => true,
    () => false,
  )
  return <Button type="submit" variant="primary" disabled={disabled || !isHydrated} {...props} />
}
