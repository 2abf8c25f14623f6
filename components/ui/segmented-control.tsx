'use client'

import { RadioGroup } from 'radix-ui'
import type { ReactNode } from 'react'
import { cn } from './cn'

interface SegmentedControlProps<Value extends string> {
  'aria-label': string
  value: Value
  onValueChange: (value: Value) => void
  options: readonly { value: Value; label: ReactNode; icon?: ReactNode; disabled?: boolean }[]
  disabled?: boolean
  className?: string
}

/** One choice out of a few, all in view. */
export function SegmentedControl<Value extends string>({
  onValueChange,
  options,
  className,
  ...props
}: SegmentedControlProps<Value>): ReactNode {
  return (
    <RadioGroup.Root
      onValueChange={(value) => onValueChange(value as Value)}
      className={cn(
        'inline-flex h-8 w-fit max-w-full overflow-x-auto rounded-md bg-accent p-0.5 pointer-coarse:h-10 dark:bg-muted',
        className,
      )}
      {...props}
    >
      {options.map((option) => (
        <RadioGroup.Item
          key={option.value}
          value={option.value}
          disabled={option.disabled}
          className={cn(
            'inline-flex flex-auto shrink-0 items-center justify-center gap-1.5 whitespace-nowrap rounded-[5px] px-2.5',
            'border border-transparent font-medium text-muted-foreground transition-colors hover:text-foreground',
            'focus-visible:outline-offset-0 disabled:opacity-50 [&_svg]:size-3.5',
            'aria-checked:border-input aria-checked:bg-surface aria-checked:text-foreground aria-checked:shadow-xs',
            'dark:aria-checked:bg-input',
          )}
        >
          {option.icon}
          {option.label}
        </RadioGroup.Item>
      ))}
    </RadioGroup.Root>
  )
}
