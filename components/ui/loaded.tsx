'use client'

import type { UseQueryResult } from '@tanstack/react-query'
import type { ReactNode } from 'react'
import { Button } from './button'
import { Callout } from './callout'
import { Skeleton } from './skeleton'

interface LoadedProps<Data> {
  query: UseQueryResult<Data>
  children: (data: Data) => ReactNode
}

/** The states of a small part of a page that loads by itself. */
export function Loaded<Data>({ query, children }: LoadedProps<Data>): ReactNode {
  if (query.data !== undefined) return children(query.data)
  if (query.error) {
    const retry = (
      <Button size="sm" onClick={() => query.refetch()}>
        Try again
      </Button>
    )
    return (
      <Callout tone="danger" action={retry}>
        {query.error.message}
      </Callout>
    )
  }
  return (
    <div role="status" aria-label="Loading" className="grid gap-3 py-1">
      <Skeleton className="h-3 w-3/5" />
      <Skeleton className="h-3 w-2/5" />
    </div>
  )
}
