import {
  type InfiniteData,
  type UseInfiniteQueryResult,
  type UseQueryResult,
  useInfiniteQuery,
  useQuery,
} from '@tanstack/react-query'
import { limits } from '../limits'
import type { Page } from '../server/services/paging'
import { getAll, getJson, type Query } from './client'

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

/** The whole of a list, for a choice that must leave nothing out. */
export function useWhole<Item>(path: string, query: Query = {}): UseQueryResult<Item[]> {
  return useQuery({
    queryKey: [path, 'whole', query],
    queryFn: ({ signal }) => getAll<Item>(path, { ...query, limit: limits.pageSize.max }, signal),
  })
}

function itemsOf<Item>({ pages }: InfiniteData<Page<Item>>): Item[] {
  return pages.flatMap((page) => page.items)
}
