import { type UseInfiniteQueryResult, type UseQueryResult, useQuery } from '@tanstack/react-query'
import type { BulkRowView, BulkStartView, RowStatus } from '../server/services/bulk-starts/views'
import { getJson, isOutage, postJson } from './client'
import { usePaged } from './use-paged'

const RECENT = 10
const BETWEEN_BATCHES_MS = 20
const OUTAGE_PAUSE_MS = 2000

export const useBulkStarts = (workflow: string): UseInfiniteQueryResult<BulkStartView[]> =>
  usePaged('/bulk-starts', { workflow, limit: RECENT })

export const useBulkRows = (id: string, status: RowStatus): UseInfiniteQueryResult<BulkRowView[]> =>
  usePaged(`/bulk-starts/${id}/rows`, { status })

/** With `isDriving`, each read starts the next batch, until no row waits. It outlasts a restart of the server. */
export function useBulkStart(id: string, isDriving: boolean): UseQueryResult<BulkStartView> {
  const path = `/bulk-starts/${id}`
  return useQuery({
    queryKey: [path, isDriving],
    queryFn: ({ signal }) =>
      isDriving ? postJson<BulkStartView>(`${path}/continue`, {}) : getJson<BulkStartView>(path, {}, signal),
    refetchInterval: ({ state }) => isDriving && !state.error && state.data?.state === 'starting' && BETWEEN_BATCHES_MS,
    refetchIntervalInBackground: true,
    retry: (_, error) => isOutage(error),
    retryDelay: OUTAGE_PAUSE_MS,
    placeholderData: (earlier) => earlier,
    gcTime: 0,
  })
}
