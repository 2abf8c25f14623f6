import { Check, CircleAlert, CircleDashed, Equal, type LucideIcon, TriangleAlert, X } from 'lucide-react'
import { type ReactNode, useDeferredValue, useMemo } from 'react'
import { cn } from '@/components/ui/cn'
import { abridge, type Preview, preview, type Usage } from '@/lib/expression/preview'
import { useData } from '../data/data-context'

const SHOWN_LENGTH = 240

/** It follows the typing, which never waits for it. */
export function usePreview(source: string, usage: Usage, seesIteration?: boolean): Preview | undefined {
  const data = useData(seesIteration)
  const settled = useDeferredValue(source)
  return useMemo(() => preview(settled, usage, data), [settled, usage, data])
}

function lookOf(result: Preview, usage: Usage): { icon: LucideIcon; text: string; className?: string } {
  switch (result.type) {
    case 'unknown':
      return { icon: CircleDashed, text: `No sample of ${result.path} yet. Run or pin the steps before this one.` }
    case 'doubt':
      return { icon: TriangleAlert, text: `With the example values: ${result.message}` }
    case 'error':
      return { icon: CircleAlert, text: result.message, className: 'text-danger' }
    case 'value': {
      const { value } = result
      if (usage === 'condition')
        return { icon: value ? Check : X, text: String(value), className: cn('font-mono', value && 'text-success') }
      const isText = usage !== 'value' && typeof value === 'string'
      const text = isText ? value.slice(0, SHOWN_LENGTH * 4) : abridge(value, SHOWN_LENGTH)
      return { icon: Equal, text, className: 'line-clamp-3 font-mono text-foreground' }
    }
  }
}

export function Result({ result, usage }: { result: Preview | undefined; usage: Usage }): ReactNode {
  const { isFromRun } = useData()
  if (!result) return null
  const { icon: Icon, text, className } = lookOf(result, usage)
  return (
    <div data-result className="flex gap-1.5 rounded-md bg-muted px-2 py-1 text-xs text-muted-foreground">
      <Icon aria-hidden className={cn('mt-px size-3.5 shrink-0', Icon !== Equal && className)} />
      <span className="sr-only">Result:</span>
      <span className={cn('wrap-anywhere min-w-0 flex-1', className)}>{text}</span>
      {result.type === 'value' && <span className="shrink-0">{isFromRun ? 'in the test' : 'example'}</span>}
    </div>
  )
}
