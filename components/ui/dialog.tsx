'use client'

import { Dialog as Primitive } from 'radix-ui'
import type { ReactNode } from 'react'
import { cn } from './cn'
import { Modal, type ModalProps } from './modal'
import { modalClasses } from './styles'

const sizes = { sm: 'max-w-sm', md: 'max-w-lg', lg: 'max-w-3xl', xl: 'max-w-5xl' }

interface DialogProps extends ModalProps {
  size?: keyof typeof sizes
}

export function Dialog({ size = 'md', className, ...props }: DialogProps): ReactNode {
  return <Modal className={cn(modalClasses, sizes[size], className)} {...props} />
}

/** Makes the button inside it close the Dialog or Sheet. */
export function DialogClose({ children }: { children: ReactNode }): ReactNode {
  return <Primitive.Close asChild>{children}</Primitive.Close>
}
