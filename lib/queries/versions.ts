import { skipToken, type UseInfiniteQueryResult, type UseQueryResult, useQuery } from '@tanstack/react-query'
import type { VersionView, WorkflowEventView, WorkflowView } from '../server/services/workflows/views'
import type { FrozenWorkflow } from '../workflow/plan'
import { getJson, hasCode } from './client'
import { usePaged } from './use-paged'
import { fetchWorkflow } from './workflow-editor'

type List<Item> = UseInfiniteQueryResult<Item[]>

export const useVersions = (key: string): List<VersionView> => usePaged(`/workflows/${key}/versions`)
export const useWorkflowHistory = (key: string): List<WorkflowEventView> => usePaged(`/workflows/${key}/history`)

export function fetchVersion(key: string, version: number, signal?: AbortSignal): Promise<FrozenWorkflow> {
  return getJson(`/workflows/${key}/versions/${version}`, {}, signal)
}

/** A version never changes, so it is read once. With null, nothing is read. */
export function useVersion(key: string, version: number | null): UseQueryResult<FrozenWorkflow> {
  return useQuery({
    queryKey: ['version', key, version],
    queryFn: version === null ? skipToken : ({ signal }) => fetchVersion(key, version, signal),
    staleTime: Number.POSITIVE_INFINITY,
    structuralSharing: false,
    meta: { isFinal: true },
  })
}

/** Null if no workflow has this key. */
export function findWorkflow(key: string): Promise<WorkflowView | null> {
  return fetchWorkflow(key).catch((error) => (hasCode(error, 'not_found') ? null : Promise.reject(error)))
}
