import { keepPreviousData, type UseQueryResult, useQuery } from '@tanstack/react-query'
import type { TaskDetail } from '../server/services/tasks/views'
import { getJson } from './client'

/**
 * It is read again only on demand, or for a new `edition`. Values that changed by themselves under somebody's pointer
 * would be approved unseen.
 */
export function useTask(id: string, edition = ''): UseQueryResult<TaskDetail> {
  const path = `/tasks/${encodeURIComponent(id)}`
  return useQuery({
    queryKey: [path, edition],
    queryFn: ({ signal }) => getJson<TaskDetail>(path, {}, signal),
    placeholderData: keepPreviousData,
    gcTime: 0,
    staleTime: Infinity,
    structuralSharing: false,
    meta: { isFinal: true },
  })
}
