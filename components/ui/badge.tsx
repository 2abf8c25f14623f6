import type { ComponentProps, ReactNode } from 'react'
import { cn } from './cn'
import { type Tone, toneClasses } from './tone'

interface BadgeProps extends ComponentProps<'span'> {
  tone?: Tone
}

/** A text that is too long for it is cut short. Beside an icon, put the text in a `truncate` span for that. */
export function Badge({ tone = 'neutral', className, children, ...props }: BadgeProps): ReactNode {
  const { text, soft, border } = toneClasses[tone]
  return (
    <span
      className={cn(
        'inline-flex h-5 w-fit max-w-full shrink-0 items-center gap-1 whitespace-nowrap rounded-md border px-1.5',
        'align-middle text-xs font-medium tabular-nums [&_svg]:size-3 [&_svg]:shrink-0',
        text,
        soft,
        border,
        // The only filled badge, so that it stands out in a list whatever colours one sees.
        tone === 'blocked' && 'bg-blocked text-blocked-foreground',
        className,
      )}
      {...props}
    >
      {typeof children === 'string' ? <span className="truncate">{children}</span> : children}
    </span>
  )
}
