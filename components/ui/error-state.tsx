'use client'

import { RotateCw, TriangleAlert } from 'lucide-react'
import { type ReactNode, useTransition } from 'react'
import { Button } from './button'
import { EmptyState } from './empty-state'

interface ErrorStateProps {
  title?: ReactNode
  /** Says how to recover. */
  description?: ReactNode
  onRetry?: () => unknown
  /** Another way out, beside the retry. */
  action?: ReactNode
  heading?: 'h1' | 'h2' | 'h3'
  className?: string
}

export function ErrorState({
  title = 'This could not be loaded',
  description = 'Check your connection and try again. If it keeps happening, tell an admin.',
  onRetry,
  action,
  heading,
  className,
}: ErrorStateProps): ReactNode {
  const [retrying, startRetry] = useTransition()
  const retry = (): void =>
    startRetry(async () => {
      await onRetry?.()
    })
  const actions = (onRetry || action) && (
    <>
      {onRetry && (
        <Button loading={retrying} onClick={retry}>
          <RotateCw />
          Try again
        </Button>
      )}
      {action}
    </>
  )
  return (
    <div role="alert" className={className}>
      <EmptyState
        icon={TriangleAlert}
        tone="danger"
        title={title}
        description={description}
        heading={heading}
        action={actions}
      />
    </div>
  )
}
