import { type InfiniteData, type UseInfiniteQueryResult, useInfiniteQuery } from '@tanstack/react-query'
import type { Page } from '../server/services/paging'
import { getJson, type Query } from './client'

/** A list of the API, with `data` holding the items of every page loaded so far. Its query key starts with `path`. */
export function usePaged<Item>(
  path: string,
  query: Query = {},
  refetchInterval?: number,
): UseInfiniteQueryResult<Item[]> {
  return useInfiniteQuery({
    queryKey: [path, query],
    queryFn: ({ pageParam, signal }) => getJson<Page<Item>>(path, { ...query, after: pageParam }, signal),
    initialPageParam: null as string | null,
    getNextPageParam: (page) => page.next,
    select: itemsOf<Item>,
    refetchInterval,
    // While a filter changes, the rows stay until the new ones are there.
    placeholderData: (earlier, earlierQuery) => (earlierQuery?.queryKey[0] === path ? earlier : undefined),
  })
}

function itemsOf<Item>({ pages }: InfiniteData<Page<Item>>): Item[] {
  return pages.flatMap((page) => page.items)
}
