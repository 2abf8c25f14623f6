'use client'

import { X } from 'lucide-react'
import { Dialog as Primitive } from 'radix-ui'
import type { ReactNode } from 'react'
import { Button } from './button'
import { cn } from './cn'
import { overlayClasses } from './styles'
import { Tooltip } from './tooltip'
import { useReturnFocus } from './use-return-focus'

export interface ModalProps {
  /** Leave out `open` and pass `trigger` for one that keeps its own state. */
  open?: boolean
  onOpenChange?: (open: boolean) => void
  trigger?: ReactNode
  /** The trigger's tooltip. */
  hint?: string
  title: ReactNode
  description?: ReactNode
  /** Buttons that stay in view while the body scrolls. A submit button names its form with `form`. */
  footer?: ReactNode
  className?: string
  bodyClassName?: string
  children?: ReactNode
}

/** What Dialog and Sheet share. Screens use those two. */
export function Modal({
  open,
  onOpenChange,
  trigger,
  hint,
  title,
  description,
  footer,
  className,
  bodyClassName,
  children,
}: ModalProps): ReactNode {
  const focusHandlers = useReturnFocus()
  const opener = trigger && <Primitive.Trigger asChild>{trigger}</Primitive.Trigger>
  return (
    <Primitive.Root open={open} onOpenChange={onOpenChange}>
      {hint ? (
        <Tooltip content={hint} side="bottom">
          {opener}
        </Tooltip>
      ) : (
        opener
      )}
      <Primitive.Portal>
        <Primitive.Overlay className={overlayClasses} />
        <Primitive.Content
          className={className}
          {...focusHandlers}
          {...(!description && { 'aria-describedby': undefined })}
        >
          <div className="wrap-anywhere grid gap-1 pt-4 pr-12 pb-3 pl-5">
            <Primitive.Title className="line-clamp-3 text-lg font-semibold tracking-tight">{title}</Primitive.Title>
            {description && (
              <Primitive.Description className="text-muted-foreground">{description}</Primitive.Description>
            )}
          </div>
          {children && (
            <div className={cn('min-h-0 flex-1 overflow-y-auto px-5 pt-1 pb-5', bodyClassName)}>{children}</div>
          )}
          {footer && <div className="flex flex-wrap items-center justify-end gap-2 border-t px-5 py-3">{footer}</div>}
          {/* Last in order, so that focus starts on the first field. */}
          <Primitive.Close asChild>
            <Button variant="ghost" size="sm" iconOnly aria-label="Close" className="absolute top-3.5 right-3">
              <X />
            </Button>
          </Primitive.Close>
        </Primitive.Content>
      </Primitive.Portal>
    </Primitive.Root>
  )
}
