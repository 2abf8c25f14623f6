import { keepPreviousData, type UseQueryResult, useQuery } from '@tanstack/react-query'
import type { Person } from '../nodes/kind'
import { getJson } from './client'

const FRESH_MS = 30_000

/** The first active people whose name or email holds `words`. Null asks nothing. */
export function usePeopleSearch(words: string | null): UseQueryResult<Person[]> {
  return useQuery({
    queryKey: ['/people', words],
    queryFn: async ({ signal }) => (await getJson<{ items: Person[] }>('/people', { q: words }, signal)).items,
    enabled: words !== null,
    staleTime: FRESH_MS,
    placeholderData: keepPreviousData,
  })
}
