'use client'

import { CircleAlert } from 'lucide-react'
import { type AriaAttributes, createContext, type ReactNode, useContext, useId } from 'react'
import { cn } from './cn'

interface ControlAttributes extends Pick<AriaAttributes, 'aria-describedby' | 'aria-invalid' | 'aria-required'> {
  id?: string
}

const ControlContext = createContext<ControlAttributes>({})

/** The id and aria attributes that tie a control to the Field around it. Spread them on a custom control. */
export function useFieldControl(): ControlAttributes {
  return useContext(ControlContext)
}

interface FieldProps {
  label: ReactNode
  help?: ReactNode
  error?: ReactNode
  /** Marks the field. The browser's own check is left to the control's `required`. */
  required?: boolean
  /** Puts the control before its label, for a Checkbox or a Switch. */
  inline?: boolean
  /** The control's id, where something else has to point at it. */
  id?: string
  className?: string
  children: ReactNode
}

export function Field({ label, help, error, required, inline, id, className, children }: FieldProps): ReactNode {
  const generatedId = useId()
  const controlId = id ?? generatedId
  const helpId = help ? `${controlId}-help` : undefined
  const errorId = error ? `${controlId}-error` : undefined
  const control: ControlAttributes = {
    id: controlId,
    'aria-describedby': [errorId, helpId].filter(Boolean).join(' ') || undefined,
    'aria-invalid': error ? true : undefined,
    'aria-required': required || undefined,
  }

  return (
    <div
      className={cn(
        'grid min-w-0 content-start',
        inline ? 'grid-cols-[auto_minmax(0,1fr)] items-start gap-x-2 gap-y-0.5' : 'grid-cols-1 gap-1.5',
        className,
      )}
    >
      {inline && (
        <div className="flex h-5 items-center">
          <ControlContext value={control}>{children}</ControlContext>
        </div>
      )}
      {/* The mark stays outside the label, so that the control's name is the label's text alone. */}
      <div className="wrap-anywhere text-sm font-medium">
        <label htmlFor={controlId}>{label}</label>
        {required && (
          <span aria-hidden className="ml-0.5 text-danger">
            *
          </span>
        )}
      </div>
      {!inline && <ControlContext value={control}>{children}</ControlContext>}
      {error && (
        <p
          id={errorId}
          role="alert"
          className={cn('wrap-anywhere flex gap-1 text-xs text-danger', inline && 'col-start-2')}
        >
          <CircleAlert aria-hidden className="mt-px size-3.5 shrink-0" />
          <span>{error}</span>
        </p>
      )}
      {help && (
        <p id={helpId} className={cn('wrap-anywhere text-xs text-muted-foreground', inline && 'col-start-2')}>
          {help}
        </p>
      )}
    </div>
  )
}
