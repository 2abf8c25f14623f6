import { type UseQueryResult, useQuery } from '@tanstack/react-query'
import { getJson } from './client'

/** Not kept once nothing shows it, so that a form never opens on an old copy. */
export function useOne<Reply>(path: string): UseQueryResult<Reply> {
  return useQuery({ queryKey: [path], queryFn: ({ signal }) => getJson<Reply>(path, {}, signal), gcTime: 0 })
}
