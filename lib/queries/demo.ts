import { type UseQueryResult, useQuery } from '@tanstack/react-query'
import type { DemoRemoval, DemoStatus } from '../server/services/demo/views'
import { getJson } from './client'
import { useOne } from './use-one'

const PROGRESS_MS = 400
const FRESH_MS = 10_000

/** Polled only while something goes on. `isAsked` covers the moment before the server knows of that. */
export function useDemo(initialData: DemoStatus, isAsked = false): DemoStatus {
  return useQuery({
    queryKey: ['/demo'],
    queryFn: ({ signal }) => getJson<DemoStatus>('/demo', {}, signal),
    initialData,
    staleTime: FRESH_MS,
    refetchInterval: ({ state }) => (isAsked || state.data?.progress ? PROGRESS_MS : false),
  }).data
}

export function useDemoRemoval(): UseQueryResult<DemoRemoval> {
  return useOne('/demo/removal')
}
