'use client'

import type { UseInfiniteQueryResult } from '@tanstack/react-query'
import type { ReactNode } from 'react'
import { Button } from './button'
import { ErrorState } from './error-state'
import { ListSkeleton } from './skeleton'

interface PagedListProps<Item> {
  list: UseInfiniteQueryResult<Item[]>
  empty: ReactNode
  children: (items: Item[]) => ReactNode
}

/** The states of a list that comes in pages. Rows that were loaded stay when a later read fails. */
export function PagedList<Item>({ list, empty, children }: PagedListProps<Item>): ReactNode {
  const { data: items, error } = list
  if (!items && error) return <ErrorState description={error.message} onRetry={list.refetch} />
  if (!items || (list.isPlaceholderData && items.length === 0)) return <ListSkeleton rows={4} />
  if (items.length === 0) return empty
  return (
    <>
      {children(items)}
      {list.hasNextPage && (
        <div className="grid justify-items-center gap-1 border-t p-2">
          {list.isFetchNextPageError && (
            <p role="alert" className="text-danger">
              {error?.message}
            </p>
          )}
          <Button variant="ghost" loading={list.isFetchingNextPage} onClick={() => list.fetchNextPage()}>
            Show more
          </Button>
        </div>
      )}
    </>
  )
}
