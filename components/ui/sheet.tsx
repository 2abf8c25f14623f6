'use client'

import type { ReactNode } from 'react'
import { cn } from './cn'
import { Modal, type ModalProps } from './modal'

const sides = {
  left: 'left-0 animate-slide-from-left border-r',
  right: 'right-0 animate-slide-from-right border-l',
}

interface SheetProps extends ModalProps {
  side?: keyof typeof sides
}

/** A side panel over the page. */
export function Sheet({ side = 'right', className, ...props }: SheetProps): ReactNode {
  return (
    <Modal
      className={cn(
        'fixed inset-y-0 z-50 flex w-full max-w-md flex-col bg-surface text-surface-foreground shadow-lg outline-none',
        sides[side],
        className,
      )}
      {...props}
    />
  )
}
