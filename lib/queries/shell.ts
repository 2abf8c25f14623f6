import { type QueryClient, useQuery, useQueryClient } from '@tanstack/react-query'
import { useEffect } from 'react'
import type { Counts } from '../server/services/counts'
import { getJson, isOutage } from './client'

const COUNTS_MS = 4000
const AFTER_CHANGE_MS = 500
const RECONNECT_MS = 1500
const RENEW_MS = 15 * 60_000

/** The counts of the navigation. Every page polls them, so they also tell whether the server is there. */
export function useCounts(initialData: Counts): { counts: Counts; isReconnecting: boolean } {
  const client = useQueryClient()
  const { data, error } = useQuery({
    queryKey: ['/counts'],
    queryFn: ({ signal }) => getJson<Counts>('/counts', {}, signal),
    initialData,
    staleTime: COUNTS_MS,
    refetchInterval: ({ state }) => {
      if (state.error) return RECONNECT_MS
      return hasJustChanged(client) ? AFTER_CHANGE_MS : COUNTS_MS
    },
  })
  const isReconnecting = isOutage(error)

  useEffect(() => {
    if (isReconnecting) return
    void client.refetchQueries({ type: 'active', predicate: ({ state }) => isOutage(state.error) })
  }, [isReconnecting, client])

  return { counts: data, isReconnecting }
}

/** What a change sets off comes a moment after its reply: the next task, or the same block again. */
function hasJustChanged(client: QueryClient): boolean {
  const changes = client.getMutationCache().getAll()
  return changes.some(({ state }) => Date.now() - state.submittedAt < COUNTS_MS)
}

/** Only this call renews the cookie, so without it a daily user would be signed out every week. */
export function useSessionRenewal(): void {
  useQuery({
    queryKey: ['session'],
    queryFn: async () => (await fetch('/api/auth/get-session')).ok,
    staleTime: RENEW_MS,
    refetchInterval: RENEW_MS,
  })
}
