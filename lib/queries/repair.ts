// What an operator looks at before a repair.
import { type UseQueryResult, useQuery } from '@tanstack/react-query'
import type { ForkPreview } from '../server/services/requests/fork'
import type { RequestMove } from '../server/services/requests/move'
import type { SubmittedForm } from '../server/services/requests/submitted-forms'
import type { StepDetail } from '../server/services/requests/views'
import type { VersionView } from '../server/services/workflows/views'
import { getAll, getJson, type Query } from './client'
import { useWhole } from './use-paged'

/** Read anew for each dialog, and then held still under the form that it fills. */
const snapshot = { gcTime: 0, staleTime: Infinity, structuralSharing: false, meta: { isFinal: true } }

function useSnapshot<Reply>(path: string, query: Query = {}): UseQueryResult<Reply> {
  return useQuery({
    ...snapshot,
    queryKey: [path, query],
    queryFn: ({ signal }) => getJson<Reply>(path, query, signal),
  })
}

export function useCorrectable(request: string, step: string): UseQueryResult<StepDetail> {
  return useSnapshot(`/requests/${request}/steps/${step}`)
}

export function useSubmittedForms(request: string): UseQueryResult<{ forms: SubmittedForm[] }> {
  return useSnapshot(`/requests/${request}/correct`)
}

export function useForkPreview(request: string, step: string): UseQueryResult<ForkPreview> {
  return useSnapshot(`/requests/${request}/fork`, { step })
}

export function useContinuationPreview(request: string): UseQueryResult<ForkPreview> {
  return useSnapshot(`/requests/${request}/continue`)
}

export function useAllVersions(workflow: string): UseQueryResult<VersionView[]> {
  const path = `/workflows/${workflow}/versions`
  return useQuery({
    ...snapshot,
    queryKey: [path, 'all'],
    queryFn: ({ signal }) => getAll<VersionView>(path, {}, signal),
  })
}

export function useMovePreview(request: string, version?: number): UseQueryResult<RequestMove> {
  const path = `/requests/${request}/move`
  return useQuery({
    gcTime: 0,
    enabled: version !== undefined,
    queryKey: [path, version],
    queryFn: ({ signal }) => getJson<RequestMove>(path, { version }, signal),
  })
}

export function useMovePreviews(workflow: string, from: number, to?: number): UseQueryResult<RequestMove[]> {
  const path = `/workflows/${workflow}/move`
  return useQuery({
    ...snapshot,
    enabled: to !== undefined,
    queryKey: [path, from, to],
    queryFn: ({ signal }) => getAll<RequestMove>(path, { from, to }, signal),
  })
}

/** Asked again when the window is back in focus, since a fix is often published in another. */
export function useLiveVersion(workflow: string): number | undefined {
  return useWhole<VersionView>(`/workflows/${workflow}/versions`).data?.find(({ isLive }) => isLive)?.version
}
