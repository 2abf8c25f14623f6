'use client'

import { Check } from 'lucide-react'
import { DropdownMenu as Primitive } from 'radix-ui'
import type { ComponentProps, ReactNode } from 'react'
import { cn } from './cn'
import { floatingClasses } from './styles'

const itemClasses = [
  'flex min-h-8 cursor-pointer select-none items-center gap-2 rounded-md px-2 outline-none pointer-coarse:min-h-10',
  'data-disabled:pointer-events-none data-highlighted:bg-accent data-disabled:opacity-50',
  '[&_svg]:size-4 [&_svg]:shrink-0 [&_svg]:text-muted-foreground',
].join(' ')

/** Not modal, so the page behind keeps its scrollbar and stays readable to screen readers. */
export function DropdownMenu(props: ComponentProps<typeof Primitive.Root>): ReactNode {
  return <Primitive.Root modal={false} {...props} />
}

export const DropdownMenuTrigger = Primitive.Trigger
export const DropdownMenuRadioGroup = Primitive.RadioGroup

export function DropdownMenuContent({ className, ...props }: ComponentProps<typeof Primitive.Content>): ReactNode {
  return (
    <Primitive.Portal>
      <Primitive.Content
        align="end"
        sideOffset={4}
        collisionPadding={8}
        className={cn(
          floatingClasses,
          'max-h-(--radix-dropdown-menu-content-available-height) min-w-48 overflow-y-auto p-1',
          className,
        )}
        {...props}
      />
    </Primitive.Portal>
  )
}

interface DropdownMenuItemProps extends ComponentProps<typeof Primitive.Item> {
  variant?: 'default' | 'danger'
  /** Shown at the right edge. Not for use with `asChild`. */
  shortcut?: string
}

export function DropdownMenuItem({
  variant,
  shortcut,
  className,
  children,
  ...props
}: DropdownMenuItemProps): ReactNode {
  const danger = variant === 'danger' && 'text-danger data-highlighted:bg-danger-soft [&_svg]:text-danger'
  return (
    <Primitive.Item className={cn(itemClasses, danger, className)} {...props}>
      {shortcut ? (
        <>
          {children}
          <kbd className="ml-auto pl-4 font-sans text-xs text-muted-foreground">{shortcut}</kbd>
        </>
      ) : (
        children
      )}
    </Primitive.Item>
  )
}

export function DropdownMenuRadioItem({
  className,
  children,
  ...props
}: ComponentProps<typeof Primitive.RadioItem>): ReactNode {
  return (
    <Primitive.RadioItem className={cn(itemClasses, className)} {...props}>
      {children}
      <Primitive.ItemIndicator className="ml-auto">
        <Check aria-hidden />
      </Primitive.ItemIndicator>
    </Primitive.RadioItem>
  )
}

export function DropdownMenuLabel({ className, ...props }: ComponentProps<typeof Primitive.Label>): ReactNode {
  return <Primitive.Label className={cn('px-2 py-1.5 text-xs text-muted-foreground', className)} {...props} />
}

export function DropdownMenuSeparator(): ReactNode {
  return <Primitive.Separator className="-mx-1 my-1 h-px bg-border" />
}
