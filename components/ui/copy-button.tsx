'use client'

import { Check, Copy } from 'lucide-react'
import { type ReactNode, useEffect, useState } from 'react'
import { toast } from 'sonner'
import { Button, type ButtonProps } from './button'
import { Tooltip } from './tooltip'

const CONFIRMATION_MS = 1600

interface CopyButtonProps extends Pick<ButtonProps, 'variant' | 'size' | 'className'> {
  /** The text, or a function that makes it when it is costly to make. */
  value: string | (() => string)
  label?: string
  /** Shows the label beside the icon, in place of a tooltip. */
  showLabel?: boolean
}

export function CopyButton({ value, label = 'Copy', showLabel = false, ...props }: CopyButtonProps): ReactNode {
  const [copied, setCopied] = useState(false)

  useEffect(() => {
    if (!copied) return
    const timer = setTimeout(() => setCopied(false), CONFIRMATION_MS)
    return () => clearTimeout(timer)
  }, [copied])

  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(typeof value === 'string' ? value : value())
      setCopied(true)
    } catch {
      toast.error('The browser did not allow copying. Select the text and copy it by hand.')
    }
  }

  return (
    <Tooltip content={showLabel ? undefined : label}>
      <Button
        variant={showLabel ? 'secondary' : 'ghost'}
        size="sm"
        iconOnly={!showLabel}
        aria-label={label}
        onClick={copy}
        {...props}
      >
        {copied ? <Check className="size-3.5 text-success" /> : <Copy className="size-3.5" />}
        {showLabel && label}
        <span aria-live="polite" className="sr-only">
          {copied && 'Copied'}
        </span>
      </Button>
    </Tooltip>
  )
}
