import type { ReactNode } from 'react'
import { cn } from '@/components/ui/cn'
import type { Operation } from '@/lib/nodes/call/operation'

const colours: Record<Operation['method'], string> = {
  GET: 'text-info',
  HEAD: 'text-info',
  POST: 'text-success',
  PUT: 'text-warning',
  PATCH: 'text-warning',
  DELETE: 'text-danger',
}

export function MethodTag({ method, className }: { method: Operation['method']; className?: string }): ReactNode {
  return <span className={cn('shrink-0 font-mono text-xs font-medium', colours[method], className)}>{method}</span>
}
