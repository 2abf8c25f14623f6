// One request, as the Progress Path and the inbox read it.
import { keepPreviousData, type UseInfiniteQueryResult, type UseQueryResult, useQuery } from '@tanstack/react-query'
import type {
  Blueprint,
  Progress,
  RequestSummary,
  RequestView,
  StepDetail,
  StepView,
} from '../server/services/requests/views'
import { getJson, hasCode } from './client'
import { usePaged } from './use-paged'

const PROGRESS_MS = 1000

/** By the id of a loop, the iteration to show. Null only unfolds the step. */
export type Picks = Record<string, number | null>

/** Polls for as long as the request can still change. `initial` is how it reads with nothing picked. */
export function useProgress(id: string, picks: Picks, initial?: Progress): UseQueryResult<Progress> {
  const path = `/requests/${id}/progress`
  const show = Object.entries(picks)
    .map(([step, iteration]) => (iteration === null ? step : `${step}:${iteration}`))
    .join(',')
  return useQuery({
    queryKey: [path, show],
    queryFn: ({ signal }) => getJson<Progress>(path, { show: show || null }, signal),
    initialData: show ? undefined : initial,
    placeholderData: keepPreviousData,
    // What was picked earlier would come back out of date.
    gcTime: 0,
    refetchInterval: ({ state }) =>
      state.data?.request.closedAt || hasCode(state.error, 'not_found') ? false : PROGRESS_MS,
  })
}

/** For what no longer changes, and may be large. A new `edition` is read anew. */
function useReadOnce<Reply>(path: string, edition = ''): UseQueryResult<Reply> {
  return useQuery({
    queryKey: [path, edition],
    queryFn: ({ signal }) => getJson<Reply>(path, {}, signal),
    staleTime: Infinity,
    structuralSharing: false,
    meta: { isFinal: true },
  })
}

/** Pass an `edition` that changes when they do: the input with a correction, and the result when the request closes. */
export function useRequestValues(id: string, edition?: string): UseQueryResult<RequestView> {
  return useReadOnce(`/requests/${id}`, edition)
}

/** A move changes it. Until the new one is read, the one before stays. */
export function useCurrentBlueprint(
  { id, version }: RequestSummary,
  initialVersion: number,
  initial: Blueprint,
): Blueprint {
  const path = `/requests/${id}/blueprint`
  const { data } = useQuery({
    queryKey: [path, version],
    queryFn: ({ signal }) => getJson<Blueprint>(path, {}, signal),
    initialData: version === initialVersion ? initial : undefined,
    placeholderData: keepPreviousData,
    staleTime: Infinity,
    refetchInterval: ({ state }) => state.error !== null && PROGRESS_MS,
    meta: { isFinal: true },
  })
  return data ?? initial
}

export function useStepDetail(request: string, step: StepView): UseQueryResult<StepDetail> {
  return useReadOnce(`/requests/${request}/steps/${step.id}`, step.changedAt)
}

export function useAllSteps(request: string): UseInfiniteQueryResult<StepView[]> {
  return usePaged(`/requests/${request}/steps`)
}
