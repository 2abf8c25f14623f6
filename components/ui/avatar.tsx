import type { ReactNode } from 'react'
import { cn } from './cn'

const sizes = { sm: 'size-5 text-[9px]', md: 'size-6 text-[10px]', lg: 'size-8 text-xs' }

interface AvatarProps {
  name: string
  size?: keyof typeof sizes
  className?: string
}

function initialsOf(name: string): string {
  const letters = name.split(/\s+/).flatMap((word) => word.match(/[\p{L}\p{N}]/u) ?? [])
  const firstAndLast = letters.filter((_, index) => index === 0 || index === letters.length - 1)
  return firstAndLast.join('').toUpperCase() || '?'
}

/** Screen readers skip it, so put the name nearby. */
export function Avatar({ name, size = 'md', className }: AvatarProps): ReactNode {
  return (
    <span
      aria-hidden
      className={cn(
        'inline-grid shrink-0 select-none place-items-center rounded-full border border-input bg-accent',
        sizes[size],
        'font-semibold leading-none text-accent-foreground',
        className,
      )}
    >
      {initialsOf(name)}
    </span>
  )
}
