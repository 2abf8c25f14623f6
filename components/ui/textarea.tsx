'use client'

import type { ComponentProps, ReactNode } from 'react'
import { cn } from './cn'
import { useFieldControl } from './field'
import { controlClasses } from './styles'

export function Textarea({ className, rows = 3, ...props }: ComponentProps<'textarea'>): ReactNode {
  return (
    <textarea {...useFieldControl()} rows={rows} className={cn(controlClasses, 'block py-1.5', className)} {...props} />
  )
}
