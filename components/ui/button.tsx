import { Slot } from 'radix-ui'
import type { ComponentProps, ReactNode } from 'react'
import { cn } from './cn'
import { Spinner } from './spinner'

const variants = {
  primary: 'bg-primary text-primary-foreground shadow-xs hover:bg-primary-hover',
  secondary: 'border-input bg-surface text-foreground shadow-xs hover:bg-muted aria-expanded:bg-muted',
  ghost: 'text-muted-foreground hover:bg-accent hover:text-foreground aria-expanded:bg-accent',
  danger: 'bg-destructive text-destructive-foreground shadow-xs hover:bg-destructive-hover',
}

const sizes = {
  sm: 'h-7 min-w-7 px-2 text-xs pointer-coarse:h-8 pointer-coarse:min-w-8',
  md: 'h-8 min-w-8 px-3 text-sm pointer-coarse:h-10 pointer-coarse:min-w-10',
  lg: 'h-10 min-w-10 px-4 text-base',
}

export interface ButtonProps extends ComponentProps<'button'> {
  variant?: keyof typeof variants
  size?: keyof typeof sizes
  /** A square button around one icon. Give it an `aria-label`. */
  iconOnly?: boolean
  /** Shows a spinner in place of the icon, and takes no clicks. */
  loading?: boolean
  /** Styles the child, such as a link, in place of rendering a button. */
  asChild?: boolean
}

export function Button({
  variant = 'secondary',
  size = 'md',
  iconOnly = false,
  loading = false,
  asChild = false,
  type = 'button',
  disabled,
  className,
  children,
  ...props
}: ButtonProps): ReactNode {
  const classes = cn(
    'inline-flex shrink-0 select-none items-center justify-center gap-1.5 whitespace-nowrap rounded-md',
    'border border-transparent font-medium transition-colors disabled:pointer-events-none',
    '[&_svg]:shrink-0 [&_svg:not([class*=size-])]:size-3.5',
    variants[variant],
    sizes[size],
    iconOnly && 'px-0 [&_svg:not([class*=size-])]:size-4',
    loading ? '[&>svg:not(:first-child)]:hidden' : 'disabled:opacity-50',
    className,
  )
  if (asChild) {
    return (
      <Slot.Root className={classes} {...props}>
        {children}
      </Slot.Root>
    )
  }
  return (
    <button type={type} disabled={disabled || loading} aria-busy={loading || undefined} className={classes} {...props}>
      {loading && <Spinner className="size-3.5" />}
      {children}
    </button>
  )
}
