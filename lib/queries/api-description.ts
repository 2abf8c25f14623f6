import { type UseQueryResult, useQuery } from '@tanstack/react-query'
import type { Description } from '../server/api/description/document'
import { getJson } from './client'

export function useApiDescription(): UseQueryResult<Description> {
  return useQuery({
    queryKey: ['/openapi.json'],
    queryFn: ({ signal }) => getJson<Description>('/openapi.json', {}, signal),
    staleTime: Infinity,
    meta: { isFinal: true },
  })
}
