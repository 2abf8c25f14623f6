'use client'

import type { ComponentProps, ReactNode } from 'react'
import { cn } from './cn'
import { useFieldControl } from './field'
import { controlClasses } from './styles'

export function Input({ className, ...props }: ComponentProps<'input'>): ReactNode {
  return (
    <input {...useFieldControl()} className={cn(controlClasses, 'h-8 pointer-coarse:h-10', className)} {...props} />
  )
}
